package bench

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

const (
	bystanderTime  = 10 * time.Second
	bystanderPause = 25 * time.Millisecond // which keeps each of their two tokens within its rate
)

// An abuse prepares what it needs, and returns the work of each of its connections, which is repeated until the end.
type abuse func(b *testing.B, s server) []func(context.Context)

// BenchmarkBystander plays a game, at one address, beside each abuse at others. Any refusal of the bystander fails it.
func BenchmarkBystander(b *testing.B) {
	for _, scenario := range []struct {
		name  string
		abuse abuse
	}{
		{"Alone", func(*testing.B, server) []func(context.Context) { return nil }},
		{"InboxPolls", inboxPolls},
		{"UnfinishedBodies", unfinishedBodies("/v1/players", 64<<10, 500)},
		{"UnfinishedImports", unfinishedBodies("/v1/imports", 1<<20, 4)},
		{"UnreadReplays", longGameReads("/replay", false)},
		{"LatePositions", longGameReads("/positions/6000", true)},
		{"Animations", longGameReads("/replay.gif", true)},
		{"StaleMoves", staleMoves},
		{"LongImports", longImports},
		{"WorstRequests", worstRequests},
		{"HundredLongArrays", hundredLongArrays},
	} {
		b.Run(scenario.name, func(b *testing.B) {
			s := startCappedServer(b, pgtest.DurableURL(b))
			before, _ := s.residentMB(b)
			ctx, stop := context.WithTimeout(b.Context(), apitest.Timeout)
			var abusers sync.WaitGroup
			defer abusers.Wait()
			defer stop()
			for _, work := range scenario.abuse(b, s) {
				abusers.Go(func() {
					for ctx.Err() == nil {
						work(ctx)
					}
				})
			}
			standBy(b, s)
			_, peak := s.residentMB(b)
			b.ReportMetric(peak-before, "grown-MB")
		})
	}
	b.Run("PuzzleSearch", func(b *testing.B) {
		database := pgtest.DurableURL(b)
		s := startCappedServer(b, database)
		puzzles := func() int { return queryOne[int](b, database, `SELECT count(*) FROM puzzles`) }
		require.Eventually(b, func() bool { return puzzles() > 0 }, apitest.Timeout, 100*time.Millisecond)
		before := puzzles()
		standBy(b, s)
		require.Greater(b, puzzles(), before, "the search did not go on meanwhile")
	})
}

// startCappedServer runs a replica with its default limits, which dies if it asks for more than 384 MiB of memory.
func startCappedServer(b *testing.B, databaseURL string) server {
	b.Helper()
	cmd := apitest.Command(b, "serve")
	cmd.Args = append([]string{"sh", "-c", `ulimit -d 393216 && exec "$0" "$@"`}, cmd.Args...)
	cmd.Path = "/bin/sh"
	return startCommand(b, cmd, databaseURL, []string{"--rate-limits", "on"})
}

// standBy moves in a game with a clock. Every half second it also reads its inbox and a replay, and imports a game.
func standBy(b *testing.B, s server) {
	b.Helper()
	c, rules := s.dial(b), engine.DefaultRules(engine.Two)
	rules.TurnLimit = 1000
	tokens := [2]string{signUp(b, c), signUp(b, c)}
	g, err := startGameWith(c, tokens, 0, `,"rules":{"turn_limit":1000},"clock":{"turn_seconds":5}`, rules)
	require.NoError(b, err)

	var moves, others latencies
	for start := time.Now(); time.Since(start) < bystanderTime; time.Sleep(bystanderPause) {
		sent := time.Now()
		require.NoError(b, g.play(c))
		moves.add(time.Since(sent))
		if g.board.State().Ply%20 != 0 {
			continue
		}
		for r, status := range map[request]int{
			{method: http.MethodGet, path: "/v1/me/inbox", token: tokens[0]}:                http.StatusOK,
			{method: http.MethodGet, path: "/v1/games/" + g.id + "/replay"}:                 http.StatusOK,
			{method: http.MethodPost, path: "/v1/imports", token: tokens[0], body: "c5-e5"}: http.StatusCreated,
		} {
			sent = time.Now()
			_, err = c.do(r, status)
			require.NoError(b, err, r.path)
			others.add(time.Since(sent))
		}
	}
	moves.report(b, "move")
	others.report(b, "other")
}

func signUp(b *testing.B, c *conn) string {
	b.Helper()
	token, err := newPlayer(c)
	require.NoError(b, err)
	return token
}

// abuser connects from one of four other loopback addresses. Its buffer and packets are as small as on a real network,
// so an unread reply stays with the server. The connection ends with the context.
func (s server) abuser(ctx context.Context, n int) (*conn, error) {
	dialer := net.Dialer{
		LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, byte(2+n%4))},
		Control: func(_, _ string, socket syscall.RawConn) error {
			return socket.Control(func(fd uintptr) {
				_ = syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_RCVBUF, 4096)
				_ = syscall.SetsockoptInt(int(fd), syscall.IPPROTO_TCP, syscall.TCP_MAXSEG, 1400)
			})
		},
	}
	socket, err := dialer.DialContext(ctx, "tcp", s.addr)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = socket.Close() })
	return &conn{Conn: socket, in: bufio.NewReader(socket)}, nil
}

// again returns work that connects, and then takes a step every so often until one fails. An abuser ignores refusals.
func (s server) again(n int, every time.Duration, step func(context.Context, *conn) error) func(context.Context) {
	return func(ctx context.Context) {
		c, err := s.abuser(ctx, n)
		if err != nil {
			time.Sleep(every)
			return
		}
		defer c.Close()
		for err == nil {
			err = step(ctx, c)
			select {
			case <-time.After(every):
			case <-ctx.Done():
				return
			}
		}
	}
}

// inboxPolls is a guest with 200 games, who holds 450 polls that no inbox answers, and keeps waking them with moves.
func inboxPolls(b *testing.B, s server) (work []func(context.Context)) {
	b.Helper()
	c, err := s.abuser(b.Context(), 0)
	require.NoError(b, err)
	token, games := signUp(b, c), make([]*liveGame, 200)
	for i := range games {
		games[i], err = startGame(c, [2]string{token, token}, i)
		require.NoError(b, err)
	}
	time.Sleep(4 * time.Second) // the token earns those requests back

	poll := request{method: http.MethodGet, path: "/v1/me/inbox?wait=60", token: token, etag: "*"}
	for range 450 {
		work = append(work, s.again(0, time.Second, func(_ context.Context, c *conn) error {
			_, err := c.do(poll, http.StatusNotModified)
			return err
		}))
	}
	turn := 0
	return append(work, s.again(0, 25*time.Millisecond, func(_ context.Context, c *conn) error {
		turn++
		return games[turn%len(games)].play(c)
	}))
}

// unfinishedBodies is four addresses that send all but the last byte of each body, and start again when they are cut off.
func unfinishedBodies(path string, size, perAddress int) abuse {
	return func(b *testing.B, s server) (work []func(context.Context)) {
		b.Helper()
		text := fmt.Appendf(nil, "POST %s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s",
			path, signUp(b, s.dial(b)), size, strings.Repeat(" ", size-1))
		for n := range 4 * perAddress {
			work = append(work, s.again(n, 2*time.Second, func(_ context.Context, c *conn) error {
				if _, err := c.Write(text); err != nil {
					return err
				}
				_, err := c.receive(http.StatusCreated)
				return err
			}))
		}
		return work
	}
}

// longGameReads is 150 connections that ask for something of a 6,000-move game, and read it or never do.
func longGameReads(path string, reads bool) abuse {
	return func(b *testing.B, s server) (work []func(context.Context)) {
		b.Helper()
		game := importLongest(b, s.dial(b))
		for range 150 {
			work = append(work, s.again(0, 500*time.Millisecond, func(ctx context.Context, c *conn) error {
				if err := c.send(request{method: http.MethodGet, path: game + path}); err != nil {
					return err
				}
				if !reads {
					<-ctx.Done()
				}
				_, err := c.receive(http.StatusOK)
				return err
			}))
		}
		return work
	}
}

// staleMoves is one address that sends its whole allowance of moves in bursts, each for a ply that another move has taken.
func staleMoves(b *testing.B, s server) (work []func(context.Context)) {
	b.Helper()
	c := s.dial(b)
	for seed := range 10 {
		token := signUp(b, c)
		g, err := startGame(c, [2]string{token, token}, seed)
		require.NoError(b, err)
		require.NoError(b, g.play(c))
		r := request{method: http.MethodPost, path: "/v1/games/" + g.id + "/moves", token: token, body: `{"from":"a5","to":"q13","ply":1}`}
		for range 45 {
			work = append(work, s.again(0, time.Second, func(_ context.Context, c *conn) error {
				_, err := c.do(r, http.StatusConflict)
				return err
			}))
		}
	}
	return work
}

// longImports is four addresses that each import 6,000-move games over four connections.
func longImports(b *testing.B, s server) (work []func(context.Context)) {
	b.Helper()
	text, _ := apitest.RandomRecord(b, engine.Six, 6000)
	for n := range 16 {
		r := request{method: http.MethodPost, path: "/v1/imports", token: signUp(b, s.dial(b)), body: text}
		work = append(work, s.again(n, 100*time.Millisecond, func(_ context.Context, c *conn) error {
			_, err := c.do(r, http.StatusCreated)
			return err
		}))
	}
	return work
}

// worstRequests is 100 guests at four addresses, who between them send the worst requests for every operation in the spec.
func worstRequests(b *testing.B, s server) (work []func(context.Context)) {
	b.Helper()
	var worst []apitest.WorstRequest
	for _, route := range apitest.Routes() {
		if route.OperationID != "deleteMe" { // which ignores its query, and would end a guest's part
			worst = append(worst, route.WorstRequests()...)
		}
	}
	var sent atomic.Int64
	for n := range 100 {
		c, err := s.abuser(b.Context(), n)
		require.NoError(b, err)
		token := signUp(b, c)
		work = append(work, s.again(n, 200*time.Millisecond, func(_ context.Context, c *conn) error {
			r := worst[int(sent.Add(1))%len(worst)]
			reply, err := c.do(request{method: r.Method, path: r.Path, token: token, body: r.Body}, http.StatusUnprocessableEntity)
			if reply.status != 0 {
				return nil
			}
			return err
		}))
	}
	b.Cleanup(func() { require.Greater(b, int(sent.Load()), len(worst), "some were never sent") })
	return work
}

// hundredLongArrays is one guest who sends 100 bodies at once, each an array of 32,000 items, as often as their rate allows.
func hundredLongArrays(b *testing.B, s server) (work []func(context.Context)) {
	b.Helper()
	r := request{method: http.MethodPost, path: "/v1/games", token: signUp(b, s.dial(b)), body: `{"colors":[` + strings.Repeat("0,", 32_000) + `0]}`}
	for range 100 {
		work = append(work, s.again(0, 4*time.Second, func(_ context.Context, c *conn) error {
			_, err := c.do(r, http.StatusUnprocessableEntity)
			return err
		}))
	}
	return work
}
