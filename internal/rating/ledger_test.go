package rating_test

import (
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/internal/rating"
)

func resultOf(at time.Time, public bool, moves int, order ...uuid.UUID) rating.Result {
	r := rating.Result{At: at, Public: public}
	for i, id := range order {
		r.Sides = append(r.Sides, rating.Side{Rank: i + 1, Seats: []rating.Seat{{PlayerID: id, Moves: moves}}})
	}
	return r
}

func TestARatingIsEstablishedByTenFullPublicGamesAgainstFiveOpponentsOnThreeDays(t *testing.T) {
	for name, c := range map[string]struct {
		games, opponents, days, moves int
		public, want                  bool
	}{
		"enough":         {10, 5, 3, 10, true, true},
		"nine games":     {9, 5, 3, 10, true, false},
		"four opponents": {20, 4, 3, 10, true, false},
		"two days":       {20, 5, 2, 10, true, false},
		"short games":    {20, 5, 3, 9, true, false},
		"private games":  {20, 5, 3, 10, false, false},
	} {
		ledger, ada := rating.Ledger{}, uuid.New()
		for i := range c.games {
			at := time.Date(2026, 1, 1+i*c.days/c.games, i, 0, 0, 0, time.UTC)
			ledger.Record(resultOf(at, c.public, c.moves, ada, uuid.UUID{byte(i % c.opponents)}))
		}
		assert.Equal(t, c.want, ledger[ada].Established(), name)
	}
}

func TestAboveTheCeilingOnlyFullGamesAgainstEstablishedRivalsRaiseARatingAndAnyLowersIt(t *testing.T) {
	strong := rating.Player{Rating: rating.Rating{Mu: 40, Sigma: 4}, FullGames: 10, Days: 3, Opponents: make([]uuid.UUID, 5)}
	ada, rival, guest := uuid.New(), uuid.New(), uuid.New()
	after := func(order ...uuid.UUID) rating.Rating {
		ledger := rating.Ledger{ada: strong, rival: strong}
		ledger.Record(resultOf(time.Now(), true, 10, order...))
		return ledger[ada].Rating
	}
	assert.Equal(t, strong.Rating, after(ada, guest))
	assert.Less(t, after(guest, ada).Ordinal(), strong.Ordinal())
	assert.Greater(t, after(ada, rival).Ordinal(), strong.Ordinal())
	assert.LessOrEqual(t, after(ada, rival, guest).Ordinal(), after(ada, rival).Ordinal())
	assert.Greater(t, after(ada, rival, guest).Ordinal(), strong.Ordinal())

	for name, r := range map[string]rating.Result{
		"private": resultOf(time.Now(), false, 10, ada, rival), "short": resultOf(time.Now(), true, 9, ada, rival),
	} {
		ledger := rating.Ledger{ada: strong, rival: strong}
		ledger.Record(r)
		assert.Equal(t, strong.Rating, ledger[ada].Rating, name)
		assert.Less(t, ledger[rival].Ordinal(), strong.Ordinal(), name)
	}
}
