package api_test

import (
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// raceRounds repeats each race, since one may happen to run in single file.
const raceRounds = 5

func twoReplicas(t *testing.T) [2]*apitest.Server {
	t.Helper()
	db := apitest.MigratedDatabase(t)
	return [2]*apitest.Server{db.Serve(), db.Serve()}
}

func TestOfEightMovesForOnePlyExactlyOneIsPlayed(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada, bo := replicas[0].Player("Ada"), replicas[1].Player("Bo")
	for _, c := range []struct {
		name     string
		ply      *int
		distinct int
		losers   string
	}{
		{"different moves", new(1), 8, "stale_ply"},
		{"the same move", new(1), 1, "200"},
		{"no ply", nil, 8, "not_your_turn"},
	} {
		for range raceRounds {
			id := ada.StartGame(seatZeroFirst, bo).ID
			legal := ada.LegalMoves(id).Moves
			replies := apitest.Together(8, func(i int) apitest.Reply {
				return ada.On(replicas[i%2]).Post(gamePath(id, "/moves"), client.NewMove{Path: &legal[i%c.distinct].Path, Ply: c.ply})
			})

			require.Equal(t, map[string]int{"201": 1, c.losers: 7}, outcomes(replies), c.name)
			for _, r := range replies {
				if r.Status < 300 {
					assert.Equal(t, bo.Game(id), apitest.JSON[client.PlayedMove](r, r.Status).Game, c.name)
				}
			}
			assert.Equal(t, []string{"created", "joined", "started", "moved"}, bo.EventTypes(id), c.name)
		}
	}
}

func TestOfEightJoinsAsManySucceedAsThereAreOpenSeats(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada := replicas[0].Player("Ada")
	joiners := apitest.Together(8, func(i int) *apitest.Player { return replicas[i%2].Player("Joiner") })
	for _, c := range []struct {
		game, join string
		openSeats  int
		losers     string
	}{
		{`{}`, `{}`, 1, "seat_taken"},
		{`{"players": 6}`, `{"seat": 3}`, 1, "seat_taken"},
		{`{"players": 6}`, `{"colors": ["red"]}`, 1, "color_taken"},
		{`{"players": 6}`, `{}`, 5, "seat_taken"},
	} {
		for range raceRounds {
			id := ada.CreateGame(c.game).ID
			replies := apitest.Together(8, func(i int) apitest.Reply { return joiners[i].Post(gamePath(id, "/join"), c.join) })

			require.Equal(t, map[string]int{"200": c.openSeats, c.losers: 8 - c.openSeats}, outcomes(replies), c)
			seats := ada.Game(id).Seats
			for i, r := range replies {
				seated := slices.ContainsFunc(seats, func(s client.Seat) bool { return s.Player != nil && s.Player.ID == joiners[i].ID })
				assert.Equal(t, r.Status == http.StatusOK, seated, c)
			}
		}
	}
}

func TestEightJoinsByOnePlayerTakeOneSeat(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada, bo := replicas[0].Player("Ada"), replicas[1].Player("Bo")
	for range raceRounds {
		id := ada.CreateGame(`{"players": 6}`).ID
		apitest.Together(8, func(i int) client.Game { return bo.On(replicas[i%2]).Join(id, nil) })
		assert.Equal(t, []string{"created", "joined"}, ada.EventTypes(id))
	}
}

func TestWhenBothPlayersResignAtOnceOneOfThemWins(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	players := []*apitest.Player{replicas[0].Player("Ada"), replicas[1].Player("Bo")}
	for range raceRounds {
		id := players[0].StartGame(nil, players[1]).ID
		replies := apitest.Together(2, func(seat int) apitest.Reply { return players[seat].Post(gamePath(id, "/resign"), nil) })

		require.Equal(t, map[string]int{"200": 1, "game_not_active": 1}, outcomes(replies))
		winners := players[0].Game(id).Result.Winners
		require.Len(t, winners, 1)
		replies[winners[0]].Want(409)
	}
}
