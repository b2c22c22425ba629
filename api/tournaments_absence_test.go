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

// cup is a tournament that is watched without a token, so that a test decides who is seen.
type cup struct {
	t       *testing.T
	srv     *apitest.Server
	id      string
	players map[string]*apitest.Player
}

func startCup(t *testing.T, srv *apitest.Server, n int, body string) *cup {
	t.Helper()
	c, host := &cup{t: t, srv: srv, players: map[string]*apitest.Player{}}, srv.Player("Host")
	players := apitest.Together(n, func(i int) *apitest.Player { return srv.Player(fmt.Sprint("Player ", i)) })
	for _, p := range players {
		c.players[p.ID] = p
	}
	c.id = openTournament(host, body, players...)
	act(host, c.id, "start")
	return c
}

// round waits until a round's games have started, and returns its tables. A bye is last.
func (c *cup) round(n int) (tables []client.Pairing) {
	waitUntil(c.t, "the round has started", func() bool {
		tables = apitest.JSON[client.PairingList](c.srv.Anonymous().Get(tournamentPath(c.id, fmt.Sprint("/pairings?round=", n))), 200).Items
		return len(tables) > 0 && !slices.ContainsFunc(tables, func(p client.Pairing) bool { return p.Status == "starting" })
	})
	return tables
}

func (c *cup) at(table client.Pairing, seat int) *apitest.Player {
	return c.players[table.Seats[seat].Player.ID]
}

// play has each seat of a table move, and then all but the first resign.
func (c *cup) play(table client.Pairing) {
	for seat := range table.Seats {
		c.at(table, seat).PlayAny(*table.GameID)
	}
	for seat := len(table.Seats) - 1; seat > 0; seat-- {
		c.at(table, seat).Resign(*table.GameID)
	}
}

func (c *cup) timeOut(table client.Pairing, seat int) {
	letTimePass(c.srv.DB, *table.GameID, time.Hour)
	waitUntil(c.t, "the seat is out", func() bool { return c.srv.Anonymous().Game(*table.GameID).Seats[seat].State == "out" })
}

// final waits for the end, and returns each player's line of the standings without the player.
func (c *cup) final() map[*apitest.Player]client.TournamentStanding {
	awaitTournament(c.t, c.srv.Anonymous(), c.id, "finished")
	lines := map[*apitest.Player]client.TournamentStanding{}
	for _, s := range standingsOf(c.t, c.srv.Anonymous(), c.id) {
		p := c.players[s.Player.ID]
		s.Player = client.PlayerSummary{}
		lines[p] = s
	}
	return lines
}

func TestAnAbsentPlayerScoresNothingAtALargerTableWhoeverFailedFirst(t *testing.T) {
	t.Parallel()
	c := startCup(t, apitest.Start(t), 4, tournamentOf("swiss", `, "rounds": 1, "rules": {"layout": "four"}`))
	table := c.round(1)[0]
	c.timeOut(table, 0)
	c.timeOut(table, 1)
	c.at(table, 2).PlayAny(*table.GameID)
	c.at(table, 2).Resign(*table.GameID)

	lines := c.final()
	for seat, ended := range c.round(1)[0].Seats {
		points := []float64{0, 0, 2.0 / 3, 0}[seat]
		assert.InDelta(t, points, *ended.Points, 1e-9, "seat %d", seat)
		assert.InDelta(t, points, lines[c.at(table, seat)].Points, 1e-9, "seat %d", seat)
		assert.Equal(t, seat != 2, ended.NoShow, "seat %d", seat)
		assert.Equal(t, seat != 2, lines[c.at(table, seat)].Forfeits == 1, "seat %d", seat)
		assert.Zero(t, lines[c.at(table, seat)].Won, "seat %d", seat)
	}
}

func TestWhenBothPlayersAreAbsentNeitherScoresAndBothAreWithdrawn(t *testing.T) {
	t.Parallel()
	c := startCup(t, apitest.Start(t), 2, tournamentOf("swiss", `, "rounds": 5`))
	c.timeOut(c.round(1)[0], 0)
	c.timeOut(c.round(2)[0], 0)
	require.InDelta(t, 0, standingsOf(t, c.srv.Anonymous(), c.id)[0].Points, 0)
	for _, line := range c.final() {
		assert.Equal(t, client.TournamentStanding{Rank: 1, Played: 2, Forfeits: 2, Withdrawn: true}, line)
	}
}

func TestAPlayerWhoIsSeenOnAnyReplicaWinsAgainstAnAbsentOneWithoutMoving(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	c := startCup(t, replicas[0], 2, tournamentOf("round_robin", ""))
	table := c.round(1)[0]
	c.at(table, 1).On(replicas[1]).Get("/v1/me/inbox").Want(200)
	waitUntil(t, "the other replica has told of them", func() bool { return c.srv.DB.Count("tournament_players WHERE unseen_since IS NULL") == 1 })
	c.timeOut(table, 0)
	lines := c.final()
	assert.Equal(t, client.TournamentStanding{Rank: 1, Points: 1, Played: 1, Won: 1}, lines[c.at(table, 1)])
	assert.Equal(t, client.TournamentStanding{Rank: 2, Played: 1, Forfeits: 1}, lines[c.at(table, 0)])
}

func TestAResignationMakesTheOtherPlayerAbsentOnlyOnceTheyHaveHadTimeToAppear(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	for unseenFor, points := range map[string]float64{"'59 minutes'": 1, "'1 hour'": 0} {
		c := startCup(t, srv, 2, tournamentOf("round_robin", ""))
		table := c.round(1)[0]
		srv.DB.Exec("UPDATE tournament_players SET " + apitest.Earlier(unseenFor, "unseen_since"))
		c.at(table, 0).Resign(*table.GameID)
		assert.InDelta(t, points, c.final()[c.at(table, 1)].Points, 0, unseenFor)
	}
}

func TestAByeCountsOnlyForAPlayerWhoIsSeenInItsRoundAndNotBanned(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	for _, player := range []struct{ seen, banned bool }{{true, false}, {false, false}, {true, true}} {
		c := startCup(t, srv, 3, tournamentOf("swiss", `, "rounds": 1`))
		tables := c.round(1)
		resting := c.at(tables[1], 0)
		if player.seen {
			resting.Get("/v1/me/inbox").Want(200)
		}
		if player.banned {
			override(srv, resting, `{"banned": true}`)
		}
		c.play(tables[0])
		want := []any{0.0, 0, 1}
		if player.seen && !player.banned {
			want = []any{1.0, 1, 0}
		}
		line := c.final()[resting]
		assert.Equal(t, want, []any{line.Points, line.Byes, line.Forfeits}, "%+v", player)
	}
}

func TestAWinByForfeitCountsOnlyForAPlayerWhoIsSeenInItsRound(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	for seen, points := range map[bool]float64{true: 1, false: 0} {
		c := startCup(t, srv, 4, tournamentOf("round_robin", ""))
		tables := c.round(1)
		act(c.at(tables[0], 0), c.id, "leave")
		c.play(tables[1])

		tables = c.round(2)
		forfeit := slices.IndexFunc(tables, func(p client.Pairing) bool { return p.Status == "forfeit" })
		winner := slices.IndexFunc(tables[forfeit].Seats, func(s client.PairedSeat) bool { return *s.Rank == 1 })
		srv.DB.Exec("UPDATE tournament_players SET " + apitest.Earlier("'1 hour'", "unseen_since"))
		if seen {
			c.at(tables[forfeit], winner).Get("/v1/me/inbox").Want(200)
		}
		c.play(tables[1-forfeit])
		c.round(3)
		assert.InDelta(t, points, *c.round(2)[forfeit].Seats[winner].Points, 0, "seen: %t", seen)
	}
}

func TestAPlayerWhoWasAbsentDoesNotGetTheNextBye(t *testing.T) {
	t.Parallel()
	c := startCup(t, apitest.Start(t), 3, tournamentOf("swiss", `, "rounds": 2`))
	tables := c.round(1)
	c.at(tables[1], 0).Get("/v1/me/inbox").Want(200)
	c.at(tables[0], 0).PlayAny(*tables[0].GameID)
	c.timeOut(tables[0], 1)
	assert.Equal(t, c.at(tables[0], 0).ID, c.at(c.round(2)[1], 0).ID)
}

func TestASimultaneousLeagueWithdrawsAPlayerAtTheirSecondAbsenceAndEndsTheirOtherGames(t *testing.T) {
	t.Parallel()
	c := startCup(t, apitest.Start(t), 4, tournamentOf("round_robin", `, "simultaneous": true`))
	absent := c.round(1)[0].Seats[0].Player.ID
	for round := 1; round <= 3; round++ {
		tables := c.round(round)
		table := tables[slices.IndexFunc(tables, func(p client.Pairing) bool { return c.at(p, 0).ID == absent || c.at(p, 1).ID == absent })]
		switch {
		case round == 3:
			awaitStatus(t, c.srv.DB, *table.GameID, "finished")
		case c.at(table, 0).ID == absent:
			c.timeOut(table, 0)
		default:
			c.at(table, 0).PlayAny(*table.GameID)
			c.timeOut(table, 1)
		}
	}
}

func TestABannedOrDeletedPlayerRanksLastAndIsMarkedEvenAfterTheEnd(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	for _, remove := range []func(*apitest.Player){
		func(p *apitest.Player) { override(srv, p, `{"banned": true}`) },
		func(p *apitest.Player) { deleteMe(p).Want(204) },
	} {
		c := startCup(t, srv, 2, tournamentOf("swiss", ""))
		table := c.round(1)[0]
		c.play(table)
		require.Equal(t, 1, c.final()[c.at(table, 0)].Rank)
		remove(c.at(table, 0))
		lines := c.final()
		assert.Equal(t, client.TournamentStanding{Rank: 2, Points: 1, Played: 1, Won: 1, Removed: true}, lines[c.at(table, 0)])
		assert.Equal(t, client.TournamentStanding{Rank: 1, Played: 1, Tiebreak: 1}, lines[c.at(table, 1)])
	}
}
