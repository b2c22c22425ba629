package engine_test

import (
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
)

// tester is what testing.T, testing.B and rapid.T have in common.
type tester interface {
	require.TestingT
	Helper()
}

// hole gives NoHole for an unknown name.
func hole(name string) engine.Hole {
	h, _ := engine.ParseHole(name)
	return h
}

func path(text string) engine.Path {
	var p engine.Path
	for name := range strings.SplitSeq(text, "-") {
		p = append(p, hole(name))
	}
	return p
}

func joinPaths(paths []engine.Path) string {
	texts := make([]string, len(paths))
	for i, p := range paths {
		texts[i] = p.String()
	}
	return strings.Join(texts, " ")
}

func position(t tester, text string) engine.Position {
	t.Helper()
	p, err := engine.ParsePosition(text)
	require.NoError(t, err)
	return p
}

func newGame(t tester, r engine.Rules, start engine.Position, first engine.Seat) engine.Game {
	t.Helper()
	g, err := engine.NewGame(r, start, first)
	require.NoError(t, err)
	return g
}

func ranks(g *engine.Game) []int {
	all := make([]int, g.Rules().Layout.Seats())
	for seat := range all {
		all[seat] = g.State().Seats[seat].Rank
	}
	return all
}

// swapped exchanges the contents of pairs of holes, written as in "a5-e1 b5-e2".
func swapped(t tester, p engine.Position, pairs string) engine.Position {
	t.Helper()
	text := []byte(p.String())
	for pair := range strings.FieldsSeq(pairs) {
		m := path(pair).Move()
		text[m.From], text[m.To] = text[m.To], text[m.From]
	}
	return position(t, string(text))
}

func play(t tester, g *engine.Game, paths string) {
	t.Helper()
	for text := range strings.FieldsSeq(paths) {
		require.NoError(t, g.PlayPath(path(text)), text)
	}
}
