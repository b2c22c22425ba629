package engine_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
)

// recolored replaces the digits of a layout's start, in pairs of old and new.
func recolored(t *testing.T, l engine.Layout, pairs ...string) engine.Position {
	t.Helper()
	return position(t, strings.NewReplacer(pairs...).Replace(l.Start().String()))
}

func TestGameAtTheStartIsANewGame(t *testing.T) {
	for _, layout := range engine.Layouts() {
		r := engine.DefaultRules(layout)
		g, err := engine.GameAt(r, layout.Start(), 1)
		require.NoError(t, err)
		require.Equal(t, newGame(t, r, layout.Start(), 1), g)
	}
}

func TestGameAtReadsWhoIsHomeAndWhoIsOut(t *testing.T) {
	r := engine.DefaultRules(engine.Six)
	r.PlayOn = true
	g, err := engine.GameAt(r, recolored(t, engine.Six, "0", ".", "3", "0"), 2)
	require.NoError(t, err)
	require.True(t, g.State().Seats[0].Home)
	require.Equal(t, engine.Resigned, g.State().Seats[3].Out)
	require.Equal(t, []int{1, 0, 0, 6, 0, 0}, ranks(&g))

	var turns []engine.Seat
	for range 4 {
		_, err = g.Play(g.AppendMoves(nil)[0])
		require.NoError(t, err)
		turns = append(turns, g.Turn())
	}
	require.Equal(t, []engine.Seat{4, 5, 1, 2}, turns)
}

func TestGameAtLetsASeatRaceAlone(t *testing.T) {
	p := swapped(t, recolored(t, engine.Two, "0", ".", "3", "0"), "n10-l9")
	g, err := engine.GameAt(engine.DefaultRules(engine.Two), p, 0)
	require.NoError(t, err)
	play(t, &g, "l9-m10 m10-n10")
	require.Equal(t, engine.Home, g.State().Ending)
	require.Equal(t, []int{1, 2}, ranks(&g))
}

func TestGameAtSaysWhyASeatCannotMove(t *testing.T) {
	for _, c := range []struct {
		layout   engine.Layout
		position engine.Position
		seat     engine.Seat
		want     string
	}{
		{engine.Two, engine.Two.Start(), 2, "seats 0 to 1"},
		{engine.Two, engine.Six.Start(), 0, "has no set 1"},
		{engine.Two, engine.Position{}, 0, "it is out"},
		{engine.SixTeams, recolored(t, engine.Six, "3", "."), 0, "it is out"},
		{engine.Two, recolored(t, engine.Two, "0", "3", "3", "0"), 1, "it is home"},
	} {
		_, err := engine.GameAt(engine.DefaultRules(c.layout), c.position, c.seat)
		require.ErrorContains(t, err, c.want)
	}
}

func TestGameAtRefusesASeatThatIsWalledIn(t *testing.T) {
	text := []byte(engine.Position{}.String())
	fill := func(set byte, names string) {
		for name := range strings.FieldsSeq(names) {
			text[hole(name)] = set
		}
	}
	fill('0', "a5 b5 b6 c5 c6 c7 d5 d6 d7 d8")
	fill('2', "e5 e6 e7 e8 e9 i5 i6 i7 i8 i9")
	fill('4', "f5 f6 f7 f8 f9 f10 j5 j6 j7 j8")
	_, err := engine.GameAt(engine.DefaultRules(engine.Three), position(t, string(text)), 0)
	require.ErrorContains(t, err, "all its marbles are blocked")
}

func TestPlayUncheckedAgreesWithPlay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, layout := range engine.Layouts() {
		r := engine.DefaultRules(layout)
		r.StallLimit = 20
		checked := newGame(t, r, layout.Start(), 0)
		for unchecked := checked; !checked.Over(); {
			moves := checked.AppendMoves(nil)
			m := moves[random.IntN(len(moves))]
			_, err := checked.Play(m)
			require.NoError(t, err)
			unchecked.PlayUnchecked(m)
			require.Equal(t, checked.State(), unchecked.State())
		}
	}
}

func TestPlayUncheckedDoesNotAllocate(t *testing.T) {
	g := newGame(t, engine.DefaultRules(engine.Six), engine.Six.Start(), 0)
	m := g.AppendMoves(nil)[0]
	require.Zero(t, testing.AllocsPerRun(10, func() {
		next := g
		next.PlayUnchecked(m)
	}))
}

func TestSkipToGivesTheTurnOnlyToASeatThatCouldTakeIt(t *testing.T) {
	r := engine.DefaultRules(engine.Four)
	r.TurnLimit = 1
	g := newGame(t, r, engine.Four.Start(), 0)
	play(t, &g, "d5-e5")
	require.NoError(t, g.Leave(2, engine.Resigned))

	before := g
	for _, seat := range []engine.Seat{engine.NoSeat, 0, 2, 4} {
		require.False(t, g.SkipTo(seat), "seat %d", seat)
		require.Equal(t, before, g)
	}
	require.True(t, g.SkipTo(3))
	require.Equal(t, engine.Seat(3), g.Turn())

	require.NoError(t, g.Leave(0, engine.Resigned))
	require.NoError(t, g.Leave(1, engine.Resigned))
	require.False(t, g.SkipTo(3), "the game is over")
}
