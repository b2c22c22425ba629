package repository

import (
	"math/rand/v2"
	"testing"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/archive"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/storage"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// finish stores a game in which each seat makes one move, which the id picks. Unless that ends it, Ada then resigns.
func (f fixture) finish(id uuid.UUID, plan game.Plan) *game.Game {
	g, err := game.New(id, ada.ID, plan, 0, epoch)
	require.NoError(f.t, err)
	f.save(g)
	for seat := range g.Seats {
		g = moved(f.t, g, int(id[seat]))
	}
	if !g.Over() {
		require.NoError(f.t, g.Resign(ada.ID, 0, g.TurnStartedAt))
	}
	f.save(g)
	return g
}

func TestAPlayersTotalsAreThoseOfTheirGamesThroughEndingsHidingAndLostRaces(t *testing.T) {
	t.Parallel()
	f, random := newFixture(t), rand.New(rand.NewPCG(1, 0))
	var games []*game.Game
	for n := range byte(40) {
		plan := planOf([]engine.Layout{engine.Two, engine.TwoDouble}[random.IntN(2)])
		plan.Visibility = []game.Visibility{game.Public, game.Public, game.Unlisted}[random.IntN(3)]
		plan.Rules.TurnLimit = 1 + random.IntN(2)
		if random.IntN(5) > 0 { // otherwise she plays herself, which does not count
			plan.Seats[1] = game.Seat{BotLevel: 1}
		}
		games = append(games, f.finish(uuid.UUID{byte(random.Uint32()), byte(random.Uint32()), n}, plan))

		g := games[random.IntN(len(games))]
		g.Hide(!g.Hidden)
		stale := g.Clone()
		require.NoError(t, f.Commit(t.Context(), play.Commit{Games: []*game.Game{g}}))
		g.MarkSaved()
		require.ErrorIs(t, f.Commit(t.Context(), play.Commit{Games: []*game.Game{stale}}), storage.ErrConflict)

		for _, publicOnly := range []bool{true, false} {
			want, err := db.List(t.Context(), f.DB, pgx.RowToStructByPos[archive.Results], `
				SELECT layout, count(*), count(*) FILTER (WHERE won), count(*) FILTER (WHERE rank = 1 AND NOT won), round(avg(rank), 2)::float8
				FROM participants WHERE rank IS NOT NULL AND (public OR NOT $1) GROUP BY layout ORDER BY count(*) DESC, layout`, publicOnly)
			require.NoError(t, err)
			got, err := (&Archive{DB: f.DB}).results(t.Context(), ada.ID, publicOnly)
			require.NoError(t, err)
			require.Equal(t, want, got)
		}
	}
	assert.Positive(t, value[int](f, `SELECT least(sum(won), sum(drawn), sum(games - won - drawn)) FROM player_totals`), "all results occur")
	for _, g := range games {
		assert.Equal(t, f.backend.NodeOf(g.ID), f.backend.NodeOf(f.shardKeyBeside(g.ID)))
	}
}
