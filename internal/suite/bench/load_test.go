package bench

import (
	"os"
	"os/exec"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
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

// scenario is a kind of load.
type scenario struct {
	name     string
	settings string // further fields for a new game, each after a comma
	webhooks bool
}

var (
	noClock   = scenario{name: "NoClock"}
	scenarios = []scenario{noClock, {name: "Clock", settings: `,"clock":{"turn_seconds":60}`}, {name: "Webhooks", webhooks: true}}
)

// load is 32 clients that play games on one server as fast as it answers.
type load struct {
	scenario

	server   server
	url      string
	receiver *receiver // nil without webhooks
	// clocks read the processor time of each part that has a share in a move. Add to them before the first run.
	clocks map[string]func(*testing.B) time.Duration

	games   atomic.Int64
	moves   atomic.Int64
	latency latencies
	elapsed time.Duration
	cpu     map[string]time.Duration // of each part, while the load ran
}

// newLoad starts a server on a database of this machine.
func newLoad(b *testing.B, databaseURL string, s scenario) *load {
	b.Helper()
	return newLoadOn(b, apitest.Command(b, "serve"), databaseURL, s)
}

func newLoadOn(b *testing.B, serve *exec.Cmd, databaseURL string, s scenario) *load {
	b.Helper()
	l := &load{scenario: s, url: databaseURL, cpu: map[string]time.Duration{}}
	var flags []string
	if s.webhooks {
		l.receiver = startReceiver(b)
		flags = l.receiver.flags()
	}
	l.server = startCommand(b, serve, databaseURL, flags)
	l.clocks = map[string]func(*testing.B) time.Duration{
		"server": l.server.cpuTime, "database": databaseAt(b, databaseURL).cpuTime, "generator": process(os.Getpid()).ownCPUTime,
	}
	return l
}

// run plays for a while. Signing up, creating, joining, resigning and the last webhook are all in the time, but only moves count.
func (l *load) run(b *testing.B, d time.Duration) {
	b.Helper()
	for part, clock := range l.clocks {
		l.cpu[part] -= clock(b)
	}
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
	if l.webhooks {
		l.receiver.await(b, l.games.Load()+l.moves.Load()) // the start of a game gives someone a turn too
	}
	l.elapsed += time.Since(start)
	for part, clock := range l.clocks {
		l.cpu[part] += clock(b)
	}
}

func (l *load) playGame(c *conn, tokens [2]string, seed int, until time.Time) error {
	g, err := startGameWith(c, tokens, seed, l.settings, engine.DefaultRules(engine.Two))
	if err != nil {
		return err
	}
	l.games.Add(1)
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

// report checks that each acknowledged move is stored, so the database must have had none before. Each metric's name has the prefix.
func (l *load) report(b *testing.B, prefix string) {
	b.Helper()
	require.Equal(b, l.moves.Load(), storedMoves(b, l.url), "acknowledged and stored moves")
	l.reportCost(b, prefix)
}

func (l *load) reportCost(b *testing.B, prefix string) {
	b.Helper()
	b.ReportMetric(l.movesPerSecond(), prefix+"moves/s")
	for part, cpu := range l.cpu {
		b.ReportMetric(cpu.Seconds()*1e6/float64(l.moves.Load()), prefix+part+"-µs/move")
	}
	b.ReportMetric(0, "ns/op")
}

// BenchmarkLoad compares the server's moves a second with PostgreSQL's own, on the same database.
func BenchmarkLoad(b *testing.B) {
	for _, s := range scenarios {
		b.Run(s.name, func(b *testing.B) {
			url := pgtest.DurableURL(b)
			base, l := newBaseline(b, url), newLoad(b, url, s)
			var baseRate float64
			for range loadRounds {
				baseRate += base.run(b, loadRound) / loadRounds
				l.run(b, loadRound)
			}
			l.report(b, "")
			_, peak := l.server.residentMB(b)
			b.ReportMetric(baseRate, "baseline-moves/s")
			b.ReportMetric(l.movesPerSecond()/baseRate, "of-baseline")
			b.ReportMetric(peak, "peak-MB")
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

// takeTurns runs two loads for ten short turns each, and each goes first in half of the rounds.
func takeTurns(b *testing.B, run func(which int, d time.Duration)) {
	b.Helper()
	const rounds, turn = 10, 2 * time.Second
	for n := range 2 * rounds {
		run((n+n/2)%2, turn)
	}
}

// BenchmarkStoredGames runs the same load on top of 10,000 and of 100,000 stored games. It also reports what can set
// them apart: the write-ahead log, which grows by a whole page for each that is first touched after a checkpoint, and autovacuum.
func BenchmarkStoredGames(b *testing.B) {
	archives := openArchives(b, 10_000, 100_000)
	loads := [2]*load{newLoad(b, archives[0].url, noClock), newLoad(b, archives[1].url, noClock)}
	const (
		logged   = `SELECT pg_current_wal_insert_lsn() - '0/0'`
		vacuumed = `SELECT sum(autovacuum_count + autoanalyze_count) FROM pg_stat_user_tables WHERE schemaname = current_schema`
	)
	var wal [2]float64
	vacuums := [2]float64{value[float64](b, archives[0], vacuumed), value[float64](b, archives[1], vacuumed)}
	takeTurns(b, func(i int, d time.Duration) {
		before := value[float64](b, archives[i], logged)
		loads[i].run(b, d)
		wal[i] += value[float64](b, archives[i], logged) - before
	})
	for i, name := range []string{"10k-", "100k-"} {
		loads[i].reportCost(b, name)
		b.ReportMetric(wal[i]/float64(loads[i].moves.Load()), name+"wal-B/move")
		b.ReportMetric(value[float64](b, archives[i], vacuumed)-vacuums[i], name+"autovacuums")
	}
	b.ReportMetric(loads[1].movesPerSecond()/loads[0].movesPerSecond(), "100k/10k")
}

// BenchmarkLongGames times moves from ply 10 and from ply 1,000 on, one at a time. Each goes to the replica that did
// not store the move before it, so that it has to read the game from the database.
func BenchmarkLongGames(b *testing.B) {
	const gamesOfEach, timedMoves = 32, 20
	url := pgtest.DurableURL(b)
	replicas := [2]server{startServer(b, url), startServer(b, url)}
	rules := engine.DefaultRules(engine.Two)
	rules.TurnLimit = 1000

	games := make([]*liveGame, 2*gamesOfEach) // short and long by turns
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
