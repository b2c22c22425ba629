package api_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// hourATurn asks for a two-player game with a clock that no test waits for.
const hourATurn = `{"first_seat": 0, "clock": {"turn_seconds": 3600}}`

// letTimePass makes a game's present turn, or its wait for players, older.
func letTimePass(db *apitest.Database, id string, d time.Duration) {
	db.Exec(`UPDATE games SET `+apitest.Earlier("$2", "turn_started_at", "expires_at", "due_at")+` WHERE id = $1`, id, d)
}

// awaitStatus looks in the database, so that no request can be what changes the game.
func awaitStatus(t *testing.T, db *apitest.Database, id, status string) {
	t.Helper()
	waitUntil(t, "the game is "+status, func() bool { return db.Count(`games WHERE id = $1 AND status = $2`, id, status) == 1 })
}

// afterOneRound starts a game and has each player move once, after which running out of time loses it.
func afterOneRound(body string, players ...*apitest.Player) client.Game {
	game := players[0].StartGame(body, players[1:]...)
	for _, p := range players {
		game = p.PlayAny(game.ID).Game
	}
	return game
}

var eventsOfATimeout = []string{"created", "joined", "started", "moved", "moved", "seat_out", "finished"}

func TestATurnMayLastFromFiveSecondsToThirtyDays(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	const shortest, longest = 5, 30 * 24 * 3600
	plan := func(seconds int) string { return fmt.Sprintf(`{"clock": {"turn_seconds": %d}}`, seconds) }
	for _, seconds := range []int{shortest, longest} {
		game := ada.StartGame(plan(seconds), bo)
		assert.Equal(t, game.StartedAt.Add(time.Duration(seconds)*time.Second), *game.Deadline)
	}
	for _, seconds := range []int{shortest - 1, longest + 1} {
		ada.Post("/v1/games", plan(seconds)).Invalid("clock.turn_seconds")
	}
}

func TestABankPaysForThinkingAndGainsItsIncrementWhileATurnClockStartsAfresh(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada, bo := replicas[0].Player("Ada"), replicas[1].Player("Bo")
	for clock, left := range map[string]func(thought time.Duration) time.Duration{
		`{"turn_seconds": 600}`:                            func(time.Duration) time.Duration { return 600 * time.Second },
		`{"initial_seconds": 600, "increment_seconds": 7}`: func(thought time.Duration) time.Duration { return 607*time.Second - thought },
	} {
		game := ada.StartGame(`{"first_seat": 0, "clock": `+clock+`}`, bo)
		letTimePass(replicas[0].DB, game.ID, time.Minute)
		first := ada.PlayAny(game.ID)
		want := left(time.Minute + first.Move.PlayedAt.Sub(*game.StartedAt))
		assert.Equal(t, want.Milliseconds(), *first.Game.Seats[0].TimeLeftMs, clock)
		assert.Equal(t, first.Move.PlayedAt.Add(600*time.Second), *first.Game.Deadline, clock)
		second := bo.PlayAny(game.ID)
		assert.Equal(t, second.Move.PlayedAt.Add(want), *second.Game.Deadline, clock)
	}
}

func TestTwoReplicasEndEachOverdueGameExactlyOnce(t *testing.T) {
	t.Parallel()
	starter := apitest.Start(t)
	db, ada, bo := starter.DB, starter.Player("Ada"), starter.Player("Bo")
	want := map[string][]string{}
	for range 4 {
		want[afterOneRound(hourATurn, ada, bo).ID] = eventsOfATimeout
		want[ada.StartGame(hourATurn, bo).ID] = []string{"created", "joined", "started", "aborted"}
		want[ada.CreateGame(inviting(bo)).ID] = []string{"created", "aborted"}
	}
	unclocked := ada.StartGame(seatZeroFirst, bo)
	starter.Stop()

	others := [2]*apitest.Server{db.Serve(), db.Serve()}
	db.Exec(`UPDATE games SET `+apitest.Earlier("$1", "turn_started_at", "expires_at", "due_at"), 7*24*time.Hour)
	waitUntil(t, "nothing is due", func() bool { return db.Count(`games WHERE due_at IS NOT NULL`) == 0 })
	for id, events := range want {
		assert.Equal(t, events, ada.On(others[0]).EventTypes(id))
	}
	assert.Equal(t, inboxIDs{waiting: []string{unclocked.ID}}, idsInInbox(bo.On(others[1]).Get("/v1/me/inbox")))
	assert.Equal(t, 4, db.Count(`event_log WHERE type = 'aborted' AND reason = 'timeout'`))
	assert.Equal(t, 4, db.Count(`event_log WHERE type = 'aborted' AND reason = 'expired'`))
}

func TestATimeoutAmongThreeWakesFollowersAndGivesTheNextSeatItsWholeTurn(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada, bo, cy := replicas[0].Player("Ada"), replicas[1].Player("Bo"), replicas[1].Player("Cy")
	game := afterOneRound(`{"players": 3, "first_seat": 0, "clock": {"turn_seconds": 3600}}`, ada, bo, cy)
	stream := streamFromNow(t, bo, game)
	letTimePass(replicas[0].DB, game.ID, 10*time.Hour)

	out := stream.eventsThrough(game.Version + 1)[0]
	assert.Equal(t, new("timeout"), out.Reason)
	game = stream.game()
	assert.Equal(t, []string{"out", "playing", "playing"}, statesOfSeats(game))
	assert.Equal(t, out.At.Add(time.Hour), *game.Deadline)
	bo.PlayAny(game.ID)
}

func TestALateMoveLosesEvenBeforeAnyReplicaHasNoticed(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	id := afterOneRound(hourATurn, ada, srv.Player("Bo")).ID
	move := client.NewMove{Path: &ada.LegalMoves(id).Moves[0].Path, Ply: new(3)}
	srv.DB.Exec(`UPDATE games SET `+apitest.Earlier("$1", "turn_started_at"), time.Hour) // and not its due time
	srv.Restart()                                                                        // so that it reads the aged row, not its memory of it

	ada.Post(gamePath(id, "/moves"), move).Problem(409, "game_not_active")
	assert.Equal(t, eventsOfATimeout, ada.EventTypes(id))
}

func TestOfAMoveAndATimeoutAtOnceOnlyTheEarlierCounts(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	db, ada, bo := replicas[0].DB, replicas[0].Player("Ada"), replicas[1].Player("Bo")
	for round := range 4 * raceRounds {
		id := afterOneRound(hourATurn, ada, bo).ID
		move := client.NewMove{Path: &ada.LegalMoves(id).Moves[0].Path, Ply: new(3)}
		var deadline time.Time
		require.NoError(t, db.Pool.QueryRow(t.Context(), `
			UPDATE games SET due_at = now() + $2::interval, turn_started_at = now() + $2::interval - interval '1 hour'
			WHERE id = $1 RETURNING due_at`, id, time.Duration(round)*300*time.Microsecond).Scan(&deadline))

		// Any write applies a deadline that has passed, so Bo's repeated joins stand for the background work.
		reply := apitest.Together(4, func(i int) apitest.Reply {
			if i == 0 {
				return ada.Post(gamePath(id, "/moves"), move)
			}
			return bo.Post(gamePath(id, "/join"), nil)
		})[0]
		if reply.Status == http.StatusCreated {
			assert.True(t, apitest.JSON[client.PlayedMove](reply, 201).Move.PlayedAt.Before(deadline))
			assert.Equal(t, []string{"created", "joined", "started", "moved", "moved", "moved"}, bo.EventTypes(id))
		} else {
			reply.Problem(409, "game_not_active")
			assert.Equal(t, eventsOfATimeout, bo.EventTypes(id))
			assert.False(t, bo.Game(id).FinishedAt.Before(deadline))
		}
	}
}

func TestADueTimeThatComesEarlyEndsNothingAndIsPutBackToTheDeadline(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	game := afterOneRound(`{"first_seat": 0, "clock": {"turn_seconds": 3600}}`, ada, bo)

	srv.DB.Exec(`UPDATE games SET due_at = now()`)
	waitUntil(t, "the due time is the deadline", func() bool { return srv.DB.Count(`games WHERE due_at = $1`, *game.Deadline) == 1 })
	assert.Equal(t, game, ada.Game(game.ID))

	letTimePass(srv.DB, game.ID, time.Hour)
	awaitStatus(t, srv.DB, game.ID, "finished")
}

func TestAQuickMatchWaitsOnly45SecondsForEachFirstMoveUnlessAnEarlierVersionOpenedIt(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	players := []*apitest.Player{srv.Player("Ada"), srv.Player("Bo")}
	seek := func(p *apitest.Player) client.Game {
		return apitest.JSON[client.Game](p.Post("/v1/matchmaking", `{"clock": {"initial_seconds": 600}}`), 200)
	}
	seek(players[0])
	srv.DB.Exec(`UPDATE games SET first_move_seconds = NULL`)
	old := seek(players[1])
	assert.Nil(t, old.FirstMoveSeconds)
	assert.Equal(t, 10*time.Minute, old.Deadline.Sub(*old.TurnStartedAt))

	seek(players[0])
	game := seek(players[1])
	first := *game.Turn
	assert.Equal(t, new(45), game.FirstMoveSeconds)
	assert.Equal(t, 45*time.Second, game.Deadline.Sub(*game.TurnStartedAt))
	game = players[first].PlayAny(game.ID).Game
	assert.Greater(t, *game.Seats[first].TimeLeftMs, int64(555_000))
	assert.Equal(t, 45*time.Second, game.Deadline.Sub(*game.TurnStartedAt))

	letTimePass(srv.DB, game.ID, 2*time.Minute)
	awaitStatus(t, srv.DB, game.ID, "aborted")
	assert.Equal(t, game.Turn, players[0].Game(game.ID).AbortedBySeat)
}
