package game

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sternhalma/sternhalma/internal/fault"
)

// MaxNameLength is the most characters in a name or label.
const MaxNameLength = 40

// CleanName returns a name or label without the spaces around it. It refuses text that would be blank, or could
// disturb the text around it, blaming the named field.
func CleanName(field, name string) (string, error) {
	if !utf8.ValidString(name) || strings.ContainsFunc(name, disturbsText) {
		return "", fault.BadField(field, fault.BadCharacters, "remove the control and direction-override characters")
	}
	name = strings.TrimSpace(name)
	if !strings.ContainsFunc(name, visible) {
		return "", fault.BadField(field, fault.Blank, "give at least one visible character")
	}
	if utf8.RuneCountInString(name) > MaxNameLength {
		return "", fault.PastLimit(field, fault.TooLong, MaxNameLength, "give 1 to %d characters", MaxNameLength)
	}
	return name, nil
}

func disturbsText(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) ||
		(r >= 0x202A && r <= 0x202E) || // embeddings and overrides
		(r >= 0x2066 && r <= 0x2069) || // isolates
		r == 0xFFFE || r == 0xFFFF // which XML cannot hold
}

// visible reports whether a character shows by itself. A mark needs another to sit on. Unicode's default-ignorable
// code points are format characters, variation selectors (which are marks), and a list of others.
func visible(r rune) bool {
	return !unicode.In(r, unicode.Z, unicode.M, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point) &&
		!strings.ContainsRune(emptyGlyphs, r)
}

// emptyGlyphs count as symbols or letters, but are drawn as nothing: the blank Braille pattern, the object replacement
// character, two hieroglyphic blanks and the null notehead.
const emptyGlyphs = "\u2800\uFFFC\U00013441\U00013442\U0001D159"
