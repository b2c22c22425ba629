package engine_test

import (
	"bytes"
	"flag"
	"log"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/sternhalma/sternhalma/engine"
)

// TestMain fixes the seed. Pass -rapid.seed and -rapid.checks to explore further.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
}

func drawRules(t *rapid.T) engine.Rules {
	r := engine.DefaultRules(rapid.SampledFrom(engine.Layouts()).Draw(t, "layout"))
	if r.Layout == engine.Two && rapid.Bool().Draw(t, "diamond") {
		r.Board = engine.Diamond
	}
	r.ExtendedJumps = rapid.Bool().Draw(t, "extended jumps")
	r.TargetLock = rapid.Bool().Draw(t, "target lock")
	return r
}

// drawRandom stands in for rapid's own draws where their taste for small values would bunch the marbles.
func drawRandom(t *rapid.T) *rand.Rand {
	return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// drawScene scatters the marbles of the start, a little or a lot.
func drawScene(t *rapid.T) (engine.Rules, engine.Position, engine.Seat) {
	r, random := drawRules(t), drawRandom(t)
	text, holes := []byte(r.Layout.Start().String()), r.Board.Holes()
	for range pick(random, []int{40, 100, 400}) {
		a, b := pick(random, holes), pick(random, holes)
		text[a], text[b] = text[b], text[a]
	}
	return r, position(t, string(text)), engine.Seat(random.IntN(r.Layout.Seats()))
}

func movesOf(paths []engine.Path) []engine.Move {
	var moves []engine.Move
	for _, p := range paths {
		moves = append(moves, p.Move())
	}
	return moves
}

func TestMovesAndCanonicalPathsAreThoseOfTheNaiveGenerator(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		r, p, seat := drawScene(t)
		want := canonical(naivePaths(r, p, seat))
		require.Equal(t, joinPaths(want), joinPaths(r.LegalPaths(p, seat)))

		g := engine.UncheckedGame(r, p, seat)
		moves := g.AppendMoves(nil)
		slices.SortFunc(moves, compareMoves)
		require.Equal(t, movesOf(want), moves)
	})
}

func TestPlayAcceptsExactlyTheLegalMovesOfAMarble(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		r, p, seat := drawScene(t)
		legal := map[engine.Move]engine.Path{}
		paths := r.LegalPaths(p, seat)
		for _, path := range paths {
			legal[path.Move()] = path
		}
		from := pick(drawRandom(t), paths)[0]
		for _, to := range engine.Star.Holes() {
			g, m := engine.UncheckedGame(r, p, seat), engine.Move{From: from, To: to}
			path, err := g.Play(m)
			require.Equal(t, legal[m], path)
			require.Equal(t, path == nil, err != nil)
			require.Equal(t, path == nil, g == engine.UncheckedGame(r, p, seat))
		}
	})
}

func TestPlayPathAcceptsExactlyThePathsOfTheNaiveGenerator(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		r, p, seat := drawScene(t)
		paths, random := naivePaths(r, p, seat), drawRandom(t)
		for range 4 {
			// Every way of going on from part of a legal path is legal or a near miss.
			stem := pick(random, paths)
			stem = stem[:1+random.IntN(len(stem))]
			var want, got []engine.Hole
			for _, path := range paths {
				if slices.Equal(path[:len(path)-1], stem) {
					want = append(want, path.Move().To)
				}
			}
			for _, to := range engine.Star.Holes() {
				g := engine.UncheckedGame(r, p, seat)
				if g.PlayPath(append(slices.Clone(stem), to)) == nil {
					got = append(got, to)
				}
			}
			require.ElementsMatch(t, want, got, "after %s", stem)
		}
	})
}

// symmetry is a reflection in the vertical axis, or none, and then sixths of a turn clockwise.
type symmetry struct {
	reflect bool
	turns   int
}

func (s symmetry) hole(h engine.Hole) engine.Hole {
	a := axialOf(h)
	if s.reflect {
		a.q = -a.q - a.r
	}
	for range s.turns {
		a = axial{-a.r, a.q + a.r}
	}
	return holeAt[a]
}

func (s symmetry) corner(c engine.Corner) engine.Corner {
	image, _ := s.hole(c.Tip()).Triangle()
	return image
}

func TestMovesAndDistancesFollowTheSymmetriesOfTheStar(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		r, p, seat := drawScene(t)
		// In Six, each set has the seat of its own number.
		set := r.Layout.Sets(seat)[0]
		r.Layout, r.Board = engine.Six, engine.Star
		moves := movesOf(r.LegalPaths(p, engine.Seat(set)))

		for i := range 12 {
			s := symmetry{reflect: i >= 6, turns: i % 6}
			text := bytes.Repeat([]byte{'.'}, 121)
			for _, h := range engine.Star.Holes() {
				if c, ok := p.At(h); ok {
					text[s.hole(h)] = '0' + byte(s.corner(c))
				}
			}
			image, imageSeat := position(t, string(text)), engine.Seat(s.corner(set))
			var want []engine.Move
			for _, m := range moves {
				want = append(want, engine.Move{From: s.hole(m.From), To: s.hole(m.To)})
			}
			g := engine.UncheckedGame(r, image, imageSeat)
			got := g.AppendMoves(nil)
			slices.SortFunc(want, compareMoves)
			slices.SortFunc(got, compareMoves)
			require.Equal(t, want, got, "%+v", s)
			require.Equal(t, r.Distance(p, engine.Seat(set)), r.Distance(image, imageSeat), "%+v", s)
		}
	})
}

func TestRandomGamesEndWithEverySideRankedAndResumeAtEveryPly(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		r, p, first := drawScene(t)
		r.AntiSpoiling = rapid.Bool().Draw(t, "anti-spoiling")
		r.PlayOn = rapid.Bool().Draw(t, "play on")
		r.StallLimit = rapid.SampledFrom([]int{0, 3, 6}).Draw(t, "stall limit")
		r.TurnLimit = rapid.IntRange(1, 15).Draw(t, "turn limit")
		if _, err := engine.NewGame(r, p, first); err != nil {
			r.AntiSpoiling = false // a light scatter can leave a target full of rivals, and so a seat home
		}
		g, random, seats := newGame(t, r, p, first), drawRandom(t), r.Layout.Seats()

		for !g.Over() {
			seat := engine.Seat(random.IntN(seats))
			if s := g.State().Seats[seat]; random.IntN(20) == 0 && s.Out == "" && !s.Home {
				require.NoError(t, g.Leave(seat, engine.Timeout))
			} else {
				_, err := g.Play(pick(random, g.AppendMoves(nil)))
				require.NoError(t, err)
			}
			require.LessOrEqual(t, g.State().Ply, seats*r.TurnLimit)
			resumed, err := engine.ResumeGame(r, g.State())
			require.NoError(t, err)
			require.Equal(t, g.State(), resumed.State())
		}

		require.Empty(t, g.AppendMoves(nil))
		final := ranks(&g)
		for seat, rank := range final {
			ahead := map[int]bool{}
			for other := range final {
				if final[other] < rank {
					ahead[r.Layout.Side(engine.Seat(other))] = true
				}
			}
			require.Equal(t, len(ahead)+1, rank, "seat %d of %v", seat, final)
		}
	})
}
