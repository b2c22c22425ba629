package apitest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
)

// RandomRecord returns the record of a game with so many random moves, up to 1,000 for each seat, and the position
// after each ply. It is the same on every call.
func RandomRecord(tb testing.TB, layout engine.Layout, moves int) (record string, positions []string) {
	tb.Helper()
	rules := engine.DefaultRules(layout)
	rules.TurnLimit, rules.TargetLock = 1000, false // or marbles would drift home
	game, err := engine.NewGame(rules, layout.Start(), 0)
	require.NoError(tb, err)

	var text strings.Builder
	fmt.Fprintf(&text, "[Layout %q]\n[TurnLimit \"1000\"]\n[TargetLock \"false\"]\n[FirstSeat \"0\"]\n\n", layout)
	positions = []string{game.Position().String()}
	for random := rand.New(rand.NewPCG(1, 0)); len(positions) <= moves; { //nolint:gosec // only variety
		legal := game.AppendMoves(nil)
		path, err := game.Play(legal[random.IntN(len(legal))])
		require.NoError(tb, err)
		fmt.Fprintln(&text, path)
		positions = append(positions, game.Position().String())
	}
	return text.String(), positions
}
