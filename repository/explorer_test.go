package repository

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/explorer"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/paging"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// index stores a finished game that reached some positions, each with the outcome 2, after ten that no other game has.
func (f fixture) index(id uuid.UUID, seat explorer.Key, keys ...explorer.Key) {
	f.finish(id, planOf("two"))
	visits := explorer.Visits{GameID: id, CreatedAt: epoch, Seats: []explorer.Key{seat}}
	for ply := range 10 {
		visits.Positions = append(visits.Positions, explorer.Visit{Key: explorer.SeatKey(id, 0) + int64(ply), Ply: ply})
	}
	for i, key := range keys {
		visits.Positions = append(visits.Positions, explorer.Visit{Key: key, Ply: 10 + i, Outcome: 2})
	}
	require.NoError(f.t, (&Explorer{f.DB}).IndexGames(f.t.Context(), []explorer.Visits{visits}))
}

func TestAPositionIsFoundInBucketsOfEveryLengthAndWithoutThoseThatShareThem(t *testing.T) {
	t.Parallel()
	const key, twin, seat, otherSeat = -0x1234_5678_9abc_def0, -0x1235_5678_9abc_def0, 7, 8
	f := newFixture(t)
	store := &Explorer{f.DB}
	for _, positions := range []int64{1, 1 << 22, 1 << 26, 1 << 30, 1 << 34, 1 << 50} {
		value[int64](f, `SELECT setval('explored_positions', $1)`, positions)
		f.index(uuid.New(), seat, key)
		f.index(uuid.New(), otherSeat, key, twin)
		f.index(uuid.New(), seat, twin)
	}
	assert.Equal(t, []int{16, 20, 24, 28, 32}, value[[]int](f, `SELECT array(SELECT DISTINCT key_bits FROM explored_games ORDER BY 1)`))

	for games, q := range map[int]explorer.PositionQuery{12: {Position: key}, 6: {Position: key, Seats: []explorer.Key{seat}}} {
		counts, err := store.CountOutcomes(t.Context(), q)
		require.NoError(t, err)
		assert.Equal(t, []explorer.Count{{Outcome: 2, Games: games}}, counts)
		reached, err := store.GamesThatReached(t.Context(), q, paging.Cursor{}, 50)
		require.NoError(t, err)
		assert.Len(t, reached, games)
	}
}

func TestAPopularPositionLateInItsGamesGainsExactTotals(t *testing.T) {
	t.Parallel()
	const key, twin = 5, 5 + 1<<40
	f := newFixture(t)
	f.index(uuid.UUID{1: 1, 15: 1}, 1, twin)
	for n := range byte(popular + 2) {
		f.index(uuid.UUID{0: n, 15: n - popular}, 1, key) // the last but one is in the sample
	}
	assert.Equal(t, []int{key, popular + 2}, value[[]int](f, `SELECT ARRAY[sum(key), sum(games)]::integer[] FROM position_totals`))
}

func TestWeeklyTotalsGiveWhatCountingTheGamesDoes(t *testing.T) {
	t.Parallel()
	const key = 5
	f, random := newFixture(t), rand.New(rand.NewPCG(1, 0))
	store, indexed := &Explorer{f.DB}, map[*game.Game]explorer.Visits{}
	anyTime := func() time.Time { return epoch.Add(time.Duration(random.IntN(40)) * 12 * time.Hour) } // of which some begin a week
	for n := range 30 {
		if n == 10 { // the position becomes both very popular and common
			require.NoError(t, db.Exec(t.Context(), f.DB, `
				INSERT INTO position_totals (key, outcome, bots, games) VALUES ($1, 0, false, $2)`, key, common))
		}
		g := f.finish(uuid.UUID{0: byte(n), 15: 1}, planOf("two"))
		indexed[g] = explorer.Visits{
			GameID: g.ID, CreatedAt: anyTime(), Bots: n%4 == 0, Rating: []int{explorer.Unrated, -3, 10, 11}[random.IntN(4)],
			Positions: []explorer.Visit{{Key: key, Outcome: explorer.Outcome(2 + n%3)}},
		}
		for range 2 {
			require.NoError(t, store.IndexGames(t.Context(), []explorer.Visits{indexed[g]}))
		}
		if n%7 == 0 {
			g.Hide(true)
			require.NoError(t, f.Commit(t.Context(), play.Commit{Games: []*game.Game{g}}))
			require.NoError(t, store.UnindexGame(t.Context(), g.ID))
			delete(indexed, g)
		}
	}
	require.Equal(t, len(indexed), value[int](f, `SELECT sum(games) FROM weekly_totals`))

	for n := range 60 {
		filters := explorer.Filters{Since: new(anyTime()), MinRating: []*int{nil, new(-3), new(11)}[n%3], Bots: []*bool{nil, new(false)}[n%2]}
		if n%5 == 0 && filters.MinRating != nil {
			filters.Since = nil
		}
		var want, got [5]int
		for _, v := range indexed {
			if !v.CreatedAt.Before(db.OrZero(filters.Since)) && (filters.MinRating == nil || v.Rating >= *filters.MinRating) && (filters.Bots == nil || !v.Bots) {
				want[v.Positions[0].Outcome]++
			}
		}
		q := explorer.PositionQuery{Position: key, Filters: filters}
		counts, err := store.CountOutcomes(t.Context(), q)
		require.NoError(t, err)
		for _, c := range counts {
			got[c.Outcome] += c.Games
		}
		require.Equal(t, want, got)
		reached, err := store.GamesThatReached(t.Context(), q, paging.Cursor{}, 50)
		require.NoError(t, err)
		require.Len(t, reached, want[2]+want[3]+want[4])
	}
}
