package sheet

import (
	"regexp"
	"strings"
)

var (
	// notText matches what a spreadsheet may read as a formula, a number, a truth value or a date, even in quotes:
	// whatever begins with neither a letter nor an emoji, and words such as "true" and "May 5".
	notText = regexp.MustCompile(`(?i)^([^\pL\p{So}]|(true|false)$|` +
		`(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)\PL*\d)`)
	// laterFormula matches where a formula would begin if the row were split at semicolons, as Excel does in much of Europe.
	laterFormula = regexp.MustCompile(`([;\t\r\n])([ "]*[=+\-@])`)
)

// textCell quotes a user's text, with an apostrophe before anything that a spreadsheet would not leave as text.
func textCell(text string) string {
	if text == "" {
		return ""
	}
	if notText.MatchString(text) {
		text = "'" + text
	}
	return `"` + strings.ReplaceAll(laterFormula.ReplaceAllString(text, "$1'$2"), `"`, `""`) + `"`
}
