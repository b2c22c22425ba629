package api_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/server"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// lockTable keeps every statement off a table, and counts those that wait for it.
func lockTable(t *testing.T, db *apitest.Database, table string) (stuck func() int, unlock func()) {
	t.Helper()
	locker, err := pgx.Connect(t.Context(), strings.Replace(db.URL, "pool_max_conns=4", "application_name=locker", 1))
	require.NoError(t, err)
	unlock = func() { _ = locker.Close(t.Context()) }
	t.Cleanup(unlock)
	_, err = locker.Exec(t.Context(), `BEGIN`)
	require.NoError(t, err)
	_, err = locker.Exec(t.Context(), `LOCK TABLE `+table)
	require.NoError(t, err)
	return func() int { return db.Waiters(table) }, unlock
}

func TestReadsThatAreStuckLeaveConnectionsForMovesAndClocks(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t, func(cfg *server.Config) {
		cfg.DatabaseURL = strings.Replace(cfg.DatabaseURL, "pool_max_conns=4", "pool_max_conns=8", 1)
	})
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	game, late := ada.StartGame(seatZeroFirst, bo), afterOneRound(hourATurn, ada, bo)

	var reads sync.WaitGroup
	defer reads.Wait()
	stuck, unlock := lockTable(t, srv.DB, "ratings") // which neither a move nor a clock reads
	defer unlock()
	for range 12 {
		reads.Go(func() { _, _ = ada.Try(http.MethodGet, "/v1/leaderboard", nil) })
	}
	waitUntil(t, "six reads wait in the database", func() bool { return stuck() >= 6 })
	ada.Play(game.ID, 1, "d5", "e5")
	letTimePass(srv.DB, late.ID, 2*time.Hour)
	assert.LessOrEqual(t, stuck(), 6)
	waitUntil(t, "the clock is claimed", func() bool {
		return srv.DB.Count(`games WHERE id = $1 AND (due_at IS NULL OR due_at > now() - interval '1 minute')`, late.ID) == 1
	})
}

func TestOnePlayersInboxPollsMakeOneReadAtATime(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	game := ada.StartGame(seatZeroFirst, bo)

	stuck, unlock := lockTable(t, srv.DB, "seats")
	var polls []func() apitest.Reply
	for range 20 {
		polls = append(polls, getInBackground(t, ada, "/v1/me/inbox"))
	}
	waitUntil(t, "a read waits in the database", func() bool { return stuck() > 0 })
	for range 20 {
		bo.Get("/v1/me").Want(200)
	}
	assert.Equal(t, 1, stuck())
	unlock()
	for _, poll := range polls {
		assert.Equal(t, []client.Game{game}, apitest.JSON[client.Inbox](poll(), 200).YourTurn)
	}
}

// dialSlowly sends the head of a request, through the proxy, for a client at another address.
func dialSlowly(t *testing.T, srv *apitest.Server, format string, args ...any) *bufio.Reader {
	t.Helper()
	conn, err := net.Dial("tcp", strings.TrimPrefix(srv.URL(), "http://"))
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	require.NoError(t, conn.SetDeadline(time.Now().Add(apitest.Timeout)))
	_, err = fmt.Fprintf(conn, format+"Host: test\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n", args...)
	require.NoError(t, err)
	return bufio.NewReader(conn)
}

func behindAProxy(cfg *server.Config) { cfg.API.TrustedProxies = []string{"127.0.0.1"} }

func TestUnfinishedBodiesTakeNobodysPlaceAndTheOldestAreCutOff(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t, behindAProxy)
	ada := srv.Player("Ada")
	var uploads []*bufio.Reader
	for range 24 { // of 1 MiB, which with their overhead is one more than the budget holds
		upload := dialSlowly(t, srv, "POST /v1/imports HTTP/1.1\r\nAuthorization: Bearer %s\r\n"+
			"Content-Length: 1048576\r\nExpect: 100-continue\r\n", ada.Token)
		reply, err := http.ReadResponse(upload, nil)
		require.NoError(t, err)
		require.Equal(t, http.StatusContinue, reply.StatusCode, "the server waits for the body")
		uploads = append(uploads, upload)
	}
	importRecord(ada, "c5-e5").Want(201)

	reply, err := http.ReadResponse(uploads[0], nil)
	require.NoError(t, err)
	assert.Equal(t, http.StatusBadRequest, reply.StatusCode)
}

// smallBuffers makes a reply that is not read block the server at once.
type smallBuffers struct{ net.Listener }

func (l smallBuffers) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err == nil {
		err = conn.(*net.TCPConn).SetWriteBuffer(4096)
	}
	return conn, err
}

func TestUnreadRepliesTakeNobodysPlaceAndTheOldestAreCutOff(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t, behindAProxy, func(cfg *server.Config) { cfg.Listener = smallBuffers{cfg.Listener} })
	ada := srv.Player("Ada")
	text, _ := apitest.RandomRecord(t, engine.Six, 6000)
	game := apitest.JSON[client.Game](importRecord(ada, text), 201)

	var replies []*http.Response
	for range 20 { // of about 2 MB
		reply, err := http.ReadResponse(dialSlowly(t, srv, "GET %s HTTP/1.1\r\n", gamePath(game.ID, "/replay")), nil)
		require.NoError(t, err)
		require.Equal(t, http.StatusOK, reply.StatusCode)
		replies = append(replies, reply)
	}
	ada.Get(gamePath(game.ID, "/positions/6000")).Want(200)

	_, err := io.Copy(io.Discard, replies[0].Body)
	assert.Error(t, err)
	_, err = io.Copy(io.Discard, replies[len(replies)-1].Body)
	assert.NoError(t, err)
}

func TestAPlayerMayImport100000MovesIn24Hours(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	text, _ := apitest.RandomRecord(t, engine.Two, 30)
	earlier := apitest.JSON[client.Game](importRecord(ada, text), 201)
	srv.DB.Exec(`UPDATE participants SET final_ply = 99950, `+apitest.Earlier("$2", "created_at")+` WHERE game_id = $1`, earlier.ID, 23*time.Hour)
	afterOneRound(seatZeroFirst, ada, bo) // which is no import

	importRecord(ada, "c5-e5").Want(201) // which counts as 20
	last := apitest.JSON[client.Game](importRecord(ada, text, "Idempotency-Key", "last"), 201)
	storesNothing(t, srv, func() {
		refusal := importRecord(ada, "c5-e5")
		refusal.Problem(429, "rate_limited")
		wait, err := strconv.Atoi(refusal.Header.Get("Retry-After"))
		require.NoError(t, err)
		assert.InDelta(t, 3600, wait, apitest.Timeout.Seconds())
		assert.Equal(t, last, apitest.JSON[client.Game](importRecord(ada, text, "Idempotency-Key", "last"), 201))
	})
	importRecord(bo, text).Want(201)

	srv.DB.Exec(`UPDATE participants SET `+apitest.Earlier("$2", "created_at")+` WHERE game_id = $1`, earlier.ID, time.Hour)
	importRecord(ada, text).Want(201)
}
