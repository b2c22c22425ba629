package engine_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
)

// acrossTheBoard swaps each hole of the north triangle with one of the south.
const acrossTheBoard = "a5-q13 b5-p12 b6-p13 c5-o11 c6-o12 c7-o13 d5-n10 d6-n11 d7-n12 d8-n13"

func startGame(t tester, layout engine.Layout) engine.Game {
	t.Helper()
	return newGame(t, engine.DefaultRules(layout), layout.Start(), 0)
}

// nearlyHome returns a game in which m9-n10 brings seat 0 home. Any set from the south is a step from home too.
func nearlyHome(t tester, r engine.Rules) engine.Game {
	t.Helper()
	return newGame(t, r, swapped(t, r.Layout.Start(), acrossTheBoard+" n10-m9 d5-e5"), 0)
}

func TestNewGameRefusesAStartThatCannotBePlayed(t *testing.T) {
	t.Parallel()
	r, start := engine.DefaultRules(engine.Two), engine.Two.Start()
	_, err := engine.NewGame(r, start, 2)
	assert.ErrorContains(t, err, "seats 0 to 1, not 2")
	_, err = engine.NewGame(r, position(t, strings.ReplaceAll(start.String(), "3", ".")), 0)
	assert.ErrorContains(t, err, "set 3 (s) needs 10 marbles")
	_, err = engine.NewGame(r, swapped(t, start, acrossTheBoard), 0)
	assert.ErrorContains(t, err, "seat 0 is already home")
}

func TestARefusedPathNamesItsHopAndHoles(t *testing.T) {
	t.Parallel()
	r := engine.DefaultRules(engine.Two)
	r.ExtendedJumps = true
	start := swapped(t, engine.Two.Start(), "a5-i5 q13-i7 p12-i8 b6-n10")
	for _, c := range []struct {
		path   string
		reason engine.Refusal
		hop    int
		says   string
	}{
		{"d5", engine.NotAJump, 0, "at least two holes"},
		{"z1-e5", engine.UnknownHole, 1, "does not exist"},
		{"i9-i10-z1", engine.UnknownHole, 2, "does not exist"},
		{"i9-i10", engine.NoMarble, 1, "i9"},
		{"n11-m10", engine.NotYourMarble, 1, "n11"},
		{"c5-e5-c5", engine.RevisitsHole, 2, "c5"},
		{"c5-d5", engine.HoleOccupied, 1, "d5"},
		{"c5-e5-f5", engine.StepInChain, 2, "e5-f5"},
		{"c5-e5-g5", engine.NotAJump, 2, "no marble in f5"},
		{"d5-f6", engine.NotAJump, 1, "not a straight line"},
		{"i5-i9", engine.JumpBlocked, 1, "i8"},
		{"n10-m9", engine.LeavesTarget, 1, "n10"},
	} {
		g := newGame(t, r, start, 0)
		var illegal *engine.IllegalMoveError
		require.ErrorAs(t, g.PlayPath(path(c.path)), &illegal, c.path)
		assert.Equal(t, c.reason, illegal.Reason, c.path)
		assert.Equal(t, c.hop, illegal.Hop, c.path)
		assert.ErrorContains(t, illegal, c.says)
	}
}

func TestAMoveToItsOwnHoleOrToNoHoleIsRefused(t *testing.T) {
	t.Parallel()
	g := startGame(t, engine.Two)
	for text, want := range map[string]engine.Refusal{"d5-d5": engine.HoleOccupied, "d5-z1": engine.UnknownHole} {
		_, err := g.Play(path(text).Move())
		var illegal *engine.IllegalMoveError
		require.ErrorAs(t, err, &illegal)
		assert.Equal(t, want, illegal.Reason)
	}
}

func TestAFinishedGameRefusesEveryChange(t *testing.T) {
	t.Parallel()
	g := startGame(t, engine.Two)
	require.NoError(t, g.Leave(1, engine.Timeout))
	assert.Equal(t, engine.Timeout, g.State().Ending)
	assert.Equal(t, engine.NoSeat, g.Turn())
	assert.Equal(t, engine.Two.Start(), g.Position())

	before := g
	_, err := g.Play(path("d5-e5").Move())
	assert.ErrorIs(t, err, engine.ErrGameOver)
	assert.ErrorIs(t, g.PlayPath(path("d5-e5")), engine.ErrGameOver)
	assert.ErrorIs(t, g.Leave(0, engine.Resigned), engine.ErrGameOver)
	assert.Equal(t, before, g)
}

func TestLeavingPassesTheTurnOnlyIfTheLeaverHadIt(t *testing.T) {
	t.Parallel()
	g := startGame(t, engine.Four)
	require.NoError(t, g.Leave(1, engine.Resigned))
	assert.Equal(t, engine.Seat(0), g.Turn())
	require.NoError(t, g.Leave(0, engine.Timeout))
	assert.Equal(t, engine.Seat(2), g.Turn())
	assert.Equal(t, []int{3, 4, 0, 0}, ranks(&g))

	before := g
	assert.ErrorIs(t, g.Leave(1, engine.Resigned), engine.ErrNotRacing)
	assert.ErrorContains(t, g.Leave(4, engine.Resigned), "not 4")
	assert.ErrorContains(t, g.Leave(2, engine.Stalled), `not as "stalled"`)
	assert.Equal(t, before, g)
}

func TestAHomeSeatCannotLeaveButGoesOutWithItsTeammate(t *testing.T) {
	t.Parallel()
	g := nearlyHome(t, engine.DefaultRules(engine.SixTeams))
	play(t, &g, "m9-n10")
	assert.Equal(t, engine.SeatState{Home: true, Moves: 1}, g.State().Seats[0])
	assert.ErrorIs(t, g.Leave(0, engine.Resigned), engine.ErrNotRacing)

	require.NoError(t, g.Leave(3, engine.Resigned))
	assert.Equal(t, engine.SeatState{Home: true, Out: engine.Resigned, Moves: 1, Rank: 3}, g.State().Seats[0])
	assert.NotContains(t, g.Position().String(), "0")
	_, err := engine.ResumeGame(g.Rules(), g.State())
	assert.NoError(t, err)
}

func TestPlayingOnKeepsAFinishersRankWhenAnotherSeatLeaves(t *testing.T) {
	t.Parallel()
	r := engine.DefaultRules(engine.Three)
	r.PlayOn = true
	g := nearlyHome(t, r)
	play(t, &g, "m9-n10")
	assert.Equal(t, []int{1, 0, 0}, ranks(&g))
	require.NoError(t, g.Leave(1, engine.Resigned))
	assert.Equal(t, []int{1, 3, 2}, ranks(&g))
	assert.Equal(t, engine.Resigned, g.State().Ending)
}

func TestOnlyANewLowResetsTheStallCount(t *testing.T) {
	t.Parallel()
	g := startGame(t, engine.Two)
	var stalls []int
	for _, round := range []string{"d5-e5 n10-m9", "e5-e6 m9-m10", "e6-d5 m10-m9", "d5-e5 m9-m10", "e5-f6 m10-m9"} {
		play(t, &g, round)
		stalls = append(stalls, g.State().Seats[0].Stalls)
	}
	assert.Equal(t, []int{0, 1, 2, 2, 0}, stalls)
	assert.Equal(t, 118, g.State().Seats[0].BestDistance)
}

func TestResumeGameRefusesAStateThatContradictsItself(t *testing.T) {
	t.Parallel()
	g := startGame(t, engine.Three)
	play(t, &g, "d5-e5")
	out := engine.SeatState{Out: engine.Resigned, Rank: 3}
	for want, corrupt := range map[string]func(*engine.State){
		"has no set 1":   func(s *engine.State) { s.Position = engine.Six.Start() },
		"has no marbles": func(s *engine.State) { s.Position = engine.Position{} },
		"fills its targets": func(s *engine.State) {
			s.Position, s.Seats[0].BestDistance = swapped(t, engine.Three.Start(), acrossTheBoard), 0
		},
		"seat 3 has the turn":    func(s *engine.State) { s.Turn = 3 },
		"seat -1 has the turn":   func(s *engine.State) { s.Turn = engine.NoSeat },
		"the ply is 2":           func(s *engine.State) { s.Ply = 2 },
		"is not an ending":       func(s *engine.State) { *s = ended(*s, "draw") },
		"over, but a seat has":   func(s *engine.State) { *s = ended(*s, engine.NoMoves); s.Turn = 0 },
		"cannot have the rank 0": func(s *engine.State) { s.Ending, s.Turn = engine.NoMoves, engine.NoSeat },
		"cannot have the rank 1": func(s *engine.State) { s.Seats[0].Rank = 1 },
		"is not in the layout":   func(s *engine.State) { s.Seats[3].Moves = 1 },
		"cannot be out as":       func(s *engine.State) { s.Seats[2].Out = engine.Home },
		"is still on the board":  func(s *engine.State) { s.Seats[2] = out },
		"0 moves and 1 stalls":   func(s *engine.State) { s.Seats[2].Stalls = 1 },
		"the best distance 121":  func(s *engine.State) { s.Seats[2].BestDistance = 121 },
		"does not fill":          func(s *engine.State) { s.Seats[2].Home, s.Seats[2].Rank = true, 1 },
	} {
		s := g.State()
		corrupt(&s)
		_, err := engine.ResumeGame(g.Rules(), s)
		assert.ErrorContains(t, err, want)
	}
}

// ended closes a game of three seats in a tie.
func ended(s engine.State, ending engine.Ending) engine.State {
	s.Ending, s.Turn = ending, engine.NoSeat
	for seat := range 3 {
		s.Seats[seat].Rank = 1
	}
	return s
}
