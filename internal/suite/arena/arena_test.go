package arena_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot"
	"github.com/sternhalma/sternhalma/internal/suite/arena"
)

func TestTablesCoverEveryBoardUnderEveryMixOfOptions(t *testing.T) {
	seen := map[engine.Rules]bool{}
	for seed := range uint64(352) {
		r := arena.NewTable(seed, bot.MaxLevel).Rules
		require.NoError(t, r.Validate())
		seen[r] = true
	}
	require.Len(t, seen, (len(engine.Layouts())+1)<<5)
}

func TestTheQuickLevelsEachBeatTheOneBelow(t *testing.T) {
	t.Parallel()
	for level := 2; level <= 3; level++ {
		match := arena.Match{Rules: engine.DefaultRules(engine.Two), A: arena.Bot(level), B: arena.Bot(level - 1), Games: 10}
		result, err := match.Run(t.Context())
		require.NoError(t, err)
		require.GreaterOrEqual(t, result.Score(), 0.7, "level %d: %s", level, result)
	}
}

func TestSwappingSeatsMakesAPlayerEvenWithItself(t *testing.T) {
	for layout, sides := range map[engine.Layout]int{engine.Two: 2, engine.Three: 3, engine.SixTeams: 3} {
		result, err := arena.Match{Rules: engine.DefaultRules(layout), A: arena.Bot(2), B: arena.Bot(2), Games: 3 * sides}.Run(t.Context())
		require.NoError(t, err)
		require.Equal(t, arena.Result{Rivals: sides - 1, Wins: 3, Losses: 3 * (sides - 1)}, result)
		require.Regexp(t, `Elo [+-]0 `, result.String())
	}
}

func TestGamesThatHitTheTurnLimitCountAsUnfinished(t *testing.T) {
	r := engine.DefaultRules(engine.Two)
	r.TurnLimit = 5
	result, err := arena.Match{Rules: r, A: arena.Bot(1), B: arena.Bot(2), Games: 4}.Run(t.Context())
	require.NoError(t, err)
	require.Equal(t, 4, result.Unfinished)
}

func TestAnIllegalMoveStopsAMatch(t *testing.T) {
	cheat := func(context.Context, engine.Game, uint64) (engine.Move, error) {
		return engine.Move{From: 0, To: 60}, nil
	}
	_, err := arena.Match{Rules: engine.DefaultRules(engine.Two), A: cheat, B: cheat, Games: 2}.Run(t.Context())
	var illegal *engine.IllegalMoveError
	require.ErrorAs(t, err, &illegal)
}

func TestOpeningsVaryWithTheSeedAlone(t *testing.T) {
	r, seen := engine.DefaultRules(engine.Two), map[engine.Position]bool{}
	for seed := range uint64(50) {
		g, err := arena.Opening(r, seed)
		require.NoError(t, err)
		again, err := arena.Opening(r, seed)
		require.NoError(t, err)
		require.Equal(t, g, again)
		seen[g.Position()] = true
	}
	require.GreaterOrEqual(t, len(seen), 48)
}

func ExampleResult() {
	fmt.Println(arena.Result{Rivals: 1, Wins: 74, Draws: 2, Losses: 24})
	fmt.Println(arena.Result{Rivals: 1, Wins: 10, Forfeits: 1})
	// Output:
	// 75.0% (95% interval 65.7% to 82.5%), Elo +191 (+113 to +269): 74 won, 2 drawn, 24 lost, 0 unfinished, 0 forfeited
	// 100.0% (95% interval 72.2% to 100.0%), Elo +Inf (+166 to +Inf): 10 won, 0 drawn, 0 lost, 0 unfinished, 1 forfeited
}
