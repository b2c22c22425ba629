// Package terminal prints tables and JSON that hold untrusted text. No text can move the cursor, start a line,
// change a colour, or reverse the direction of the text around it.
package terminal

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/rivo/uniseg"
)

// unsafe reports whether a character is a control or format character.
// The two zero-width joiners are allowed, since they only shape Persian, Indic scripts and emoji.
func unsafe(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) && !unicode.Is(unicode.Join_Control, r)
}

// Escape returns text as one line, with each unsafe character and backslash written as in Go: \n, \x1b, \u202e.
func Escape(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unsafe(r) || r == '\\' {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Table writes rows with their cells escaped, in columns that line up in any script. An empty cell is a dash.
func Table(w io.Writer, rows [][]string) error {
	var widths []int
	shown := func(cell string) string {
		if cell == "" {
			return "-"
		}
		return Escape(cell)
	}
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], uniseg.StringWidth(shown(cell)))
		}
	}
	var b strings.Builder
	for _, row := range rows {
		for i, cell := range row {
			b.WriteString(shown(cell))
			if i < len(row)-1 {
				b.WriteString(strings.Repeat(" ", widths[i]-uniseg.StringWidth(shown(cell))+2))
			}
		}
		b.WriteByte('\n')
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// JSON writes a value, indented. It decodes to the very same text, but has every unsafe character as an escape.
func JSON(w io.Writer, value any) error {
	encoded, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	var b strings.Builder
	for _, r := range string(encoded) {
		if r == '\n' || !unsafe(r) { // a newline within a string is escaped already
			b.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&b, `\u%04x`, unit)
		}
	}
	_, err = fmt.Fprintln(w, b.String())
	return err
}
