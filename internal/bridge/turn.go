package bridge

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/engine"
)

// maxFailures is how often one turn may fail before the game is resigned, so that the opponent is not left waiting.
const maxFailures = 3

// takeTurn tries the turn with the least time left, or else the one that has waited longest. It reports whether there was any.
func (b *bridge) takeTurn(ctx context.Context, games []client.Game, now time.Time) bool {
	turns := slices.DeleteFunc(slices.Clone(games), func(g client.Game) bool {
		known := b.games[g.ID]
		if known.ply != g.Ply {
			known.ply, known.failures = g.Ply, 0
		}
		return !isTurnOf(g, b.me) || known.failures == maxFailures
	})
	if len(turns) == 0 {
		return false
	}
	g := slices.MinFunc(turns, func(x, y client.Game) int {
		return cmp.Or(cmp.Compare(timeLeft(x, b.me, now), timeLeft(y, b.me, now)), x.TurnStartedAt.Compare(*y.TurnStartedAt))
	})
	known := b.games[g.ID]
	moveTime, timeout := b.allow(g, games, now, known.failures == maxFailures-1)
	err := b.move(ctx, g, moveTime, timeout)
	if err == nil || ctx.Err() != nil {
		return true
	}

	known.failures++
	b.say("game %s: try %d of %d at ply %d failed: %v", g.ID, known.failures, maxFailures, g.Ply+1, err)
	if known.failures == maxFailures {
		if err := b.server.do(ctx, func(ctx context.Context) (*http.Response, error) {
			return b.server.api.ResignGame(ctx, g.ID, client.Resignation{Seat: g.Turn})
		}); err != nil {
			b.say("game %s: could not resign: %v", g.ID, err)
		} else {
			b.say("game %s: resigned", g.ID)
		}
	}
	return true
}

func (b *bridge) move(ctx context.Context, g client.Game, moveTime, timeout time.Duration) error {
	position, err := engine.ParsePosition(g.Position)
	if err != nil {
		return err
	}
	board, err := engine.GameAt(rules(g), position, engine.Seat(*g.Turn))
	if err != nil {
		return err
	}
	path, err := b.engine.Move(ctx, board, g.Ply, moveTime, timeout)
	if err != nil {
		return err
	}
	holes := make([]string, len(path))
	for i, h := range path {
		holes[i] = h.String()
	}
	// With its ply and version, a move that is sent again, or by a second bridge, is played once.
	move := client.NewMove{Path: &holes, Ply: new(g.Ply + 1), Version: &g.Version}
	err = b.server.do(ctx, func(ctx context.Context) (*http.Response, error) { return b.server.api.PlayMove(ctx, g.ID, move) })
	if refusal, ok := errors.AsType[*refusalError](err); ok && slices.Contains([]string{"stale_ply", "not_your_turn", "game_not_active"}, refusal.Code) {
		return nil // the game has moved on, and the inbox will say how
	}
	return err
}

func rules(g client.Game) engine.Rules {
	r := g.Rules
	return engine.Rules{
		Layout: engine.Layout(r.Layout), Board: engine.Board(r.Board), ExtendedJumps: r.ExtendedJumps, TargetLock: r.TargetLock,
		AntiSpoiling: r.AntiSpoiling, StallLimit: r.StallLimit, PlayOn: r.PlayOn, TurnLimit: r.TurnLimit,
	}
}

// seatOf returns a player's seat, or nil. Of two, it is the one to move.
func seatOf(g client.Game, player string) (seat *client.Seat) {
	for _, s := range g.Seats {
		if s.Player != nil && s.Player.ID == player && (seat == nil || g.Turn != nil && *g.Turn == s.Seat) {
			seat = &s
		}
	}
	return seat
}

func isTurnOf(g client.Game, player string) bool {
	seat := seatOf(g, player)
	return seat != nil && g.Turn != nil && g.TurnStartedAt != nil && *g.Turn == seat.Seat
}
