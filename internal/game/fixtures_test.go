package game_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
)

var t0 = time.Date(2030, time.March, 1, 12, 0, 0, 0, time.UTC)

// at returns the time some seconds after the game was created.
func at(seconds int) time.Time { return t0.Add(time.Duration(seconds) * time.Second) }

// player returns the nth person. Player 0 creates every game, and in a full plan player n has seat n.
func player(n int) *game.Player { return &game.Player{ID: id(n)} }

func id(n int) uuid.UUID { return uuid.UUID{byte(n + 1)} }

// lobby plans a game with the creator in seat 0, who moves first, and the other seats open.
func lobby(layout engine.Layout) game.Plan {
	p := game.Plan{
		Settings: game.Settings{Rules: engine.DefaultRules(layout), Start: layout.Start(), Visibility: game.Public},
		Seats:    make([]game.Seat, layout.Seats()),
	}
	p.Seats[0].Player = player(0)
	return p
}

// full plans a game that starts at once.
func full(layout engine.Layout) game.Plan {
	p := lobby(layout)
	for i := range p.Seats {
		p.Seats[i].Player = player(i)
	}
	return p
}

func create(t *testing.T, p game.Plan) *game.Game {
	t.Helper()
	g, err := game.New(uuid.New(), id(0), p, 0, t0)
	require.NoError(t, err)
	return g
}

func join(g *game.Game, n int, seat engine.Seat, colors ...game.Color) error {
	return g.Join(game.Join{Player: *player(n), Seat: seat, Colors: colors}, t0)
}

// holes reads names joined by hyphens.
func holes(text string) []engine.Hole {
	var list []engine.Hole
	for name := range strings.SplitSeq(text, "-") {
		h, _ := engine.ParseHole(name)
		list = append(list, h)
	}
	return list
}

func attempt(path string) game.Attempt { return game.Attempt{Ply: game.AnyPly, Path: holes(path)} }

// play makes a move for the seat whose turn it is, in a game from a full plan.
func play(t *testing.T, g *game.Game, path string, now time.Time) {
	t.Helper()
	require.NoError(t, g.Play(id(int(g.State.Turn)), attempt(path), now))
}

// advance makes a move that brings a marble nearer to its target, so that it never counts as a stall.
func advance(t *testing.T, g *game.Game, now time.Time) {
	t.Helper()
	paths := g.LegalPaths()
	i := slices.IndexFunc(paths, func(p engine.Path) bool {
		corner, _ := g.State.Position.At(p[0])
		tip := corner.Opposite().Tip()
		return p.Move().To.Distance(tip) < p[0].Distance(tip)
	})
	require.NotEqual(t, -1, i)
	play(t, g, paths[i].String(), now)
}

// news runs a command and returns the events that it recorded.
func news(t *testing.T, g *game.Game, command func() error) []game.Event {
	t.Helper()
	before := len(g.Unsaved)
	require.NoError(t, command())
	return g.Unsaved[before:]
}

func types(events []game.Event) []game.EventType {
	list := make([]game.EventType, len(events))
	for i, e := range events {
		list[i] = e.Type
	}
	return list
}

func last(g *game.Game) game.Event { return g.Unsaved[len(g.Unsaved)-1] }

func clone(g *game.Game) *game.Game {
	c := *g
	c.Seats, c.Unsaved = slices.Clone(g.Seats), slices.Clone(g.Unsaved)
	for i := range c.Seats {
		c.Seats[i].Colors = slices.Clone(c.Seats[i].Colors)
	}
	return &c
}

// refused checks that a command fails with the code and leaves the game as it was.
func refused(t *testing.T, g *game.Game, code fault.Code, command func() error) fault.Error {
	t.Helper()
	before := clone(g)
	var refusal *fault.Error
	require.ErrorAs(t, command(), &refusal)
	require.Equal(t, code, refusal.Code, refusal.Detail)
	require.Equal(t, before, g)
	return *refusal
}

// ignored checks that a command succeeds and leaves the game as it was.
func ignored(t *testing.T, g *game.Game, command func() error) {
	t.Helper()
	before := clone(g)
	require.NoError(t, command())
	require.Equal(t, before, g)
}

// nearlyHome is a two-player position in which m10-n10 brings seat 0 home.
func nearlyHome(t *testing.T) engine.Position {
	t.Helper()
	dots := func(n int) string { return strings.Repeat(".", n) }
	p, err := engine.ParsePosition(dots(50) + "3333333333" + dots(43) + "0" + dots(8) + "000000000")
	require.NoError(t, err)
	return p
}
