//go:build unix && long

package chaos

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/platform/localpg"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestAStandbyCanBeVerifiedButNotServedFromOrMigrated(t *testing.T) {
	t.Parallel()
	db := newPair(t, localpg.Config{Volatile: true}, asynchronous)
	routes, url := db.behindProxies(1)
	srv := apitest.Spawn(t, "--database-url", url)
	// This comes first, as a listener's last statement is a ping once it has heard nothing for 5 seconds.
	await(t, "the primary has a listener, though it is listed last", func() bool {
		return db.primary().count(`pg_stat_activity WHERE query = 'LISTEN sternhalma'`) == 1
	})
	requireOneGame(t, srv, srv)

	standby := db.standby().URL()
	await(t, "the standby has the game", func() bool {
		report, _ := run(t, "verify", "--database-url", standby)
		return strings.Contains(report, "Games checked: 1. Differing from their history: 0.")
	})
	for _, command := range [][]string{{"serve", "--addr", "127.0.0.1:0"}, {"migrate"}} {
		report, err := run(t, append(command, "--database-url", standby)...)
		assert.Error(t, err)
		assert.Contains(t, report, "the database is read-only")
	}

	routes[1].stall()
	defer routes[1].resume()
	requireOneGame(t, srv, apitest.Spawn(t, "--database-url", url+"&connect_timeout=600"))
}

func TestAServerIsNotReadyWhileItsDatabaseIsReadOnly(t *testing.T) {
	t.Parallel()
	for name, setting := range map[string]string{"by default": "", "though any session will do": "&target_session_attrs=any"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			pg := newPostgres(t, localpg.Config{Volatile: true})
			testReadOnly(t, pg, pg.URL()+setting)
		})
	}
}

func testReadOnly(t *testing.T, pg *postgres, url string) {
	t.Helper()
	srv := apitest.Spawn(t, "--database-url", url)
	pg.set("default_transaction_read_only", "on")
	await(t, "the server is not ready", func() bool { return !isReady(srv) })
	srv.Anonymous().Post("/v1/players", `{"name": "Ada"}`).Problem(http.StatusServiceUnavailable, "unavailable")
	srv.Anonymous().Get("/readyz").Problem(http.StatusServiceUnavailable, "unavailable")

	pg.set("default_transaction_read_only", "off")
	await(t, "the server is ready", func() bool { return isReady(srv) })
	awaitWrites(t, time.Now(), srv)
}

// unconfirmed has a request's commit stop waiting for the standby, as the server's own time limit would.
// PostgreSQL then shows the commit to everyone, and calls it a success.
func unconfirmed(db *pair, send func() apitest.Reply) apitest.Reply {
	replied := make(chan apitest.Reply, 1)
	go func() { replied <- send() }()
	await(db.t, "the request is answered", func() bool {
		query(db.primary(), pgx.RowTo[bool], `SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'`)
		return len(replied) > 0
	})
	return <-replied
}

func TestAWriteThatTheSynchronousStandbyLacksIsNeverAcknowledged(t *testing.T) {
	t.Parallel()
	db := newPair(t, localpg.Config{Volatile: true}, synchronous)
	_, url := db.behindProxies(0)
	srv := apitest.Spawn(t, "--database-url", url)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	game, waiting := ada.StartGame(`{"first_seat": 0}`, bo).ID, ada.CreateGame(`{}`).ID
	move := client.NewMove{Ply: new(1), Path: &ada.LegalMoves(game).Moves[0].Path}
	writes := []struct {
		stored string
		send   func() apitest.Reply
		status int
	}{
		{`moves`, func() apitest.Reply { return ada.Post("/v1/games/"+game+"/moves", move) }, http.StatusCreated},
		{`games WHERE status = 'active' AND id = '` + waiting + `'`, func() apitest.Reply { return bo.Post("/v1/games/"+waiting+"/join", `{}`) }, http.StatusOK},
		{`games WHERE visibility = 'unlisted'`, func() apitest.Reply {
			return ada.Post("/v1/games", `{"visibility": "unlisted"}`, "Idempotency-Key", "once")
		}, http.StatusCreated},
	}

	db.cutReplication()
	for _, w := range writes {
		await(t, "the primary shows a row of "+w.stored, func() bool {
			unconfirmed(db, w.send).Problem(http.StatusServiceUnavailable, "unavailable")
			return db.primary().count(w.stored) == 1
		})
		for range 5 {
			unconfirmed(db, w.send).Problem(http.StatusServiceUnavailable, "unavailable")
		}
	}
	await(t, "the server is not ready", func() bool {
		return unconfirmed(db, func() apitest.Reply { return ada.Get("/readyz") }).Status == http.StatusServiceUnavailable
	})

	db.crashPrimary()
	db.promote()
	for _, w := range writes {
		require.Zero(t, db.primary().count(w.stored), "the failover should have lost it")
		var reply apitest.Reply
		await(t, "the write is answered", func() bool {
			reply = w.send()
			return reply.Status != http.StatusServiceUnavailable
		})
		reply.Want(w.status)
		assert.Equal(t, 1, db.primary().count(w.stored))
	}
}
