package api_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// field plays a tournament through the API. The player with the lowest number wins each game.
type field struct {
	t       *testing.T
	db      *apitest.Database
	id      string
	players []*apitest.Player
	absent  *apitest.Player // who never moves
}

func newField(t *testing.T, replicas [2]*apitest.Server, n int, body string) *field {
	t.Helper()
	f := &field{t: t, db: replicas[0].DB}
	f.players = apitest.Together(n, func(i int) *apitest.Player { return replicas[i%2].Player(fmt.Sprint("Player ", i)) })
	f.id = openTournament(f.players[0], body, f.players...)
	act(f.players[0], f.id, "start")
	return f
}

func (f *field) number(id string) int {
	return slices.IndexFunc(f.players, func(p *apitest.Player) bool { return p.ID == id })
}

// playRound ends all the games that are being played, together. It reports false once the tournament is finished.
func (f *field) playRound() bool {
	var games []client.Game
	waitUntil(f.t, "a round has started, or the last has ended", func() bool {
		f.db.Exec("UPDATE jobs SET due_at = created_at WHERE attempts > 0") // a killed replica's leases run out, and a live one's jobs run twice
		if slices.ContainsFunc(pairingsOf(f.t, f.players[0], f.id), func(p client.Pairing) bool { return p.Status == "starting" }) {
			return false
		}
		games = apitest.JSON[client.GameList](f.players[0].Get("/v1/games?status=active&limit=200&tournament="+f.id), 200).Items
		return len(games) > 0 || getTournament(f.players[0], f.id).Status == "finished"
	})
	waitUntil(f.t, "all but the absent player are known to have come", func() bool {
		unseen := slices.DeleteFunc(slices.Clone(f.players), func(p *apitest.Player) bool {
			return p == f.absent || f.db.Count("tournament_players WHERE player_id = $1 AND unseen_since IS NOT NULL", p.ID) == 0
		})
		for _, p := range unseen {
			p.Get("/v1/me").Want(200)
		}
		return len(unseen) == 0
	})
	apitest.Together(len(games), func(i int) bool { return f.play(games[i]) })
	return len(games) > 0
}

func (f *field) play(game client.Game) bool {
	var numbers []int
	for _, seat := range game.Seats {
		numbers = append(numbers, f.number(seat.Player.ID))
	}
	for range numbers {
		if game.Status != "active" {
			return true
		}
		if p := f.players[numbers[*game.Turn]]; p != f.absent {
			game = p.PlayAny(game.ID).Game
			continue
		}
		letTimePass(f.db, game.ID, time.Hour)
		waitUntil(f.t, "the absent player is out", func() bool {
			game = f.absent.Game(game.ID)
			return seatsNaming(game, f.absent.ID)[0].State == "out"
		})
	}
	for _, n := range slices.Backward(slices.Sorted(slices.Values(numbers))) {
		if p := f.players[n]; game.Status == "active" && p != f.absent {
			game = p.Resign(game.ID)
		}
	}
	return true
}

// check requires each table to have the one game that its result came from, and the standings to be the sums of those results.
func (f *field) check() (tables []client.Pairing, standings []client.TournamentStanding) {
	reader, points, played := f.players[0], map[string]float64{}, map[string]int{}
	tables, standings = pairingsOf(f.t, reader, f.id), standingsOf(f.t, reader, f.id)
	games := 0
	for _, table := range tables {
		var game client.Game
		if table.GameID != nil {
			game, games = reader.Game(*table.GameID), games+1
			require.Equal(f.t, &client.TournamentRound{ID: f.id, Round: table.Round}, game.Tournament)
		}
		for i, seat := range table.Seats {
			points[seat.Player.ID] += *seat.Points
			if n := len(table.Seats); table.GameID != nil {
				played[seat.Player.ID]++
				require.Equal(f.t, seat.Player.ID, game.Seats[i].Player.ID)
				want := float64(n-game.Result.Ranks[i]) / float64(n-1)
				if seat.Player.ID == f.absent.ID {
					want = 0
				}
				require.InDelta(f.t, want, *seat.Points, 1e-9)
			}
		}
	}
	require.Equal(f.t, games, f.db.Count("games"))
	for _, s := range standings {
		assert.InDelta(f.t, points[s.Player.ID], s.Points, 1e-9, s.Player.Name)
		assert.Equal(f.t, played[s.Player.ID], s.Played, s.Player.Name)
		assert.Equal(f.t, s.Player.ID == f.absent.ID || s.Player.Name == "Player 5", s.Withdrawn, s.Player.Name)
	}
	assert.Equal(f.t, "Player 0", standings[0].Player.Name)
	assert.Zero(f.t, f.db.Count("tournament_players WHERE reserved > 0"))
	return tables, standings
}

func TestASimultaneousLeagueStartsAllItsGamesAtOnceAndItsGamesHaveOrdinaryRematches(t *testing.T) {
	t.Parallel()
	f := newField(t, twoReplicas(t), 5, tournamentOf("round_robin", `, "simultaneous": true, "rated": true`))
	for _, p := range f.players {
		inbox := idsInInbox(p.Get("/v1/me/inbox"))
		assert.Len(t, inbox.yourTurn, 2, "first moves are shared evenly")
		assert.Len(t, inbox.waiting, 2)
	}
	assert.Len(t, apitest.JSON[client.PairingList](f.players[0].Get(tournamentPath(f.id, "/pairings?round=5")), 200).Items, 2)
	f.playRound()
	awaitTournament(t, f.players[0], f.id, "finished")
	for i, s := range standingsOf(t, f.players[0], f.id) {
		wins := 4 - i
		assert.Equal(t, client.TournamentStanding{
			Rank: i + 1, Player: s.Player, Points: float64(wins), Played: 4, Won: wins, Tiebreak: float64(wins * (wins - 1) / 2),
		}, s)
	}
	assert.Nil(t, rematchOf(f.players[0], listedIDs(t, f.players[0], "player="+f.players[0].ID)[0]).Tournament)
}
