package api_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// botFirst asks for a game in which a bot has seat 0 and the first move, and the caller has seat 1.
func botFirst(level int) string {
	return fmt.Sprintf(`{"first_seat": 0, "seats": [{"kind": "bot", "level": %d}, {"kind": "me"}]}`, level)
}

// quickBotsOnly asks for a game between bots of levels 2 and 1.
func quickBotsOnly(layout string, seats int) string {
	bots := make([]string, seats)
	for i := range bots {
		bots[i] = fmt.Sprintf(`{"kind": "bot", "level": %d}`, 2-i%2)
	}
	return fmt.Sprintf(`{"first_seat": 0, "rules": {"layout": %q}, "seats": [%s]}`, layout, strings.Join(bots, ","))
}

// awaitBots polls until a person is to move, or the game is over.
func awaitBots(t *testing.T, p *apitest.Player, game client.Game) client.Game {
	t.Helper()
	for game.Turn != nil && game.Seats[*game.Turn].BotLevel != nil {
		path := gamePath(game.ID, fmt.Sprintf("/events?after=%d&wait=60&limit=1", game.Version))
		page := apitest.JSON[client.EventPage](p.Get(path), 200)
		require.NotEmpty(t, page.Events, "the bot does not move")
		game = page.Game
	}
	return game
}

// whileABotThinks creates a game that a bot of level 5 opens, and interrupts once a replica has claimed that turn.
// The interruption reports whether it came before the bot's move; if not, another game is tried.
func whileABotThinks(t *testing.T, db *apitest.Database, p *apitest.Player, body string, interrupt func(id string) bool) string {
	t.Helper()
	for range 10 {
		id := p.CreateGame(body).ID
		waitUntil(t, "the turn is claimed", func() bool {
			return db.Count(`games WHERE id = $1 AND (bot_due_at > turn_started_at OR ply > 0)`, id) == 1
		})
		if interrupt(id) {
			return id
		}
	}
	require.FailNow(t, "the bot was always first")
	return ""
}

func TestAPersonPlaysABotToTheEnd(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	game := ada.CreateGame(botFirst(1))
	assert.Equal(t, "active", game.Status)
	assert.Equal(t, new(1), game.Seats[0].BotLevel)
	assert.Nil(t, game.Seats[0].Player)

	for game = awaitBots(t, ada, game); game.Status == "active"; game = awaitBots(t, ada, game) {
		hint := hintFor(ada, client.HintQuery{Position: game.Position, Seat: 1, Level: new(2)})
		game = ada.Play(game.ID, game.Ply+1, hint.Move.Path...).Game
	}
	assert.Equal(t, "home", game.Result.Reason)
	assert.Zero(t, game.Seats[game.Result.Winners[0]].Distance)
}

func TestBotsAloneGetHomeAndThenStop(t *testing.T) {
	t.Parallel()
	for layout, seats := range map[string]int{"two": 2, "two_double": 2, "three": 3, "six_teams": 6} {
		t.Run(layout, func(t *testing.T) {
			t.Parallel()
			srv := apitest.Start(t)
			ada := srv.Player("Ada")
			game := awaitBots(t, ada, ada.CreateGame(quickBotsOnly(layout, seats)))
			require.Equal(t, "home", game.Result.Reason)
			assert.Zero(t, srv.DB.Count(`games WHERE bot_due_at IS NOT NULL`), "a turn is still due")

			// Even a turn that is due by mistake moves nothing.
			srv.DB.Exec(`UPDATE games SET bot_due_at = started_at`)
			awaitBots(t, ada, ada.CreateGame(botFirst(1)))
			assert.Equal(t, game, ada.Game(game.ID))
			types := ada.EventTypes(game.ID)
			assert.Equal(t, []string{"moved", "seat_home", "finished"}, types[len(types)-3:])
		})
	}
}

func TestAGameOfBotsIsItsCreatorsButNotTheirResult(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	game := awaitBots(t, ada, ada.CreateGame(
		`{"visibility": "private", "rules": {"turn_limit": 2}, "seats": [{"kind": "bot", "level": 1}, {"kind": "bot", "level": 1}]}`))

	assert.Equal(t, ada.ID, game.CreatorID)
	assert.Equal(t, []string{game.ID}, listedIDs(t, ada, "player="+ada.ID))
	bo.Get(gamePath(game.ID, "")).Problem(404, "not_found")
	assert.Zero(t, apitest.JSON[client.PlayerStats](ada.Get("/v1/players/"+ada.ID+"/stats"), 200).Played)
}

func TestGamesOfBotsCountTowardsTheirCreatorsLimit(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	const limit, thinkers = 200, `{"seats": [{"kind": "bot", "level": 5}, {"kind": "bot", "level": 5}]}`
	for range limit - 1 {
		ada.CreateGame(nil)
	}
	ada.CreateGame(thinkers)
	ada.Post("/v1/games", thinkers).Problem(409, "too_many_games")
}

func TestReplicasThatHoldTheSameTurnsNeverDoubleAMove(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada, db := replicas[0].Player("Ada"), replicas[0].DB
	const plies, body = 40, `{"first_seat": 0, "rules": {"turn_limit": 20}, "seats": [{"kind": "bot", "level": 2}, {"kind": "bot", "level": 1}]}`
	games := apitest.Together(2, func(i int) client.Game { return ada.On(replicas[i]).CreateGame(body) })

	// With every lease ended at once, each replica claims turns that the other is playing.
	for deadline := time.Now().Add(apitest.Timeout); db.Exec(`UPDATE games SET bot_due_at = started_at WHERE status = 'active'`) > 0; {
		require.True(t, time.Now().Before(deadline), "the games do not end")
	}
	for _, game := range games {
		moves := apitest.JSON[client.MoveList](ada.Get(gamePath(game.ID, "/moves")), 200).Items
		require.Len(t, moves, plies)
		for i, move := range moves {
			assert.Equal(t, i%2, move.Seat)
		}
		assert.Len(t, ada.Events(game.ID), plies+len([]string{"created", "started", "finished"}))
	}
	for _, replica := range replicas {
		assert.NotContains(t, replica.Logs(), "job failed")
	}
}

func TestAResignationWhileABotThinksComesFirst(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")

	ended := whileABotThinks(t, srv.DB, ada, botFirst(5), func(id string) bool { return ada.Resign(id).Ply == 0 })
	// With three sides, play goes on. This bot begins later than the one above, and outlasts it.
	const three = `{"first_seat": 0, "seats": [{"kind": "bot", "level": 5}, {"kind": "me"}, {"kind": "me"}]}`
	goesOn := whileABotThinks(t, srv.DB, ada, three, func(id string) bool {
		return apitest.JSON[client.Game](ada.Post(gamePath(id, "/resign"), `{"seat": 1}`), 200).Ply == 0
	})

	assert.Equal(t, new(2), awaitBots(t, ada, ada.Game(goesOn)).Turn)
	assert.Equal(t, []string{"created", "started", "seat_out", "moved"}, ada.EventTypes(goesOn))
	assert.Equal(t, []string{"created", "started", "seat_out", "finished"}, ada.EventTypes(ended))
	assert.NotContains(t, srv.Logs(), "job failed")
}

func TestABotPlaysOnWhenItsTimeIsGone(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	const body = `{"first_seat": 0, "clock": {"initial_seconds": 3600}, "seats": [{"kind": "bot", "level": 5}, {"kind": "me"}]}`
	id := whileABotThinks(t, srv.DB, ada, body, func(id string) bool {
		srv.Stop()
		defer srv.Restart()
		return srv.DB.Exec(`UPDATE games SET `+apitest.Earlier("$2", "turn_started_at", "due_at")+`, bot_due_at = started_at
			WHERE id = $1 AND ply = 0`, id, 24*time.Hour) == 1
	})

	game := awaitBots(t, ada, ada.Game(id))
	require.Equal(t, "active", game.Status)
	assert.Zero(t, *game.Seats[0].TimeLeftMs)
	game = ada.PlayAny(id).Game
	assert.Nil(t, game.Deadline)
	game = awaitBots(t, ada, game)
	assert.Equal(t, "active", game.Status)
	assert.Equal(t, 3, game.Ply)
}

func TestQuickBotsOvertakeThoseThatThink(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	for range 12 + runtime.GOMAXPROCS(0) {
		// A bot that has not been kept waiting does not hurry.
		letTimePass(srv.DB, ada.CreateGame(botFirst(5)).ID, -time.Hour)
	}
	awaitBots(t, ada, ada.CreateGame(botFirst(2)))
	assert.Positive(t, srv.DB.Count(`games WHERE ply = 0 AND bot_due_at <= started_at`), "every older turn was claimed first")
}

func TestABotThatAPersonWaitsForGoesBeforeThoseThatPlayAmongThemselves(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	for n := range 12 + runtime.GOMAXPROCS(0) {
		// Each may think 3 seconds past the one before. Without a limit, one search can outlast the test under the race detector.
		game := ada.CreateGame(`{"seats": [{"kind": "bot", "level": 5}, {"kind": "bot", "level": 5}]}`)
		letTimePass(srv.DB, game.ID, -3*time.Second*time.Duration(n+1))
	}
	awaitBots(t, ada, ada.CreateGame(botFirst(4)))
	assert.Positive(t, srv.DB.Count(`games WHERE ply = 0 AND bot_due_at <= started_at`), "every older turn was claimed first")
}

func TestABotsLevelIsFromOneToFiveAndThreeByDefault(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	against := func(seat string) string { return `{"first_seat": 0, "seats": [{"kind": "me"}, ` + seat + `]}` }
	storesNothing(t, srv, func() {
		for _, level := range []string{"0", "6", "-1", "2.5", `"hard"`} {
			ada.Post("/v1/games", against(`{"kind": "bot", "level": `+level+`}`)).Invalid("seats[1].level")
		}
		ada.Post("/v1/games", against(`{"kind": "open", "level": 1}`)).Invalid("seats[1].level")
	})
	assert.Equal(t, new(3), ada.CreateGame(against(`{"kind": "bot"}`)).Seats[1].BotLevel)
}

func TestARatedGameRefusesBots(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	const rated = `{"rated": true, "clock": {"turn_seconds": 3600}, "seats": [{"kind": "me"}, {"kind": %q}]}`
	storesNothing(t, srv, func() { ada.Post("/v1/games", fmt.Sprintf(rated, "bot")).Invalid("seats") })
	assert.True(t, ada.CreateGame(fmt.Sprintf(rated, "open")).Rated)
}

func TestARematchKeepsItsBotAndStartsAtOnce(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	first := ada.Resign(ada.CreateGame(botFirst(2)).ID)

	again := rematchOf(ada, first.ID)
	require.Equal(t, "active", again.Status)
	assert.Equal(t, new(2), again.Seats[0].BotLevel)
	assert.Equal(t, seatColors(first), seatColors(again))
	assert.Equal(t, 2, awaitBots(t, ada, ada.PlayAny(again.ID).Game).Ply, "the first move has passed to Ada")
}
