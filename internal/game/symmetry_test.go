package game_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
)

func TestAPositionSetHasAGamesPositionInEveryRotationAndReflectionAndNoOther(t *testing.T) {
	t.Parallel()
	rules := engine.DefaultRules(engine.Six)
	var openings []engine.Position // each first move of each seat
	for seat := range engine.Seat(6) {
		for _, path := range rules.LegalPaths(engine.Six.Start(), seat) {
			play, err := engine.GameAt(rules, engine.Six.Start(), seat)
			require.NoError(t, err)
			_, err = play.Play(path.Move())
			require.NoError(t, err)
			openings = append(openings, play.State().Position)
		}
	}
	for _, position := range openings[:len(openings)/6] {
		set, found := game.PositionsOf([]*game.Game{{Progress: game.Progress{State: engine.State{Position: position}}}}), 0
		for _, other := range openings {
			if set.Has(other) {
				found++
			}
		}
		assert.Equal(t, 12, found)
		assert.False(t, set.Has(engine.Six.Start()))
	}
}
