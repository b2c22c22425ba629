package room

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestACodeIsTheSameHoweverItIsTyped(t *testing.T) {
	for _, typed := range []string{"KT6V-2X5P", "kt6v2x5p", " K T 6 V\t2x5p ", "ｋｔ６Ｖ－２ｘ５ｐ", "KT6V\u30002X5P。", "KT6V—2X5P\u200b", "KTGU ZXSP"} {
		code, ok := Parse(typed)
		assert.True(t, ok, typed)
		assert.Equal(t, "KT6V2X5P", code, typed)
	}
	for _, typed := range []string{"", "KT6V-2X5", "KT6V-2X5PP", "KT6V-0X5P", "KT6\x002X5P", "KT6\xff2X5P", "KT6V2跳"} {
		_, ok := Parse(typed)
		assert.False(t, ok, typed)
	}
}

func TestANewCodeReadsBackAndIsNeverRude(t *testing.T) {
	for range 5000 {
		code := New(t.Context()).Code
		parsed, ok := Parse(Format(code))
		require.True(t, ok, code)
		require.Equal(t, code, parsed)
		require.NotRegexp(t, `[AEIOUY0134LQ]|FCK|KKK|69`, code)
	}
}

// The package's comment takes its odds from this figure.
func TestThereAreOverTwentyBillionCodes(t *testing.T) {
	const sample = 20_000
	r, all, polite := rand.New(rand.NewPCG(1, 1)), 1.0, 0
	for range length {
		all *= float64(len(alphabet))
	}
	for range sample {
		var code strings.Builder
		for range length {
			code.WriteByte(alphabet[r.IntN(len(alphabet))])
		}
		if !rude.MatchString(code.String()) {
			polite++
		}
	}
	assert.Greater(t, all*float64(polite)/sample, 20e9)
}
