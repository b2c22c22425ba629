//go:build long

package arena_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot"
	"github.com/sternhalma/sternhalma/internal/suite/arena"
)

func TestBotsFinishInEveryLayoutAndUnderEveryMixOfOptions(t *testing.T) {
	t.Parallel()
	for i := range uint64(44) {
		table := arena.NewTable(i, 2)
		end, err := table.Play(t.Context())
		require.NoError(t, err)
		require.True(t, arena.Finished(end), "%s: %+v", table, end.Seats)
	}
}

// The seeds are not those that the bots were tuned on, or that docs/bots.md reports.
func TestTheSearchingLevelsBeatLevelThreeAtAFullTable(t *testing.T) {
	t.Parallel()
	for _, m := range []arena.Match{
		{Rules: engine.DefaultRules(engine.Six), A: arena.Bot(4), Games: 36},
		{Rules: engine.DefaultRules(engine.Six), A: arena.LimitedBot(5, 6_000), Games: 12},
		{Rules: engine.DefaultRules(engine.ThreeDouble), A: arena.LimitedBot(5, 6_000), Games: 9},
	} {
		m.B, m.Seed = arena.Bot(3), 7_000
		result, err := m.Run(t.Context())
		require.NoError(t, err)
		low, _ := result.Interval()
		require.Greater(t, low, 1/float64(result.Rivals+1), "%s: %s", m.Rules.Layout, result)
	}
}

// hurried is a context that ends after it has been asked so many times, whatever the machine's speed.
type hurried struct {
	context.Context
	polls int
}

func (h *hurried) Err() error {
	if h.polls--; h.polls < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestSearchingBotsFinishEvenWhenHurried(t *testing.T) {
	t.Parallel()
	for seed := uint64(22); seed < 33; seed++ {
		table := arena.NewTable(seed, bot.MaxLevel)
		players := make([]arena.Player, len(table.Levels))
		for seat := range players {
			players[seat] = func(ctx context.Context, g engine.Game, seed uint64) (engine.Move, error) {
				return arena.Bot(bot.MaxLevel-seat%3)(&hurried{ctx, 3}, g, seed)
			}
		}
		g, err := arena.Opening(table.Rules, seed)
		require.NoError(t, err)
		end, err := arena.Play(t.Context(), g, players, seed)
		require.NoError(t, err)
		require.True(t, arena.Finished(end), "%s: %+v", table, end.Seats)
	}
}
