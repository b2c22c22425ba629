package bench

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

// BenchmarkBots measures people's moves and bots' answers on a replica without bot games, and then with 50 of level 5.
func BenchmarkBots(b *testing.B) {
	const botGames = 50
	database := pgtest.DurableURL(b)
	s := startServer(b, database)
	token, err := newPlayer(s.dial(b))
	require.NoError(b, err)

	b.Run("Alone", func(b *testing.B) {
		reportPeoplesMoves(b, s)
		reportAnswers(b, s, token)
	})
	b.Run("Beside50", func(b *testing.B) {
		s.each(b, botGames, func(c *conn, _ int) error {
			_, err := post(c, "/v1/games", token, `{"seats":[{"kind":"bot","level":5},{"kind":"bot","level":5}]}`)
			return err
		})
		reportPeoplesMoves(b, s)
		reportAnswers(b, s, token)
		running := queryOne[int](b, database, `
			SELECT count(*) FROM games WHERE status = 'active' AND ply > 1
			AND NOT EXISTS (SELECT FROM seats WHERE game_id = games.id AND bot_level IS NULL)`)
		require.Equal(b, botGames, running, "the bot games did not all run throughout")
	})
}

// reportPeoplesMoves plays 100 moves a second for 10 seconds, and times each from when it was scheduled.
func reportPeoplesMoves(b *testing.B, s server) {
	b.Helper()
	const tables, seconds = 100, 10
	games := make([]*liveGame, tables)
	s.each(b, tables, func(c *conn, i int) error {
		token, err := newPlayer(c)
		if err == nil {
			games[i], err = startGame(c, [2]string{token, token}, i)
		}
		return err
	})
	var (
		moves   latencies
		players errgroup.Group
	)
	start, cpu := time.Now().Add(time.Second/2), s.cpuTime(b)
	for i, g := range games {
		c := s.dial(b)
		players.Go(func() error {
			for second := range seconds {
				due := start.Add(time.Duration(second*tables+i) * time.Second / tables)
				time.Sleep(time.Until(due))
				if err := g.play(c); err != nil {
					return err
				}
				moves.add(time.Since(due))
			}
			return nil
		})
	}
	require.NoError(b, players.Wait())
	moves.report(b, "move")
	b.ReportMetric((s.cpuTime(b)-cpu).Seconds()/time.Since(start).Seconds(), "cores")
	b.ReportMetric(0, "ns/op")
}

func reportAnswers(b *testing.B, s server, token string) {
	b.Helper()
	c := s.dial(b)
	for _, bot := range []struct{ level, samples int }{{2, 50}, {3, 5}, {5, 5}} {
		var answers latencies
		for range bot.samples {
			answers.add(timeAnswer(b, c, token, bot.level))
		}
		answers.report(b, fmt.Sprint("level", bot.level))
	}
}

// timeAnswer times a bot's opening move, from the request that starts its game to the poll that brings the move.
func timeAnswer(b *testing.B, c *conn, token string, level int) time.Duration {
	b.Helper()
	start := time.Now()
	created, err := post(c, "/v1/games", token, fmt.Sprintf(`{"first_seat":0,"seats":[{"kind":"bot","level":%d},{"kind":"me"}]}`, level))
	require.NoError(b, err)
	path := fmt.Sprintf("/v1/games/%s/events?after=%d&wait=50", created.ID, created.Version)
	r, err := c.do(request{method: http.MethodGet, path: path}, http.StatusOK)
	require.NoError(b, err)
	require.Contains(b, string(r.body), `"type":"moved"`)
	return time.Since(start)
}

// BenchmarkTimeouts lets the clocks of 500 games run out together while no request arrives.
func BenchmarkTimeouts(b *testing.B) {
	const games = 500
	database := pgtest.DurableURL(b)
	s := startServer(b, database)
	s.each(b, games, func(c *conn, _ int) error {
		token, err := newPlayer(c)
		if err != nil {
			return err
		}
		g, err := post(c, "/v1/games", token, `{"first_seat":0,"clock":{"turn_seconds":3600},"seats":[{"kind":"me"},{"kind":"me"}]}`)
		// Once both seats have moved, a timeout finishes the game instead of aborting it.
		for _, move := range []string{`{"from":"d5","to":"e5"}`, `{"from":"n10","to":"m10"}`} {
			if err == nil {
				_, err = post(c, "/v1/games/"+g.ID+"/moves", token, move)
			}
		}
		return err
	})

	// The server's own timestamps come before its commits, so the lateness is watched from outside.
	watcher, err := pgx.Connect(b.Context(), database)
	require.NoError(b, err)
	defer watcher.Close(b.Context())
	deadline := time.Now().Add(2 * time.Second)
	_, err = watcher.Exec(b.Context(), `UPDATE games SET due_at = $1, turn_started_at = $1::timestamptz - interval '1 hour'`, deadline)
	require.NoError(b, err)

	var late latencies
	for seen := 0; seen < games; time.Sleep(10 * time.Millisecond) {
		var finished int
		require.NoError(b, watcher.QueryRow(b.Context(), `SELECT count(*) FROM games WHERE status = 'finished'`).Scan(&finished))
		require.Less(b, time.Since(deadline), time.Minute, "only %d games have ended", finished)
		for ; seen < finished; seen++ {
			late.add(time.Since(deadline))
		}
	}
	late.report(b, "late")
	require.Positive(b, late.samples[0], "a game ended early")
	b.ReportMetric(late.samples[games-1].Seconds()*1000, "late-max-ms")
	b.ReportMetric(0, "ns/op")
}

// created is the part of a new game that following it needs.
type created struct {
	ID      string
	Version int
}

// post sends a request that must answer 201.
func post(c *conn, path, token, body string) (g created, err error) {
	r, err := c.do(request{method: http.MethodPost, path: path, token: token, body: body}, http.StatusCreated)
	if err == nil {
		err = json.Unmarshal(r.body, &g)
	}
	return g, err
}

func queryOne[T any](b *testing.B, databaseURL, sql string) (v T) {
	b.Helper()
	db, err := pgx.Connect(b.Context(), databaseURL)
	require.NoError(b, err)
	defer db.Close(b.Context())
	require.NoError(b, db.QueryRow(b.Context(), sql).Scan(&v), sql)
	return v
}
