package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
)

func TestEveryHoleIsReadBackFromItsNameInAnyCase(t *testing.T) {
	t.Parallel()
	require.Len(t, engine.Star.Holes(), 121)
	for i, h := range engine.Star.Holes() {
		assert.EqualValues(t, i, h)
		assert.Equal(t, h, hole(h.String()))
		assert.Equal(t, h, hole(" "+strings.ToUpper(h.String())+"\t"))
	}
}

func TestOtherNamesAreNoHole(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"", " ", "a", "a4", "r13", "i09", "i+9", "i 9", "i9x", "?", "\u212a9", "\xff"} {
		h, ok := engine.ParseHole(name)
		assert.False(t, ok, name)
		assert.Equal(t, engine.NoHole, h, name)
	}
}

func TestValuesOutOfRangeAreHarmless(t *testing.T) {
	t.Parallel()
	for _, h := range []engine.Hole{121, engine.NoHole} {
		_, inTriangle := h.Triangle()
		_, occupied := engine.Six.Start().At(h)
		assert.False(t, inTriangle || occupied || engine.Star.Contains(h))
		assert.Equal(t, "?", h.String())
		assert.Equal(t, axial{}, axialOf(h))
		assert.Equal(t, -1, h.Distance(0))
		assert.Nil(t, engine.Star.Neighbors(h))
		assert.Empty(t, engine.Path{0, h}.Over())
	}
	assert.Equal(t, "?", engine.Corner(6).String())
	assert.Equal(t, engine.NoHole, engine.Corner(6).Tip())
	assert.Empty(t, engine.Board("square").Holes())
	assert.Equal(t, engine.Move{From: engine.NoHole, To: engine.NoHole}, engine.Path{}.Move())
}

func TestCornersRunClockwiseWithTenHolesEach(t *testing.T) {
	t.Parallel()
	sizes := map[engine.Corner]int{}
	for _, h := range engine.Star.Holes() {
		if c, ok := h.Triangle(); ok {
			sizes[c]++
		}
	}
	var got []string
	for c := range engine.Corner(6) {
		got = append(got, fmt.Sprint(c, c.Tip(), c.Opposite(), sizes[c]))
	}
	assert.Equal(t, []string{"n a5 s 10", "ne e13 sw 10", "se m17 nw 10", "s q13 n 10", "sw m5 ne 10", "nw e1 se 10"}, got)
}

func TestAxialCoordinatesAreCentredOnI9(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]axial{"i9": {0, 0}, "i10": {1, 0}, "j10": {0, 1}, "a5": {4, -8}} {
		assert.Equal(t, want, axialOf(hole(name)), name)
	}
}

func TestTheDiamondLacksTheSideTriangles(t *testing.T) {
	t.Parallel()
	assert.Len(t, engine.Diamond.Holes(), 81)
	assert.Equal(t, path("d5-e4-e6-f5-f6"), engine.Path(engine.Star.Neighbors(hole("e5"))))
	assert.Equal(t, path("d5-e6-f5-f6"), engine.Path(engine.Diamond.Neighbors(hole("e5"))))
	assert.Nil(t, engine.Diamond.Neighbors(hole("e4")))
}

func TestDistanceIsTheLengthOfTheShortestWalk(t *testing.T) {
	t.Parallel()
	for _, from := range engine.Star.Holes() {
		steps := map[engine.Hole]int{from: 0}
		for queue := []engine.Hole{from}; len(queue) > 0; queue = queue[1:] {
			require.Equal(t, steps[queue[0]], from.Distance(queue[0]))
			for _, next := range engine.Star.Neighbors(queue[0]) {
				if _, seen := steps[next]; !seen {
					steps[next] = steps[queue[0]] + 1
					queue = append(queue, next)
				}
			}
		}
		require.Len(t, steps, 121)
	}
}

func TestAPathNamesTheHolesThatItJumps(t *testing.T) {
	t.Parallel()
	assert.Equal(t, path("c5-e6-f9"), engine.Path(path("b5-d5-f7-f11").Over()))
	assert.Empty(t, path("d5-e5").Over())
}

// A shift that wrapped round the edge of a lattice would show up here as an extra jump.
func TestALoneMarbleJumpsEachNeighbourToTheHoleBehindItAndNowhereElse(t *testing.T) {
	t.Parallel()
	r := engine.DefaultRules(engine.Two)
	r.TargetLock = false
	for _, from := range engine.Star.Holes() {
		for _, other := range engine.Star.Holes() {
			if other == from {
				continue
			}
			text := []byte(strings.Repeat(".", 121))
			text[from], text[other] = '0', '3'
			g := engine.UncheckedGame(r, position(t, string(text)), 0)
			want := len(engine.Star.Neighbors(from))
			a, b := axialOf(from), axialOf(other)
			if _, behind := holeAt[axial{2*b.q - a.q, 2*b.r - a.r}]; from.Distance(other) == 1 && !behind {
				want--
			}
			require.Len(t, g.AppendMoves(nil), want, "%s beside %s", from, other)
		}
	}
}
