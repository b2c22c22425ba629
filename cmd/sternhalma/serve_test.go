package main

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/internal/testkit/oidctest"
	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

func TestATakenPortIsReportedBeforeADatabaseIsMade(t *testing.T) {
	t.Parallel()
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer taken.Close()
	dir := pgtest.DataDir(t)

	line := sternhalma(t, "serve", "--addr", taken.Addr().String(), "--data-dir", dir).complaint(t)
	assert.Contains(t, line, taken.Addr().String())
	assert.Contains(t, line, "--addr")
	assert.NoDirExists(t, dir+"/postgres")
}

func TestABadSettingStopsServeBeforeADatabaseIsMade(t *testing.T) {
	t.Parallel()
	dir := pgtest.DataDir(t)
	for flag, want := range map[string]string{
		"--admin-key=a-short-secret":   "32 or more",
		"--smtp-url=a-short-secret":    "--smtp-url must",
		"--apple-key=a-short-secret":   "--apple-key must",
		"--fcm-key=a-short-secret":     "--fcm-key",
		"--apns-topic=com.example.app": "--apple-key must",
		"--cors-origins=app.example":   "not an origin",
		"--trusted-proxies=everyone":   "--trusted-proxies",
		"--oidc=http://id.example=app": "must use https",
		"--oidc=https://id.example":    "ISSUER=CLIENT_ID",
	} {
		line := sternhalma(t, "serve", "--addr", "127.0.0.1:0", "--data-dir", dir, flag).complaint(t)
		assert.Contains(t, line, want)
		assert.NotContains(t, line, "a-short-secret")
	}
	assert.NoDirExists(t, dir+"/postgres")
}

func TestServeStartsWhileItsIssuerIsDownAndTakesItsTokensLater(t *testing.T) {
	t.Parallel()
	issuer := oidctest.Start(t)
	issuer.SetDown(true)
	srv := apitest.MigratedDatabase(t).Spawn("--oidc", issuer.Spec(), "--oidc", issuer.URL+"=web", "--admin-key", apitest.AdminKey)
	signInWith := func(audience string) apitest.Reply {
		return srv.Anonymous().Post("/v1/tokens/oidc", map[string]string{"id_token": issuer.Token("1", map[string]any{"aud": audience})})
	}
	signInWith("web").Problem(http.StatusServiceUnavailable, "unavailable")
	issuer.SetDown(false)
	signInWith("web").Want(http.StatusCreated)
	signInWith(oidctest.ClientID).Want(http.StatusCreated)
	srv.Admin().Get("/v1/admin/log").Want(http.StatusOK)
}

func TestSIGTERMReleasesAWaitingPollAndLetsAMoveFinish(t *testing.T) {
	t.Parallel()
	db := apitest.MigratedDatabase(t)
	srv := db.Spawn()
	ada := srv.Player("Ada")
	quiet, played := ada.StartGame(passAndPlay), ada.StartGame(passAndPlay)
	var (
		poll             apitest.Reply
		move             *http.Response
		pollErr, moveErr error
		pending          sync.WaitGroup
	)
	defer pending.Wait()

	letGo := holdRequest(t, db, "seats", "ACCESS EXCLUSIVE", &pending, func() {
		poll, pollErr = ada.Try(http.MethodGet, "/v1/games/"+quiet.ID+"/events?after=2&wait=60", nil)
	})
	letGo()
	idle := idleConnection(t, srv)
	// Background work can wait for this lock too, so the server must also say that it has the move.
	var received atomic.Bool
	traced := httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{Got100Continue: func() { received.Store(true) }})
	letGo = holdRequest(t, db, "games", "SHARE", &pending, func() {
		move, moveErr = ada.Open(traced, http.MethodPost, "/v1/games/"+played.ID+"/moves", `{"from": "c5", "to": "e5"}`, "Expect", "100-continue")
	})
	require.Eventually(t, received.Load, apitest.Timeout, 5*time.Millisecond)
	pending.Go(srv.Stop) // which also demands exit code 0
	_, err := idle.ReadByte()
	require.ErrorIs(t, err, io.EOF, "a shutdown begins by closing idle connections")
	letGo()
	pending.Wait()

	// A poll that was not released would be cut off without a reply, long before its 60 seconds.
	require.NoError(t, pollErr)
	assert.Empty(t, apitest.JSON[client.EventPage](poll, http.StatusOK).Events)
	ada.Read(move, moveErr).Want(http.StatusCreated)
	assert.Equal(t, 1, db.Count("moves"))
}

// holdRequest locks a table, sends a request, and returns once the server is handling it, stuck on that lock until letGo.
func holdRequest(t *testing.T, db *apitest.Database, table, mode string, pending *sync.WaitGroup, send func()) (letGo func()) {
	t.Helper()
	tx, err := db.Pool.Begin(t.Context())
	require.NoError(t, err)
	t.Cleanup(func() { _ = tx.Rollback(t.Context()) })
	_, err = tx.Exec(t.Context(), "LOCK TABLE "+table+" IN "+mode+" MODE")
	require.NoError(t, err)

	pending.Go(send)
	require.Eventually(t, func() bool {
		return db.Waiters(table) > 0
	}, apitest.Timeout, 5*time.Millisecond)
	return func() { require.NoError(t, tx.Rollback(t.Context())) }
}

// idleConnection returns a connection that has carried one request, and is kept alive.
func idleConnection(t *testing.T, srv *apitest.Server) *bufio.Reader {
	t.Helper()
	conn, err := net.Dial("tcp", strings.TrimPrefix(srv.URL(), "http://"))
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	require.NoError(t, conn.SetDeadline(time.Now().Add(apitest.Timeout)))
	_, err = io.WriteString(conn, "GET /healthz HTTP/1.1\r\nHost: sternhalma\r\n\r\n")
	require.NoError(t, err)

	reader := bufio.NewReader(conn)
	reply, err := http.ReadResponse(reader, nil)
	require.NoError(t, err)
	_, err = io.Copy(io.Discard, reply.Body)
	require.NoError(t, err)
	return reader
}
