package match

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
		return "", fault.Invalid(field, "remove the control and direction-override characters")
	}
	name = strings.TrimSpace(name)
	if !strings.ContainsFunc(name, visible) || utf8.RuneCountInString(name) > MaxNameLength {
		return "", fault.Invalid(field, "give 1 to %d characters, not all of them blank", MaxNameLength)
	}
	return name, nil
}

func disturbsText(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) ||
		(r >= 0x202A && r <= 0x202E) || // embeddings and overrides
		(r >= 0x2066 && r <= 0x2069) || // isolates
		r == 0xFFFE || r == 0xFFFF // which XML cannot hold
}

func visible(r rune) bool { return !unicode.In(r, unicode.Z, unicode.Cf) }
