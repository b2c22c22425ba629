package bench

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

// Things to compare take turns, so that a noisy spell hits them alike.
const (
	loadClients = 32
	loadRounds  = 3
	loadRound   = 5 * time.Second
	// movesPerGame is about the length of a game between people. Then a client starts another.
	movesPerGame = 100
)

// load is 32 clients that play games on one server as fast as it answers.
type load struct {
	server   server
	settings string
	moves    atomic.Int64
	latency  latencies
	elapsed  time.Duration
}

// run plays for a while. Signing up, creating, joining and resigning are all in the time, but only moves count.
func (l *load) run(b *testing.B, d time.Duration) {
	b.Helper()
	start := time.Now()
	l.server.each(b, loadClients, func(c *conn, client int) error {
		var tokens [2]string
		for i := range tokens {
			var err error
			if tokens[i], err = newPlayer(c); err != nil {
				return err
			}
		}
		for seed := client; time.Since(start) < d; seed += loadClients {
			if err := l.playGame(c, tokens, seed, start.Add(d)); err != nil {
				return err
			}
		}
		return nil
	})
	l.elapsed += time.Since(start)
}

func (l *load) playGame(c *conn, tokens [2]string, seed int, until time.Time) error {
	g, err := startGameWith(c, tokens, seed, l.settings, engine.DefaultRules(engine.Two))
	if err != nil {
		return err
	}
	for sent := time.Now(); g.board.State().Ply < movesPerGame && sent.Before(until); sent = time.Now() {
		if err := g.play(c); err != nil {
			return err
		}
		l.latency.add(time.Since(sent))
		l.moves.Add(1)
	}
	return g.resign(c)
}

func (l *load) movesPerSecond() float64 { return float64(l.moves.Load()) / l.elapsed.Seconds() }

// BenchmarkLoad compares the server's moves a second with PostgreSQL's own, on the same database.
func BenchmarkLoad(b *testing.B) {
	for _, scenario := range []struct{ name, settings string }{
		{"NoClock", ""},
		{"Clock", `,"clock":{"turn_seconds":60}`},
	} {
		b.Run(scenario.name, func(b *testing.B) {
			url := pgtest.DurableURL(b)
			base, l := newBaseline(b, url), load{server: startServer(b, url), settings: scenario.settings}
			var baseRate float64
			for range loadRounds {
				baseRate += base.run(b, loadRound) / loadRounds
				l.run(b, loadRound)
			}
			require.Equal(b, l.moves.Load(), storedMoves(b, url), "acknowledged and stored moves")

			_, peak := l.server.residentMB(b)
			b.ReportMetric(baseRate, "baseline-moves/s")
			b.ReportMetric(l.movesPerSecond(), "moves/s")
			b.ReportMetric(l.movesPerSecond()/baseRate, "of-baseline")
			b.ReportMetric(peak, "peak-MB")
			b.ReportMetric(l.server.cpuTime(b).Seconds()*1e6/float64(l.moves.Load()), "server-cpu-µs/move")
			l.latency.report(b, "move")
		})
	}
}

func storedMoves(b *testing.B, databaseURL string) (n int64) {
	b.Helper()
	conn, err := pgx.Connect(b.Context(), databaseURL)
	require.NoError(b, err)
	defer conn.Close(b.Context())
	require.NoError(b, conn.QueryRow(b.Context(), `SELECT count(*) FROM moves`).Scan(&n))
	return n
}

// BenchmarkStoredGames runs the same load on a new database, and on top of 10,000 and of 100,000 stored games.
func BenchmarkStoredGames(b *testing.B) {
	archives := openArchives(b, 10_000, 100_000)
	small, large := load{server: startServer(b, archives[0].url)}, load{server: startServer(b, archives[1].url)}
	fresh := load{server: startServer(b, pgtest.DurableURL(b))}
	for range loadRounds {
		fresh.run(b, loadRound)
		small.run(b, loadRound)
		large.run(b, loadRound)
	}
	b.ReportMetric(fresh.movesPerSecond(), "new-moves/s")
	b.ReportMetric(small.movesPerSecond(), "10k-moves/s")
	b.ReportMetric(large.movesPerSecond(), "100k-moves/s")
	b.ReportMetric(large.movesPerSecond()/small.movesPerSecond(), "100k/10k")
}

// BenchmarkLongGames times moves from ply 10 and from ply 1,000 on, one at a time. Each goes to the replica that did
// not store the move before it, so that it has to read the game from the database.
func BenchmarkLongGames(b *testing.B) {
	const gamesOfEach, timedMoves = 32, 20
	url := pgtest.DurableURL(b)
	replicas := [2]server{startServer(b, url), startServer(b, url)}
	rules := engine.DefaultRules(engine.Two)
	rules.TurnLimit = 1000

	games := make([]*game, 2*gamesOfEach) // short and long by turns
	replicas[0].each(b, len(games), func(c *conn, i int) error {
		token, err := newPlayer(c)
		if err != nil {
			return err
		}
		games[i], err = startGameWith(c, [2]string{token, token}, i, `,"rules":{"turn_limit":1000}`, rules)
		for err == nil && games[i].board.State().Ply < []int{9, 999}[i%2] {
			err = games[i].play(c)
		}
		return err
	})

	conns := [2]*conn{replicas[1].dial(b), replicas[0].dial(b)}
	var latency [2]latencies
	for round := range timedMoves {
		for i, g := range games {
			sent := time.Now()
			require.NoError(b, g.play(conns[round%2]))
			latency[i%2].add(time.Since(sent))
		}
	}
	latency[0].report(b, "ply-10")
	latency[1].report(b, "ply-1000")
}
