package player

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// maxFoldedLength keeps a cursor within its limit, as folding can turn one character into 18.
const maxFoldedLength = 50

var (
	// plainLetters spells, as a keyboard without them would, the characters that Unicode does not decompose.
	plainLetters = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ð", "d", "ħ", "h", "ŧ", "t", "ı", "i", "æ", "ae", "œ", "oe", "þ", "th", "’", "'")

	// unspaced are the scripts in which a name has no spaces between its parts.
	unspaced = []*unicode.RangeTable{
		unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Bopomofo, unicode.Hangul, unicode.Yi,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan,
	}
)

// Fold returns a name or a query as a search compares it: in one case and Unicode form, with single spaces, and without accents
// or invisible characters. Text that would have nothing left stays as it is.
//
// Its results are stored, so a change to it needs a migration that has them stored again.
func Fold(text string) string {
	folded := strings.Map(func(r rune) rune {
		// Other marks are letters in all but name, such as the vowels of Hindi and Thai.
		if unicode.Is(unicode.Cf, r) || unicode.Is(unicode.Mn, r) && unicode.In(r, unicode.Diacritic, unicode.Inherited) {
			return -1
		}
		return r
	}, cases.Fold().String(norm.NFKD.String(text)))
	folded = strings.Join(strings.Fields(plainLetters.Replace(folded)), " ")
	letters := []rune(cmp.Or(norm.NFC.String(folded), text))
	return string(letters[:min(len(letters), maxFoldedLength)])
}

// Term is a folded name, from the start of one of its words to its end. A search finds the terms that its prefix starts.
type Term struct {
	// Text ends with a space unless it is a whole name, so that an exact name sorts first.
	Text string
	// MinPrefix is the length of the shortest prefix that finds the player by this term. A shorter one finds them by
	// an earlier term, and so no search finds anyone twice.
	MinPrefix int
}

// Terms returns all that a player is found by. The first is their name, which an empty prefix finds.
func Terms(name, username string) (terms []Term) {
	var earlier [][]rune
	add := func(text []rune, end string) {
		shortest := 0
		for _, other := range earlier {
			shortest = max(shortest, sharedLength(text, other)+1)
		}
		if shortest <= len(text) {
			earlier, terms = append(earlier, text), append(terms, Term{string(text) + end, shortest})
		}
	}
	whole := [][]rune{[]rune(Fold(name)), []rune(Fold(username))}
	for _, text := range whole {
		add(text, "")
	}
	for _, text := range whole {
		for i := 1; i < len(text); i++ {
			if startsWord(text[i-1], text[i]) {
				add(text[i:], " ")
			}
		}
	}
	return terms
}

func sharedLength(a, b []rune) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

func startsWord(before, r rune) bool {
	if !unicode.In(r, unicode.L, unicode.N) {
		return before == ' '
	}
	return !unicode.In(before, unicode.L, unicode.N, unicode.M) || unicode.In(before, unspaced...) || unicode.In(r, unspaced...)
}
