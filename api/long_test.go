//go:build long

package api_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// The evening takes seconds, so the class earns back almost nothing of its allowances.
// The test is not parallel, since others could keep its queues from moving.
func TestAClassOf40AtOneAddressMeetsNoLimitInAnEvening(t *testing.T) {
	const size = 40
	srv := apitest.Start(t, withRateLimits)
	// together has every pupil send a request at the same moment.
	together := func(status int, send func(i int) apitest.Reply) []apitest.Reply {
		t.Helper()
		replies := apitest.Together(size, send)
		for _, reply := range replies {
			reply.Want(status)
		}
		return replies
	}
	pupils := apitest.Together(size, func(i int) *apitest.Player { return srv.Player(fmt.Sprint("Pupil ", i)) })
	signIn := func(i int, password string) apitest.Reply {
		return srv.Anonymous().Post("/v1/tokens", map[string]string{"username": fmt.Sprint("pupil", i), "password": password})
	}
	together(200, func(i int) apitest.Reply {
		return patchMe(pupils[i], map[string]string{"username": fmt.Sprint("pupil", i), "password": adasPassword})
	})
	for range 3 {
		together(200, func(i int) apitest.Reply { return patchMe(pupils[i], `{"name": "A better name"}`) })
	}
	together(401, func(i int) apitest.Reply { return signIn(i, "a slip of the finger") })
	together(201, func(i int) apitest.Reply { return signIn(i, adasPassword) })

	start := engine.Two.Start().String()
	for range 10 { // the lessons
		together(200, func(i int) apitest.Reply {
			return pupils[i].Post("/v1/analysis/legal-moves", client.PositionQuery{Position: start})
		})
	}

	games := apitest.Together(size, func(i int) client.Game { return pupils[i].CreateGame(botFirst(1)) })
	for range 3 {
		together(200, func(i int) apitest.Reply {
			games[i] = awaitBots(t, pupils[i], games[i])
			return pupils[i].Post(hintPath, client.HintQuery{Position: games[i].Position, Seat: 1})
		})
		games = apitest.Together(size, func(i int) client.Game { return pupils[i].PlayAny(games[i].ID).Game })
	}

	tournament := openTournament(srv.Player("Teacher"), tournamentOf("swiss", ""))
	together(200, func(i int) apitest.Reply { return pupils[i].Post(tournamentPath(tournament, "/join"), nil) })

	record, _ := apitest.RandomRecord(t, engine.Two, 120)
	for range 3 {
		imported := together(201, func(i int) apitest.Reply { return importRecord(pupils[i], record) })
		together(200, func(i int) apitest.Reply { return pupils[i].Post(imported[i].Header.Get("Location")+"/review", nil) })
		together(200, func(i int) apitest.Reply { return pupils[i].Get(imported[i].Header.Get("Location") + "/replay") })
	}
	for range 2 {
		together(200, func(i int) apitest.Reply { return pupils[i].Get("/v1/exports/games?player=" + pupils[i].ID) })
	}
}

func TestALeagueOfTwelveRunsToItsEndThroughKillsAWithdrawalAndANoShow(t *testing.T) {
	t.Parallel()
	db := apitest.MigratedDatabase(t)
	replicas := [2]*apitest.Server{db.Spawn(), db.Spawn()}
	f := newField(t, replicas, 12, tournamentOf("round_robin", `, "rated": true`))
	f.absent = f.players[11]
	for round := 1; f.playRound(); round++ {
		if round%3 == 0 { // just as the next is being paired
			replicas[0].Kill()
			replicas[1].Kill()
			replicas[0].Restart()
			replicas[1].Restart()
		}
		if round == 4 {
			act(f.players[5], f.id, "leave")
		}
	}
	tables, standings := f.check()
	met := map[[2]int]bool{}
	for _, table := range tables {
		a, b := f.number(table.Seats[0].Player.ID), f.number(table.Seats[1].Player.ID)
		met[[2]int{min(a, b), max(a, b)}] = true
	}
	assert.Len(t, met, len(tables), "no pair meets twice")
	assert.GreaterOrEqual(t, len(tables), 65, "all meet, unless both had withdrawn")
	assert.InDelta(t, 11, standings[0].Points, 0)
	assert.Nil(t, statsOf(f.absent, f.absent).Rating, "a no-show is unrated")
	assert.Equal(t, 2, standings[slices.IndexFunc(standings, func(s client.TournamentStanding) bool { return s.Player.ID == f.absent.ID })].Played)
}
