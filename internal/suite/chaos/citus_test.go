//go:build unix && long && citus

package chaos

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

const ratedGame = `{"rated": true, "clock": {"turn_seconds": 3600}}`

// playRound has the players of seats 0 and 1 make a move each, whoever begins.
func playRound(game string, players ...*apitest.Player) {
	for range players {
		players[*players[0].Game(game).Turn].PlayAny(game)
	}
}

func (c *cluster) serve() *apitest.Server { return apitest.Spawn(c.t, "--database-url", c.URL()) }

// startOn starts games until one is on the worker.
func (c *cluster) startOn(worker *postgres, start func() client.Game) string {
	for {
		if id := start().ID; c.holds(worker, id) {
			return id
		}
	}
}

func TestCitusTakesAFullDatabaseAndKeepsEveryRow(t *testing.T) {
	c := newCluster(t)
	srv := c.serve()
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	var replays []string
	for range 12 {
		id := ada.StartGame(ratedGame, bo).ID
		playRound(id, ada, bo)
		replays = append(replays, "/v1/games/"+ada.Resign(id).ID+"/replay")
	}
	live := ada.StartGame(`{"first_seat": 0}`, bo).ID
	read := func() (bodies []string) {
		for _, path := range append(replays, "/v1/games", "/v1/leaderboard", "/v1/exports/games") {
			bodies = append(bodies, string(ada.Get(path).Want(http.StatusOK).Body))
		}
		return bodies
	}
	before := read()

	report, err := run(t, "migrate", "--distribute", "--database-url", c.URL())
	require.Error(t, err)
	assert.Contains(t, report, "a server is using the database")
	srv.Stop()
	c.distribute()
	c.distribute()
	srv.Restart()

	assert.Equal(t, before, read())
	assert.Equal(t, 2, c.count(`(SELECT DISTINCT nodename FROM citus_shards WHERE table_name = 'games'::regclass) workers`))
	ada.PlayAny(live)
	report, err = run(t, "verify", "--database-url", c.URL())
	require.NoError(t, err, report)
	report, err = run(t, "migrate", "--to", "7", "--drop-data", "--database-url", c.URL())
	require.Error(t, err)
	assert.Contains(t, report, "a distributed schema cannot go below version 8")
	report, err = run(t, "migrate", "--database-url", c.workers[0].URL())
	require.Error(t, err)
	assert.Contains(t, report, "use the coordinator's URL")
}

func TestCitusCommitsMovesAndEndingsInOnePhase(t *testing.T) {
	c := newCluster(t)
	c.distribute()
	for _, w := range c.workers {
		w.set("log_statement", "all")
	}
	srv := c.serve()
	var (
		players []*apitest.Player
		games   []string
	)
	for range 16 {
		p := srv.Player("Ada")
		players, games = append(players, p), append(games, p.CreateGame(`{"seats": [{"kind": "me"}, {"kind": "me"}]}`).ID)
	}
	before := c.twoPhaseCommits()
	require.Positive(t, before, "signing up writes to every worker, so the count works")

	apitest.Together(len(games), func(i int) client.Game {
		for range 20 {
			players[i].PlayAny(games[i])
		}
		return apitest.JSON[client.Game](players[i].Post("/v1/games/"+games[i]+"/resign", `{"seat": 0}`), http.StatusOK)
	})

	assert.Equal(t, 16*20, c.count(`moves`))
	assert.Equal(t, before, c.twoPhaseCommits())
}

func TestCitusPausesOnlyTheGamesOfAWorkerThatCannotCommit(t *testing.T) {
	c := newCluster(t)
	c.distribute()
	w := c.workers[0]
	for name, steps := range map[string][2]func(){
		"killed":              {w.killForGood, w.start},
		"frozen":              {func() { w.signalAll(syscall.SIGSTOP) }, func() { w.signalAll(syscall.SIGCONT) }},
		"without its standby": {func() { w.await("synchronous_standby_names", "*") }, func() { w.await("synchronous_standby_names", "") }},
		"read-only":           {func() { w.await("default_transaction_read_only", "on") }, func() { w.await("default_transaction_read_only", "off") }},
	} {
		t.Run(name, func(t *testing.T) { testPause(t, c, steps[0], sync.OnceFunc(steps[1])) })
	}
}

// testPause takes the first worker away, and brings it back.
func testPause(t *testing.T, c *cluster, takeAway, bringBack func()) {
	t.Helper()
	const shortClock = `{"first_seat": 0, "clock": {"turn_seconds": 10}}`
	var webhooks atomic.Int64
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { webhooks.Add(1) }))
	defer receiver.Close()
	dead, alive := c.workers[0], c.workers[1]
	srv := apitest.Spawn(t, "--database-url", c.URL(), "--webhook-url", receiver.URL, "--webhook-secret", "whsec_"+strings.Repeat("c2Vj", 8))
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	between := func(settings string) func() client.Game {
		return func() client.Game { return ada.StartGame(settings, bo) }
	}
	rated := c.startOn(alive, between(ratedGame))
	withBot := c.startOn(alive, func() client.Game {
		return ada.CreateGame(`{"first_seat": 0, "seats": [{"kind": "me"}, {"kind": "bot", "level": 1}]}`)
	})
	timed, paused := c.startOn(alive, between(shortClock)), c.startOn(dead, between(shortClock))
	ada.PlayAny(paused)
	move := client.NewMove{Ply: new(2), Path: &bo.LegalMoves(paused).Moves[0].Path}

	takeAway()
	defer bringBack()
	killed := time.Now()

	bo.Post("/v1/games/"+paused+"/moves", move).Problem(http.StatusServiceUnavailable, "unavailable")
	ada.PlayAny(withBot)
	await(t, "the bot answers", func() bool { return ada.Game(withBot).Ply == 2 })
	playRound(rated, ada, bo)
	assert.Equal(t, "finished", ada.Resign(rated).Status)
	for turn := 0; time.Since(killed) < 12*time.Second; turn++ { // longer than the paused game's clock
		[]*apitest.Player{ada, bo}[turn%2].PlayAny(timed)
		assert.True(t, isReady(srv))
		time.Sleep(250 * time.Millisecond)
	}

	await(t, "the other games' jobs are done", func() bool {
		return alive.count(fmt.Sprintf(`jobs WHERE owner_id = '%s'`, timed)) == 0 && webhooks.Load() > 0
	})

	bringBack()

	var reply apitest.Reply
	await(t, "the paused game is back", func() bool {
		reply = bo.Post("/v1/games/"+paused+"/moves", move)
		return reply.Status != http.StatusServiceUnavailable
	})
	assert.Contains(t, []int{http.StatusCreated, http.StatusOK}, reply.Status, "the refused try may have been stored")
	assert.Equal(t, 2, bo.Game(paused).Ply)
	await(t, "the game is rated once", func() bool {
		return c.count(fmt.Sprintf(`ratings WHERE games = 1 AND player_id IN ('%s', '%s')`, ada.ID, bo.ID)) == 2 && c.count(`jobs`) == 0
	})
}

func TestCitusLosesNothingWhileItGrowsAndWorkersCrash(t *testing.T) {
	c := newCluster(t)
	c.distribute()
	var replicas [2]*replica
	for i := range replicas {
		replicas[i] = &replica{Server: c.serve(), front: newProxy(t)}
		replicas[i].admitClients()
	}
	tr := &trial{load: startLoad(t, replicas, *seed), t: t}
	tr.awaitPlay()

	added := c.addWorker()
	c.exec(`SELECT rebalance_table_shards(rebalance_strategy => 'by_shard_count', shard_transfer_mode => 'force_logical')`)
	tr.awaitPlay()
	require.Positive(t, c.count(fmt.Sprintf(`citus_shards WHERE table_name = 'games'::regclass AND (nodename, nodeport) = (%s)`, added.node())))
	for _, victim := range c.workers {
		noticed := rises(&replicas[0].unavailable)
		victim.killForGood()
		tr.await("the crash causes a 503", noticed)
		victim.start()
		tr.awaitPlay()
	}

	tr.requireSoundHistory(c.postgres)
}
