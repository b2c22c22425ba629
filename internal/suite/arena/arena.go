// Package arena plays seeded games between players, and says how sure the score is.
package arena

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot"
)

// Player chooses a move for the seat to move. The seed is the same for a whole game.
type Player func(ctx context.Context, g engine.Game, seed uint64) (engine.Move, error)

// Bot returns the player for a level of the bot package.
func Bot(level int) Player { return LimitedBot(level, 0) }

// LimitedBot is [Bot] with a limit on the positions for each move, or none for 0.
func LimitedBot(level, nodes int) Player {
	return func(ctx context.Context, g engine.Game, seed uint64) (engine.Move, error) {
		choice, err := bot.Choose(ctx, g, bot.Options{Level: level, Seed: seed, MaxNodes: nodes})
		return choice.Move, err
	}
}

// openingMoves is the number of random moves that each seat begins with.
const openingMoves = 2

// Opening returns a game in which each seat has made a few random moves forwards.
func Opening(r engine.Rules, seed uint64) (engine.Game, error) {
	g, err := engine.NewGame(r, r.Layout.Start(), 0)
	if err != nil {
		return engine.Game{}, err
	}
	random := rand.New(rand.NewPCG(seed, 0)) //nolint:gosec // openings must be repeatable
	for !g.Over() && g.State().Ply < openingMoves*r.Layout.Seats() {
		seat, before := g.Turn(), g.Position()
		paths := slices.DeleteFunc(r.LegalPaths(before, seat), func(p engine.Path) bool {
			next := g
			next.PlayUnchecked(p.Move())
			return r.Distance(next.Position(), seat) >= r.Distance(before, seat)
		})
		g.PlayUnchecked(paths[random.IntN(len(paths))].Move())
	}
	return g, nil
}

// Play plays a game to its end with one player for each seat. The engine checks every move.
func Play(ctx context.Context, g engine.Game, players []Player, seed uint64) (engine.State, error) {
	for !g.Over() {
		if err := ctx.Err(); err != nil {
			return engine.State{}, err
		}
		m, err := players[g.Turn()](ctx, g, seed)
		if err == nil {
			_, err = g.Play(m)
		}
		if err != nil {
			return engine.State{}, fmt.Errorf("seat %d at ply %d: %w", g.Turn(), g.State().Ply, err)
		}
	}
	return g.State(), nil
}

// Match is a series of games in which A has one side, and B all the others. A plays each opening from every side in turn.
type Match struct {
	Rules engine.Rules
	A, B  Player
	Games int
	Seed  uint64 // of the first opening; the others count up from it
	// Progress, if it is set, is given the result so far after each game, and the error that forfeited that game, or nil.
	Progress func(sofar Result, forfeit error)
}

// Run plays the match, one game at a time.
func (m Match) Run(ctx context.Context) (Result, error) {
	layout := m.Rules.Layout
	if err := m.Rules.Validate(); err != nil {
		return Result{}, err
	}
	sides := layout.Side(engine.Seat(layout.Seats()-1)) + 1
	result := Result{Rivals: sides - 1}
	for i := range m.Games {
		seed := m.Seed + uint64(i/sides)
		opening, err := Opening(m.Rules, seed)
		if err != nil {
			return result, err
		}
		isA := func(seat int) bool { return layout.Side(engine.Seat(seat)) == i%sides }
		players := make([]Player, layout.Seats())
		for seat := range players {
			if players[seat] = m.B; isA(seat) {
				players[seat] = m.A
			}
		}
		end, err := Play(ctx, opening, players, seed)
		switch forfeit, forfeited := errors.AsType[*forfeitError](err); {
		case forfeited:
			byA := isA(int(forfeit.seat))
			result.addForfeit(byA)
			name := "B" // the seats swap, so the seat alone would not say whose fault it was
			if byA {
				name = "A"
			}
			err = fmt.Errorf("%s, in %w", name, err)
		case err != nil:
			return result, fmt.Errorf("opening %d: %w", seed, err)
		default:
			result.add(end, isA)
		}
		if m.Progress != nil {
			m.Progress(result, err)
		}
	}
	return result, nil
}
