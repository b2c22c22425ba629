package record

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

const arrows = "→⇒⇨⇾⟶⟹➔➙➜➝➞➡➤⮕⭢↦►▶"

// tidy undoes what keyboards and word processors do to text: it leaves one kind of space, of dash and of quote.
func tidy(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case r < utf8.RuneSelf:
			return r
		case unicode.Is(unicode.Pd, r), r == '−', r >= '→' && strings.ContainsRune(arrows, r):
			return '-'
		case r == '×':
			return 'x'
		case r == '…', r == '。':
			return '.'
		case r == '、':
			return ','
		case r == '“', r == '”', r == '„':
			return '"'
		case r == '‘', r == '’':
			return '\''
		case unicode.Is(unicode.Cf, r), unicode.Is(unicode.Variation_Selector, r):
			return -1
		default:
			return r
		}
	}, width.Fold.String(text))
}

// lower changes only ASCII letters, so that each byte keeps its place.
func lower(text string) string {
	b := []byte(text)
	for i, c := range b {
		if 'A' <= c && c <= 'Z' {
			b[i] += 'a' - 'A'
		}
	}
	return string(b)
}

// plain returns a text as the patterns of this package expect it.
func plain(text string) string { return lower(tidy(text)) }

// squeeze leaves one space between words, and none around them.
func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

// isBlank reports whether a character shows nothing.
func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// head returns the first n bytes of a text, or all of a shorter one.
func head(text string, n int) string { return text[:min(len(text), n)] }

// lineAt returns the number of the line that holds a byte of a text.
func lineAt(text string, offset int) int { return 1 + strings.Count(head(text, offset), "\n") }
