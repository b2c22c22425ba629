package engine_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
)

// Hashes are stored, so these values never change. The second is SplitMix64's first output from the seed 0.
func TestAPositionsHashIsAsDocumented(t *testing.T) {
	for text, want := range map[string]uint64{
		strings.Repeat(".", 121):            0,
		"0" + strings.Repeat(".", 120):      0xE220A8397B1DCDAF,
		strings.Repeat(".", 115) + "012345": 0x7C7A21628127BCED,
		engine.Two.Start().String():         0xC4303CFD40B8993F,
	} {
		p, err := engine.ParsePosition(text)
		require.NoError(t, err)
		assert.Equal(t, want, p.Hash(), text)
	}
}

func TestThePositionsOfRandomGamesHaveDifferentHashes(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(13, 0)), map[uint64]engine.Position{}
	for _, layout := range engine.Layouts() {
		game, err := engine.NewGame(engine.DefaultRules(layout), layout.Start(), 0)
		require.NoError(t, err)
		for !game.Over() {
			p := game.Position()
			if other, ok := seen[p.Hash()]; ok {
				require.Equal(t, other, p)
			}
			seen[p.Hash()] = p
			moves := game.AppendMoves(nil)
			_, err = game.Play(moves[random.IntN(len(moves))])
			require.NoError(t, err)
		}
	}
	assert.Greater(t, len(seen), 5000)
}
