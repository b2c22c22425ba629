//go:build long

package api_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/notify"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// The evening takes seconds, so the class earns back almost nothing of its allowances.
// The test is not parallel, since others could keep its queues from moving.
func TestAClassOf40AtOneAddressMeetsNoLimitInAnEvening(t *testing.T) {
	const size = 40
	srv := apitest.Start(t, withRateLimits, withRealHashes)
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

func TestPopularPositionsStayExactOnTwoReplicasAndWhenJobsRunAgain(t *testing.T) {
	t.Parallel()
	replicas, r, want := twoReplicas(t), rand.New(rand.NewPCG(2, 0)), plainExplorer{}
	db, ada, bo := replicas[0].DB, replicas[0].Player("Ada"), replicas[1].Player("Bo")
	for more := 8; more > 0; {
		want.play(r, "{}", 1+r.IntN(2), ada, bo)
		if db.Count("position_totals") > 0 {
			more--
		}
	}
	db.Exec("INSERT INTO jobs (id, owner_id, kind, payload, created_at, due_at) SELECT id, id, 'explorer', '{}', created_at, created_at FROM games")
	awaitExplorer(t, db)
	want.check(t, ada)
	assert.Empty(t, explore(ada, "bots=true").Moves)
	assert.Equal(t, explore(ada, ""), explore(ada, "bots=false"))

	db.Exec("UPDATE position_totals SET games = games + 7000") // so that the games are read from the newest
	for query := range want {
		want.checkGames(t, ada, query)
	}
}

func TestABackfillThatWasKilledGoesOnAndCountsNothingTwice(t *testing.T) {
	t.Parallel()
	db, r, want := apitest.MigratedDatabase(t), rand.New(rand.NewPCG(3, 0)), plainExplorer{}
	srv := db.Spawn()
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	for range 25 {
		want.play(r, "{}", 1, ada, bo)
	}
	awaitExplorer(t, db)
	srv.Kill()
	// This is what a kill leaves: some games in the index, and a job whose lease has run out.
	db.Exec("DELETE FROM explored_games WHERE game_id > '2fffffff-ffff-ffff-ffff-ffffffffffff'")
	db.Exec(`INSERT INTO jobs (id, owner_id, kind, payload, created_at, due_at, attempts) VALUES ($1, $1, 'explorer_backfill', '{}', now(), now(), 1)`, ada.ID)
	left := 25 - db.Count("explored_games")
	srv.Restart()
	awaitExplorer(t, db)
	want.check(t, ada)
	waitUntil(t, "progress is logged", func() bool { return strings.Contains(srv.Logs(), fmt.Sprintf(`"done":0,"of":%d`, left)) })
	waitUntil(t, "the job is done", func() bool { return db.Count("jobs WHERE kind = 'explorer_backfill'") == 0 })
}

func TestIdleStreamsFromEveryoneAtOneAddressDoNotBlockMovesOrOtherPlayersStreams(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t, withRateLimits)
	ada := srv.Player("Ada")
	watched, game := ada.CreateGame(`{"visibility": "public"}`), ada.CreateGame(passAndPlay)

	ctx, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	for range 500 {
		resp, err := srv.Anonymous().Open(ctx, http.MethodGet, gamePath(watched.ID, "/stream"), nil)
		require.NoError(t, err)
		context.AfterFunc(ctx, func() { _ = resp.Body.Close() })
	}
	assert.Contains(t, srv.Anonymous().Get(gamePath(watched.ID, "/events?wait=1")).Problem(429, "rate_limited").Detail, "500")

	srv.Anonymous().Get("/v1/tournaments").Want(200)

	stream := streamFromNow(t, ada, game)
	assert.Len(t, stream.eventsThrough(ada.PlayAny(game.ID).Game.Version), 1)
}

func TestGamesThatEndDuringRebuildsCountOnce(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	p, want := guestsNamed(replicas[0], "Ada", "Bo", "Cy"), expectedRatings{}
	var (
		rebuilds sync.WaitGroup
		played   = make(chan struct{})
	)
	for _, srv := range replicas {
		rebuilds.Go(func() {
			for {
				select {
				case <-played:
					return
				default:
					assert.Equal(t, 200, srv.Admin().Post("/v1/admin/ratings/rebuild", nil).Status)
				}
			}
		})
	}
	func() {
		defer close(played)
		for i := range 20 {
			winner, loser := p[i%3], p[(i+1)%3]
			winRated(winner, loser, "public", 1)
			want.recordWin(winner, loser)
		}
	}()
	rebuilds.Wait()

	want.check(t)
	history, ordinal := ratingChanges(t, p[0], p[0]), 0.0
	assert.Len(t, history, want[p[0]].Games)
	for _, c := range slices.Backward(history) {
		assert.InDelta(t, ordinal, c.Before, 1e-9)
		ordinal = c.After
	}
}

func TestAReviewGoesOnAfterAKill(t *testing.T) {
	t.Parallel()
	db := apitest.MigratedDatabase(t)
	srv := db.Spawn()
	ada := srv.Player("Ada")
	id := importRandomGame(t, ada, 20).ID
	assert.Equal(t, "queued", apitest.JSON[client.Review](askForReview(ada, id), 200).Status)
	waitUntil(t, "some moves are judged", func() bool { return db.Count("reviewed_moves") > 0 })
	srv.Kill()
	db.Exec("UPDATE reviewed_moves SET score = 99") // a sentinel, which judging them again would overwrite
	judged := db.Count("reviewed_moves")
	db.Exec("UPDATE jobs SET due_at = created_at") // the lease runs out
	srv.Restart()
	moves := awaitReview(t, ada, id).Moves
	require.Len(t, moves, 20)
	for i, m := range moves {
		assert.Equal(t, i+1, m.Ply)
		assert.Equal(t, i < judged, m.Score == 99)
	}
}

func TestAWebhooksReceiverHasTenSecondsToAnswer(t *testing.T) {
	t.Parallel()
	r := newReceiver(t)
	r.status.Store(0)
	sender, err := notify.NewSender(r.url, r.secret)
	require.NoError(t, err)
	defer sender.Close()
	ctx, cancel := context.WithTimeout(t.Context(), apitest.Timeout)
	defer cancel()
	start := time.Now()
	assert.ErrorIs(t, sender.Send(ctx, notify.Delivery{Notice: game.Notice{Type: game.NoticeFinished}}), context.DeadlineExceeded)
	assert.GreaterOrEqual(t, time.Since(start), 10*time.Second)
	assert.NoError(t, ctx.Err(), "the sender gave up by itself")
}

func TestTheLeaderboardListsTheEstablishedFirstAndOnlyPlayersWithAPublicGame(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, others := srv.Player("Ada"), guestsNamed(srv, "Bo", "Cy", "Di", "Ed", "Flo")
	for i := range 10 {
		winRated(others[i%5], ada, "public", 10)
	}
	for range 2 {
		assert.Empty(t, leaderboard(t, ada, "established=true"), "it takes three days")
		srv.DB.Exec(`UPDATE ratings SET last_day = last_day - 1`)
		winRated(others[0], ada, "public", 10)
	}
	assert.False(t, statsOf(ada, ada).Rating.Provisional)
	assert.Equal(t, []string{"Ada"}, leaderboard(t, ada, "established=true"))
	all := leaderboard(t, ada, "")
	assert.Equal(t, []string{"Ada", "Bo"}, all[:2], "though she has lost every game")
	assert.Equal(t, all[1:], leaderboard(t, ada, "established=false"))

	gus, hal := srv.Player("Gus"), srv.Player("Hal")
	winRated(gus, hal, "private", 1)
	winRated(gus, hal, "unlisted", 1)
	assert.Equal(t, all, leaderboard(t, ada, ""))
	public := winRated(gus, hal, "public", 1)
	for _, hidden := range []bool{false, true, false} {
		hide(srv, public.ID, hidden)
		assert.Equal(t, !hidden, slices.Contains(leaderboard(t, ada, ""), "Gus"))
	}
}

func TestCallersWhoAreSeatedInOneCommitKeepTheirOwnBlocksKeysAndLimits(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	var players []*apitest.Player
	for i := range 21 {
		players = append(players, srv.Player("Ada"))
		if i%2 == 1 {
			block(players[i], players[i-1]).Want(204)
			block(players[i], players[0]).Want(204)
		}
	}
	busy := players[20]
	for range 200 {
		busy.CreateGame(nil)
	}
	const seatedTogether = `(SELECT 1 FROM games g JOIN history_chunks c ON c.game_id = g.id WHERE status = 'active' GROUP BY g.id HAVING count(*) = 1) once`
	for round := 0; round < 4 || srv.DB.Count(seatedTogether) == 0; round++ {
		require.Less(t, round, 100, "no two callers were seated in one commit")
		ask := func(i int) apitest.Reply {
			return players[i].Post("/v1/matchmaking", fmt.Sprintf(`{"clock": {"turn_seconds": %d}}`, 3600+round), "Idempotency-Key", fmt.Sprint(round))
		}
		for i, reply := range apitest.Together(20+round%2, ask) {
			if players[i] == busy {
				reply.Problem(409, "too_many_games")
				continue
			}
			game := apitest.JSON[client.Game](reply, 200)
			assert.True(t, slices.ContainsFunc(game.Seats, func(s client.Seat) bool { return s.Player != nil && s.Player.ID == players[i].ID }))
			assert.Equal(t, game.ID, apitest.JSON[client.Game](ask(i), 200).ID)
		}
		require.Equal(t, 200+20*(round+1), srv.DB.Count(`seats WHERE player_id IS NOT NULL`))
	}
	for i := 1; i < 20; i += 2 {
		assert.Zero(t, srv.DB.Count(`seats a JOIN seats b USING (game_id) WHERE a.player_id = $1 AND b.player_id IN ($2, $3)`,
			players[i].ID, players[i-1].ID, players[0].ID))
	}
}

func TestAnOperatorFindsAnyPlayerAndSeesTheirGamesDevicesAndReports(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, admin := signUp(srv, "countess"), srv.Player("Bo"), srv.Admin()
	for _, query := range []string{ada.ID, "COUNT", "ad"} {
		found := apitest.JSON[client.PlayerList](admin.Get("/v1/admin/players?query="+query), 200).Items
		require.Len(t, found, 1, query)
		assert.Equal(t, ada.ID, found[0].ID)
	}
	private := ada.CreateGame(`{"visibility": "private"}`)
	complaint := apitest.JSON[client.Report](report(bo, ada, "rude"), 201)
	see := func() client.AdminPlayer {
		return apitest.JSON[client.AdminPlayer](admin.Get("/v1/admin/players/"+ada.ID), 200)
	}
	private.JoinCode, private.RoomCode = nil, nil
	assert.Equal(t, []client.Game{private}, see().Games)
	assert.Equal(t, []client.Report{complaint}, see().Reports)

	srv.DB.Exec("UPDATE tokens SET " + apitest.Earlier("'1 hour'", "created_at"))
	assert.Equal(t, see().Tokens[0].CreatedAt, see().Tokens[0].LastUsedAt)
	waitUntil(t, "the token's use is stored", func() bool { return tokensOf(ada)[0].LastUsedAt.Sub(see().Tokens[0].CreatedAt) >= time.Hour })

	for range 2 {
		admin.Do(http.MethodDelete, "/v1/admin/players/"+ada.ID, nil).Want(204)
	}
	assert.True(t, see().Player.Deleted)
	admin.Do(http.MethodPatch, "/v1/admin/players/"+ada.ID, `{"name": "Back"}`).Problem(404, "not_found")
	admin.Do(http.MethodDelete, "/v1/admin/players/"+absentID, nil).Problem(404, "not_found")
}

func TestAPlayerHasAtMost200UnfinishedGames(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	active, waiting, bos := ada.StartGame(nil, bo), ada.CreateGame(nil), bo.CreateGame(nil)
	for range 195 {
		ada.CreateGame(nil)
	}

	callers := []*apitest.Player{ada, ada.On(srv.DB.Serve())}
	replies := apitest.Together(8, func(i int) apitest.Reply { return callers[i%2].Post("/v1/games", nil) })
	assert.Equal(t, map[string]int{"201": 3, "too_many_games": 5}, outcomes(replies))
	storesNothing(t, srv, func() {
		ada.Post("/v1/games", nil, "Idempotency-Key", "one more").Problem(409, "too_many_games")
		ada.Post(gamePath(bos.ID, "/join"), nil).Problem(409, "too_many_games")
	})

	ada.Resign(active.ID)
	ada.Join(bos.ID, nil)
	ada.Leave(waiting.ID)
	ada.Post("/v1/games", nil, "Idempotency-Key", "one more").Want(201)
	ada.Post("/v1/games", nil, "Idempotency-Key", "one more").Want(201)
	ada.Post("/v1/games", nil).Problem(409, "too_many_games")
}

func TestAStreamOfALongFinishedGameSendsAllOfItBeforeClosing(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	id := ada.StartGame(passAndPlay).ID
	there := [][]string{ada.PlayAny(id).Move.Path, ada.PlayAny(id).Move.Path}
	for ply := 3; ply <= 201; ply++ { // more than the server reads at once
		slices.Reverse(there[(ply-1)%2])
		ada.Play(id, ply, there[(ply-1)%2]...)
	}
	game := apitest.JSON[client.Game](ada.Post(gamePath(id, "/resign"), `{"seat": 0}`), 200)

	stream := openStream(t, ada, id, "")
	assert.Equal(t, ada.Events(id), stream.eventsThrough(game.Version))
	assert.Equal(t, game, stream.game())
	assert.Empty(t, stream.rest())
}

func TestAStatementThatTakesFiveSecondsIsCancelledAndItsRequestMayBeRepeated(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	unlock, start := lockKeys(t, srv.DB), time.Now()
	createWithKey(ada, "k", `{}`).Problem(503, "unavailable")
	assert.GreaterOrEqual(t, time.Since(start), 5*time.Second)
	waitUntil(t, "PostgreSQL has dropped the statement", func() bool {
		return srv.DB.Waiters("idempotency_keys") == 0
	})

	unlock()
	waitUntil(t, "the repeat succeeds", func() bool { return createWithKey(ada, "k", `{}`).Status == http.StatusCreated })
	assert.Equal(t, 1, srv.DB.Count("games"))
}

func TestAClockRunsOutByItselfAfterTheReplicaThatStartedItIsKilled(t *testing.T) {
	t.Parallel()
	survivor := apitest.Start(t)
	doomed := survivor.DB.Spawn()
	ada, bo := doomed.Player("Ada"), doomed.Player("Bo")
	game := afterOneRound(`{"first_seat": 0, "clock": {"turn_seconds": 5}}`, ada, bo)
	doomed.Kill()

	awaitStatus(t, survivor.DB, game.ID, "finished")
	ended := bo.On(survivor).Game(game.ID)
	assert.Equal(t, &client.GameResult{Reason: "timeout", Winners: []int{1}, Ranks: []int{2, 1}}, ended.Result)
	assert.False(t, ended.FinishedAt.Before(*game.Deadline))
}

func TestATurnThatAKilledReplicaHeldIsPlayedOnceByAnother(t *testing.T) {
	t.Parallel()
	db := apitest.MigratedDatabase(t)
	doomed := db.Spawn()
	ada := doomed.Player("Ada")
	id := whileABotThinks(t, db, ada, botFirst(5), func(id string) bool {
		doomed.Kill()
		if db.Count(`moves WHERE game_id = $1`, id) == 0 {
			return true
		}
		doomed.Restart()
		return false
	})

	first, second := db.Serve(), db.Serve()
	awaitBots(t, ada.On(first), ada.On(first).Game(id))
	assert.Equal(t, []string{"created", "started", "moved"}, ada.On(second).EventTypes(id))
}
