// Package room has the short codes by which waiting private games are found, and the limits on guessing them.
//
// There are over 20 billion codes. With 1,000 rooms waiting, an address that guesses all day has 1 chance in 50,000 of finding one.
// An address that is at its limit still finds the rooms that were made from it, so that one pupil cannot lock out a class.
package room

import (
	"context"
	"math/rand/v2"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/sternhalma/sternhalma/internal/game"
)

const (
	// alphabet has no vowel, and no digit that can stand for one, so a code spells no word. No two of its characters look alike.
	alphabet = "CDFHJKMNPRTVWX256789"
	length   = 8
)

// rude matches what offends without a vowel, in English or in pinyin. It leaves over 20 billion codes.
var rude = regexp.MustCompile(`[FDC]V?CK|FVK|FKN|CV?NT|WTF|5H7|5HT|8TCH|N66|N6R|F66|F6T|PRN|TWT|KKK|XXX|CNM|[TN]MD|NM5|58|69|88|666`)

// lookalikes takes a character that a code never has for the one that it resembles.
var lookalikes = strings.NewReplacer("Z", "2", "S", "5", "G", "6", "B", "8", "U", "V")

// New returns a random code, for the address that the context's request came from.
func New(ctx context.Context) game.Room {
	for code := make([]byte, length); ; {
		for i := range code {
			code[i] = alphabet[rand.IntN(len(alphabet))] //nolint:gosec // the runtime seeds it, and uses ChaCha8
		}
		if !rude.Match(code) {
			return game.Room{Code: string(code), Network: networkOf(ctx, string(code))}
		}
	}
}

// Format returns a code as people are shown it. An empty one stays empty.
func Format(code string) string {
	if len(code) != length {
		return code
	}
	return code[:length/2] + "-" + code[length/2:]
}

// Parse returns the code that a person has typed, in any case, spacing or width, and whether a room could have it.
func Parse(typed string) (code string, ok bool) {
	code = lookalikes.Replace(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.White_Space, unicode.Dash, unicode.Punct, unicode.Cf) {
			return -1
		}
		return unicode.ToUpper(r)
	}, norm.NFKC.String(typed)))
	return code, len(code) == length && strings.Trim(code, alphabet) == ""
}
