package engine_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
)

// tangle is the position that made the search for extended chains split most often, of all that
// simulated annealing on that count found. It has 463 moves.
func tangle(t tester) (engine.Rules, engine.Position) {
	t.Helper()
	r := engine.DefaultRules(engine.TwoTriple)
	r.ExtendedJumps, r.TargetLock = true, false
	p := position(t, ".5..5....55.1...0.....5..........15...1...5...01.1..1........"+
		"0..5.....11....5..1....0.50.....0...0.....0...0..........10.")
	require.NoError(t, r.ValidatePosition(p))
	return r, p
}

func TestATangleOfExtendedJumpsHasTheNaiveGeneratorsPaths(t *testing.T) {
	t.Parallel()
	r, p := tangle(t)
	assert.Equal(t, joinPaths(canonical(naivePaths(r, p, 0))), joinPaths(r.LegalPaths(p, 0)))
}

// vectorGames returns the positions of the vectors that have the given kind of jumps, and their number of moves.
func vectorGames(tb testing.TB, extendedJumps bool) (games []engine.Game, moves int) {
	tb.Helper()
	for _, v := range readVectors(tb, "positions") {
		if v.Rules.ExtendedJumps == extendedJumps {
			games = append(games, engine.UncheckedGame(v.rules(), position(tb, v.Position), v.Seat))
			moves += len(strings.Fields(v.Paths))
		}
	}
	return games, moves
}

func countMoves(games []engine.Game, room []engine.Move) int {
	count := 0
	for _, fork := range games {
		count += len(fork.AppendMoves(room))
	}
	return count
}

func TestForkingAGameAndListingItsMovesDoesNotAllocate(t *testing.T) {
	room := make([]engine.Move, 0, 1024)
	for _, extendedJumps := range []bool{false, true} {
		games, want := vectorGames(t, extendedJumps)
		var got int
		assert.Zero(t, testing.AllocsPerRun(5, func() { got = countMoves(games, room) }))
		assert.Equal(t, want, got)
	}
}

func TestAppendMovesKeepsWhatTheSliceHeldAndNeedsNoMoreRoomThanItFills(t *testing.T) {
	games, _ := vectorGames(t, false)
	held := engine.Move{From: engine.NoHole, To: engine.NoHole}
	for _, g := range games {
		want := g.AppendMoves(append(make([]engine.Move, 0, 2048), held))
		require.Equal(t, held, want[0])

		tight := append(make([]engine.Move, 0, len(want)), held)
		var got []engine.Move
		assert.Zero(t, testing.AllocsPerRun(1, func() { got = g.AppendMoves(tight) }))
		assert.Equal(t, want, got)
	}
}

func TestTheTreesOfTheBenchmarksMatchTheVectors(t *testing.T) {
	t.Parallel()
	eachVector(t, "trees", func(t *testing.T, v vector) {
		t.Helper()
		g := engine.UncheckedGame(v.rules(), position(t, v.Position), v.Seat)
		for i, want := range v.Counts[:3] {
			assert.Equal(t, want, g.Walk(i+1, make([]engine.Move, 0, 2048)), "depth %d", i+1)
		}
	})
}

// BenchmarkTrees is this engine's side of the comparison in docs/performance.md.
func BenchmarkTrees(b *testing.B) {
	for _, v := range readVectors(b, "trees") {
		b.Run(v.Name, func(b *testing.B) {
			g := engine.UncheckedGame(v.rules(), position(b, v.Position), v.Seat)
			depth, room := len(v.Counts), make([]engine.Move, 0, 4096)
			benchmarkCount(b, int(v.Counts[depth-1]), func() int { return int(g.Walk(depth, room)) })
		})
	}
}

func BenchmarkAppendMoves(b *testing.B) {
	for _, jumps := range []string{"plain", "extended"} {
		b.Run(jumps, func(b *testing.B) {
			games, want := vectorGames(b, jumps == "extended")
			room := make([]engine.Move, 0, 1024)
			benchmarkCount(b, want, func() int { return countMoves(games, room) })
		})
	}
}

func BenchmarkPerft(b *testing.B) {
	v := readVectors(b, "perft")[0]
	benchmarkCount(b, int(v.Counts[4]), func() int { return int(v.rules().Perft(5)) })
}

func BenchmarkLegalPathsInATangle(b *testing.B) {
	r, p := tangle(b)
	benchmarkCount(b, 463, func() int { return len(r.LegalPaths(p, 0)) })
}

// BenchmarkResumeAndPlay does what a server does for each move, through a whole game.
func BenchmarkResumeAndPlay(b *testing.B) {
	v := readVectors(b, "games")[0]
	var moves []engine.Move
	for action := range strings.FieldsSeq(v.Actions) {
		moves = append(moves, path(action).Move())
	}
	start := newGame(b, v.rules(), v.Rules.Layout.Start(), v.First)
	benchmarkCount(b, len(moves), func() int {
		state := start.State()
		for _, m := range moves {
			g, err := engine.ResumeGame(v.rules(), state)
			if err == nil {
				_, err = g.Play(m)
			}
			if err != nil {
				b.Fatal(err)
			}
			state = g.State()
		}
		return state.Ply
	})
}

// benchmarkCount times a count of moves, and fails if it is ever wrong.
func benchmarkCount(b *testing.B, want int, count func() int) {
	b.Helper()
	b.ReportAllocs()
	for b.Loop() {
		if got := count(); got != want {
			b.Fatalf("counted %d moves, want %d", got, want)
		}
	}
	b.ReportMetric(float64(want)*float64(b.N)/b.Elapsed().Seconds()/1e6, "Mmoves/s")
}
