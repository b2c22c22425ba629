package picture_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/picture"
)

var update = flag.Bool("update", false, "redraw docs/board.svg")

func TestTheReadmesPictureIsCurrent(t *testing.T) {
	const file = "../../docs/board.svg"
	g, frames := vectors(t)["six"].play(t)
	g.Seats[2].Player, g.Seats[2].BotLevel = nil, 3
	got := picture.SVG(g, frames[60])
	if *update {
		require.NoError(t, os.WriteFile(file, got, 0o644))
	}
	want, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Equal(t, string(want), string(got), "run go test ./internal/picture -update, and look at the result")
}

func TestEveryGameIsDrawnSmallAndSelfContained(t *testing.T) {
	tags := strings.Fields("svg title desc g rect circle path text")
	for name, v := range vectors(t) {
		g, frames := v.play(t)
		for _, f := range []game.Frame{frames[0], frames[len(frames)/2], frames[len(frames)-1]} {
			svg := string(picture.SVG(g, f))
			assert.Less(t, len(svg), 20_000, name)
			assert.NotRegexp(t, `style|href|url\(| id=| on\w+=|%!|NaN`, svg, name)
			for _, e := range draw(t, g, f).all() {
				assert.Contains(t, tags, e.XMLName.Local, name)
			}
		}
	}
}

// holeAt returns the name of the hole that is drawn at a point, or "" if there is none.
func holeAt(x, y float64) string {
	for _, h := range engine.Star.Holes() {
		q, r := h.Axial()
		if math.Hypot(380+44*float64(q)+22*float64(r)-x, 380+38.1*float64(r)-y) < 1 {
			return h.String()
		}
	}
	return ""
}

// discs returns the holes under each group of discs with a diameter, leaving out the legend's.
func discs(t *testing.T, root element, diameter string) (groups [][]string) {
	t.Helper()
	for _, e := range root.all() {
		if e.attr("stroke-width") != diameter {
			continue
		}
		var holes []string
		for _, disc := range strings.Split(e.attr("d"), "M")[1:] {
			var x, y float64
			_, err := fmt.Sscanf(disc, "%f %fh", &x, &y)
			require.NoError(t, err)
			if h := holeAt(x, y); h != "" {
				holes = append(holes, h)
			}
		}
		if holes != nil {
			groups = append(groups, holes)
		}
	}
	return groups
}

func TestEachMarbleIsDrawnAndDescribedInItsHole(t *testing.T) {
	for name, v := range vectors(t) {
		g, frames := v.play(t)
		f := frames[len(frames)*2/3]
		var sets [6][]string
		for _, h := range engine.Star.Holes() {
			if corner, ok := f.Position.At(h); ok {
				sets[corner] = append(sets[corner], h.String())
			}
		}
		want := slices.DeleteFunc(sets[:], func(holes []string) bool { return holes == nil })
		root := draw(t, g, f)
		assert.ElementsMatch(t, want, discs(t, root, "32"), name)
		for _, holes := range want {
			assert.Contains(t, root.texts("desc")[0], " on "+strings.Join(holes, " "), name)
		}
		assert.Len(t, discs(t, root, "14")[0], len(g.Rules.Board.Holes()), name)
	}
}

func TestTheLastMoveShowsItsOriginHopsAndEnd(t *testing.T) {
	g, frames := vectors(t)["three"].play(t)
	root := draw(t, g, frames[52])
	var rings []string
	for _, e := range root.all() {
		var x, y float64
		if _, err := fmt.Sscan(e.attr("cx")+" "+e.attr("cy"), &x, &y); err == nil && e.attr("fill") == "" {
			rings = append(rings, holeAt(x, y))
		}
	}
	assert.Equal(t, []string{"l15", "f5"}, rings)
	assert.Equal(t, [][]string{{"l13", "l11", "j9", "h7"}}, discs(t, root, "10"))
	assert.Contains(t, root.texts("text"), "l15-l13-l11-j9-h7-f5")
	assert.Equal(t, []string{"Chinese Checkers: after move 52"}, root.texts("title"))
	assert.NotContains(t, draw(t, g, frames[0]).texts("text"), "Last move")
}

func TestAVeryLongMoveKeepsItsEndsInTheLegend(t *testing.T) {
	g, f := open(t, engine.Two, person("Ada"), person("Bo"))
	f.Move = &game.Move{Path: engine.Star.Holes()[:38]}
	texts := draw(t, g, f).texts("text")
	assert.Subset(t, texts, []string{"a5-b5-b6-c5-c6-c7-d5-", "…", "g3-g4-g5"})
}

func TestTheLegendNamesEveryKindOfSeat(t *testing.T) {
	labelled, invited, deleted := person("Ada"), person("Bo"), person("")
	labelled.Label, invited.Invited, deleted.Player.Deleted = "Left hand", true, true
	g, f := open(t, engine.Six, person("Ada"), labelled, invited, deleted, game.Seat{BotLevel: 2}, game.Seat{})
	assert.Subset(t, draw(t, g, f).texts("text"), []string{
		"Waiting for players", "Ada", "Left hand", "Bo", "invited", "Deleted player", "Bot level 2", "Open seat",
	})

	require.NoError(t, g.Leave(g.CreatorID, now))
	assert.Contains(t, draw(t, g, f).texts("text"), "Aborted")
}

func TestSetsHaveSymbolsBeforeTheyHaveColours(t *testing.T) {
	ada := person("Ada")
	ada.Colors = []game.Color{"green"}
	g, f := open(t, engine.TwoTriple, ada, game.Seat{})
	root := draw(t, g, f)
	assert.Len(t, discs(t, root, "32"), 6)
	for _, set := range []string{"green triangle", "square", "bar", "cross", "ring", "star"} {
		assert.Contains(t, root.texts("desc")[0], ", "+set+" on ")
	}
}

func TestOnlyTheLastPositionShowsTheResult(t *testing.T) {
	g, frames := vectors(t)["one resignation takes out a team"].play(t)
	last := draw(t, g, frames[len(frames)-1])
	assert.Subset(t, last.texts("text"), []string{
		"Final position", "team A · 1st · home", "team B · 3rd · resigned", "team C · 2nd · 6 to go",
	})
	assert.Contains(t, last.texts("desc")[0], "yellow square off the board")

	first := draw(t, g, frames[0]).texts("desc")[0]
	assert.Contains(t, first, "to move")
	assert.NotRegexp(t, "1st|resigned|home", first)
}

func TestNamesStayText(t *testing.T) {
	g, f := open(t, engine.Two, person("Ada"), person("Bo"))
	elements := len(draw(t, g, f).all())
	for name, want := range map[string]string{
		"</text><g>":   "</text><g>",
		`"A" & 'B' %s`: `"A" & 'B' %s`,
		"]]><!--":      "]]><!--",
		"a\x00\xffb":   "a\ufffd\ufffdb",
	} {
		g.Seats[0].Player.Name = name
		root := draw(t, g, f)
		assert.Len(t, root.all(), elements)
		assert.Contains(t, root.texts("text"), want)
		assert.Contains(t, root.texts("desc")[0], want)
	}
}

func TestALongNameIsCutInTheLegendAndWholeInTheDescription(t *testing.T) {
	for letter, fits := range map[string]int{"W": 10, "棋": 10, "ש": 16} {
		name := strings.Repeat(letter, game.MaxNameLength)
		g, f := open(t, engine.Two, person(name), person("Bo"))
		svg := string(picture.SVG(g, f))
		assert.Contains(t, svg, ">&#x2068;"+strings.Repeat(letter, fits)+"…&#x2069;</text></svg>")
		assert.Contains(t, svg, "&#x2068;"+name+"&#x2069;")
	}
}
