package puzzle

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
)

func unlimited() bool { return true }

// breadthFirst returns the length of the shortest way home, or 0 if it is over limit. It tries every move, and knows no bound.
func breadthFirst(start engine.Game, limit int) int {
	seat, layer, seen := start.Turn(), []engine.Game{start}, map[engine.Position]bool{}
	for length := 1; length <= limit; length++ {
		var next []engine.Game
		for _, g := range layer {
			for _, m := range g.AppendMoves(nil) {
				after := g
				after.PlayUnchecked(m)
				if after.State().Seats[seat].Home {
					return length
				}
				if length < limit && !seen[after.Position()] && after.SkipTo(seat) {
					seen[after.Position()], next = true, append(next, after)
				}
			}
		}
		layer = next
	}
	return 0
}

// requireShortest compares the two searches, plays the solver's way, and returns its length.
func requireShortest(t *testing.T, rules engine.Rules, position engine.Position, seat engine.Seat, limit int) int {
	t.Helper()
	start, err := engine.GameAt(rules, position, seat)
	require.NoError(t, err)
	way := newSolver(start, unlimited).shortest(limit)
	require.Len(t, way, breadthFirst(start, limit), "seat %d in %s under %+v", seat, position, rules)
	_, home, err := Puzzle{Rules: rules, Position: position, Seat: seat}.play(way)
	require.NoError(t, err)
	require.Equal(t, way != nil, home)
	return len(way)
}

// everyRules has each layout and board, with each combination of the options that bear on a way home.
func everyRules() (all []engine.Rules) {
	diamond, playOn := engine.DefaultRules(engine.Two), engine.DefaultRules(engine.Three)
	diamond.Board, playOn.PlayOn = engine.Diamond, true
	bases := []engine.Rules{diamond, playOn}
	for _, layout := range engine.Layouts() {
		bases = append(bases, engine.DefaultRules(layout))
	}
	for _, r := range bases {
		for options := range 8 {
			r.ExtendedJumps, r.TargetLock, r.AntiSpoiling = options&1 != 0, options&2 == 0, options&4 != 0
			all = append(all, r)
		}
	}
	return all
}

// compareLastTurns checks the last turns of the seat that ended a game between bots, and returns the lengths that it met.
func compareLastTurns(t *testing.T, rules engine.Rules, seed uint64, limit int) (lengths []int) {
	t.Helper()
	turns, err := playBots(t.Context(), rules, seed, unlimited)
	require.NoError(t, err)
	seat := turns[len(turns)-1].Board.Turn()
	for _, turn := range slices.Backward(turns) {
		if turn.Board.Turn() == seat && !slices.Contains(lengths, 0) {
			lengths = append(lengths, requireShortest(t, rules, turn.Board.Position(), seat, limit))
		}
	}
	return lengths
}

func TestTheSolverAgreesWithBreadthFirstSearch(t *testing.T) {
	t.Parallel()
	var lengths []int
	for i, rules := range everyRules() {
		if i%7 == 0 { // which meets every base and every combination; the long test has them all
			lengths = append(lengths, compareLastTurns(t, rules, uint64(i), 3)...)
		}
	}
	assert.Subset(t, lengths, []int{0, 1, 2, 3})
}

// nearlyHome returns a layout's start, but with the north set in its target and the south set in its own.
// Each change then moves a marble, as in "n10-k9".
func nearlyHome(t *testing.T, layout engine.Layout, changes ...string) engine.Position {
	t.Helper()
	text := []byte(layout.Start().String())
	for i := range 10 {
		text[i], text[120-i] = text[120-i], text[i]
	}
	for _, change := range changes {
		m := move(t, change)
		text[m.From], text[m.To] = '.', text[m.From]
	}
	position, err := engine.ParsePosition(string(text))
	require.NoError(t, err)
	return position
}

func move(t *testing.T, text string) engine.Move {
	t.Helper()
	first, last, _ := strings.Cut(text, "-")
	from, knownFrom := engine.ParseHole(first)
	to, knownTo := engine.ParseHole(last)
	require.True(t, knownFrom && knownTo, text)
	return engine.Move{From: from, To: to}
}

func TestEachOptionChangesTheShortestWay(t *testing.T) {
	t.Parallel()
	extend, spoil := func(r *engine.Rules) { r.ExtendedJumps = true }, func(r *engine.Rules) { r.AntiSpoiling = true }
	unlock := func(r *engine.Rules) { r.TargetLock = false }
	for name, c := range map[string]struct {
		layout        engine.Layout
		changes       []string
		option        func(*engine.Rules)
		without, with int // 0 for over 3
	}{
		"a long jump":              {engine.Two, []string{"n10-j10", "d5-l10"}, extend, 3, 1},
		"a jump out of the target": {engine.Two, []string{"o12-m11", "o11-m8", "d5-l6", "d6-l14", "d7-k15"}, unlock, 0, 3},
		"a rival in the target":    {engine.Two, []string{"q13-i9", "d5-q13", "n10-l10"}, spoil, 0, 2},
		"a teammate in the target": {engine.SixTeams, []string{"q13-i9", "d5-q13", "n10-l10"}, spoil, 0, 0},
	} {
		rules, position := engine.DefaultRules(c.layout), nearlyHome(t, c.layout, c.changes...)
		assert.Equal(t, c.without, requireShortest(t, rules, position, 0, 3), name)
		c.option(&rules)
		assert.Equal(t, c.with, requireShortest(t, rules, position, 0, 3), name)
	}
}

func turnAt(t *testing.T, rules engine.Rules, played string, changes ...string) game.Turn {
	t.Helper()
	board, err := engine.GameAt(rules, nearlyHome(t, rules.Layout, changes...), 0)
	require.NoError(t, err)
	m := move(t, played)
	return game.Turn{Board: board, Move: &game.Move{Path: engine.Path{m.From, m.To}}}
}

func TestAPositionWhereThePlayerMissedTheWayIsPreferred(t *testing.T) {
	t.Parallel()
	rules := engine.DefaultRules(engine.Two)
	rules.StallLimit, rules.TurnLimit = 3, 1
	missed := turnAt(t, rules, "l10-l9", "d5-e5", "n10-l10")
	for _, other := range []string{"e6", "e7", "e8", "e9"} {
		p, found := find([]game.Turn{turnAt(t, rules, "l10-m10", "d5-"+other, "n10-l10"), missed}, maxMoves, unlimited)
		require.True(t, found)
		assert.Equal(t, missed.Board.Position(), p.Position)
		assert.Equal(t, 1, p.Traps)
		assert.Equal(t, engine.DefaultRules(engine.Two), p.Rules, "the limits of the game are lifted")
	}
}

func TestASearchThatIsStoppedClaimsNothing(t *testing.T) {
	t.Parallel()
	turn := turnAt(t, engine.DefaultRules(engine.Two), "k10-k9", "d5-e5", "n10-k10")
	needed := 0
	_, ok := puzzleAt(turn, maxMoves, func() bool { needed++; return true })
	require.True(t, ok)
	for _, budget := range []int{0, needed / 2, needed - 1} {
		_, ok := puzzleAt(turn, maxMoves, func() bool { budget--; return budget >= 0 })
		assert.False(t, ok)
	}

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := playBots(ended, engine.DefaultRules(engine.Six), 1, paced(ended))
	assert.ErrorIs(t, err, context.Canceled)
}
