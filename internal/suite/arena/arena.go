// Package arena plays seeded games between players, and says how sure the score is.
package arena

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot"
)

// Player chooses a move for the seat to move. The seed is the same for a whole game.
type Player func(ctx context.Context, g engine.Game, seed uint64) (engine.Move, error)

// Bot returns the player for a level of the bot package.
func Bot(level int) Player {
	return func(ctx context.Context, g engine.Game, seed uint64) (engine.Move, error) {
		choice, err := bot.Choose(ctx, g, bot.Options{Level: level, Seed: seed})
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

// Match is a series of games between two players. Each opening is played twice: A has the even
// sides and B the odd ones, and then they swap.
type Match struct {
	Rules    engine.Rules
	A, B     Player
	Openings int
	Seed     uint64 // of the first opening; the others count up from it
}

// Result is how a match went for the player A. A game goes to the player with the best rank in it.
type Result struct {
	Wins, Draws, Losses int
	// Unfinished counts the games that did not end by a side getting home, or in which a seat stalled out.
	Unfinished int
}

// Run plays the match, one game at a time.
func (m Match) Run(ctx context.Context) (Result, error) {
	var result Result
	for i := range uint64(m.Openings) {
		opening, err := Opening(m.Rules, m.Seed+i)
		if err != nil {
			return result, err
		}
		for swap := range 2 {
			isA := func(seat int) bool { return m.Rules.Layout.Side(engine.Seat(seat))%2 == swap }
			players := make([]Player, m.Rules.Layout.Seats())
			for seat := range players {
				if players[seat] = m.B; isA(seat) {
					players[seat] = m.A
				}
			}
			end, err := Play(ctx, opening, players, m.Seed+i)
			if err != nil {
				return result, fmt.Errorf("opening %d: %w", m.Seed+i, err)
			}
			result.add(end, isA)
		}
	}
	return result, nil
}

func (r *Result) add(end engine.State, isA func(seat int) bool) {
	var wonA, wonB bool
	for seat, s := range end.Seats {
		if s.Rank == 1 {
			wonA, wonB = wonA || isA(seat), wonB || !isA(seat)
		}
	}
	switch {
	case wonA == wonB:
		r.Draws++
	case wonA:
		r.Wins++
	default:
		r.Losses++
	}
	if !Finished(end) {
		r.Unfinished++
	}
}

// Finished reports whether a game ended by a side getting home, with no seat out.
func Finished(end engine.State) bool {
	return end.Ending == engine.Home && !slices.ContainsFunc(end.Seats[:], func(s engine.SeatState) bool { return s.Out != "" })
}

// Games returns the number of games played.
func (r Result) Games() int { return r.Wins + r.Draws + r.Losses }

// Score returns the share of the points that A took, with a draw as half a win. It needs a game.
func (r Result) Score() float64 { return (float64(r.Wins) + float64(r.Draws)/2) / float64(r.Games()) }

// Interval returns Wilson's 95% confidence interval for the score. It treats the games as
// independent, which errs on the wide side when openings favour one seat.
func (r Result) Interval() (low, high float64) {
	const z = 1.96
	n, p := float64(r.Games()), r.Score()
	middle, spread := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return max(0, (middle-spread)/(1+z*z/n)), min(1, (middle+spread)/(1+z*z/n))
}

// String gives the score and its interval on one line.
func (r Result) String() string {
	low, high := r.Interval()
	return fmt.Sprintf("%.1f%% (95%% interval %.1f%% to %.1f%%): %d won, %d drawn, %d lost, %d unfinished",
		100*r.Score(), 100*low, 100*high, r.Wins, r.Draws, r.Losses, r.Unfinished)
}
