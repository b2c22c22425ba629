package record

import (
	"regexp"
	"strings"
	"time"
)

var (
	// dateLayouts have a space for any punctuation.
	dateLayouts = []string{"2006 1 2", "20060102", "2 1 2006", "1 2 2006", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006"}
	// dateNoise is a time of day, an ordinal's suffix, or punctuation.
	dateNoise = regexp.MustCompile(`[t ]\d\d?:\d\d.*|(?:st|nd|rd|th)\b(?: of)?|[-./,年月日]`)
)

// readDate returns the day that a text names, or zero if it names none, or could name two as 01/02/2024 does.
func readDate(text string) time.Time {
	text = squeeze(dateNoise.ReplaceAllString(strings.ReplaceAll(plain(text), "august", "aug"), " "))
	var day time.Time
	for _, layout := range dateLayouts {
		reading, err := time.Parse(layout, text)
		switch {
		case err != nil, reading.Year() < 1000:
		case !day.IsZero() && !reading.Equal(day):
			return time.Time{}
		default:
			day = reading
		}
	}
	return day
}
