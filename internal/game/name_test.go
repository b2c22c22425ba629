package game_test

import (
	"errors"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
)

func TestANameOfOnlyInvisibleCharactersIsBlank(t *testing.T) {
	for _, name := range []string{
		"\u3164", "\uFFA0", "\u115F\u1160", // Hangul fillers
		"\u2800", "\uFFFC", "\U00013441", "\U0001D159", // empty glyphs
		"\uFE0F", "\u180B", "\U000E0100", // variation selectors
		"\u0301", "\u034F", "\u17B4", "\u20DD", "\u0903", // marks
		"\u00AD", "\u2060", "\U000E0041", "\u2065", "\U000E0FFF", // format characters, and code points kept for more
		"\u3164 \u2800\u200D\uFE0F\u0301",
	} {
		_, err := game.CleanName("name", name)
		refusal, ok := errors.AsType[*fault.Error](err)
		require.True(t, ok, "%+q", name)
		assert.Equal(t, fault.Blank, refusal.Fields[0].Code, "%+q", name)
	}
}

func TestNoVariationSelectorIsANameByItself(t *testing.T) {
	for r := range rune(unicode.MaxRune) {
		if unicode.Is(unicode.Variation_Selector, r) {
			_, err := game.CleanName("name", string(r))
			require.Error(t, err, "%U", r)
		}
	}
}

func TestInvisibleCharactersAreKeptBesideAVisibleOne(t *testing.T) {
	for _, name := range []string{"❤\uFE0F", "e\u0301", "हिंदी", "⠁\u2800⠃", "\u3164a", "1\uFE0F\u20E3"} {
		got, err := game.CleanName("name", name)
		require.NoError(t, err)
		assert.Equal(t, name, got)
	}
}
