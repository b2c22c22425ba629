package bot

import (
	"context"

	"github.com/sternhalma/sternhalma/engine"
)

// Judgement says in a word how much a move gave up.
type Judgement string

// The judgements, from best to worst.
const (
	Best       Judgement = "best"       // no move is better
	Good       Judgement = "good"       // it gives up little
	Inaccuracy Judgement = "inaccuracy" // it gives up a part of a move
	Mistake    Judgement = "mistake"    // it is about as bad as missing a turn
	Blunder    Judgement = "blunder"    // it is clearly worse than missing a turn
)

// The least loss for each judgement, in hundredths of a move.
const (
	inaccuracyLoss = 40
	mistakeLoss    = 80
	blunderLoss    = 140
)

// Verdict is what [Judge] makes of a move.
type Verdict struct {
	// Score is the score of the mover's side after the move.
	Score float64
	// Chances are those after the move.
	Chances Chances
	// Loss is the number of moves by which a search finds Best better. It is never negative. Score and
	// Chances come from the position alone, so they can rise after a move that has a loss.
	Loss float64
	// Best is the best move found. It is the move played exactly when Loss is 0.
	Best engine.Move
	// Judgement depends on Loss alone.
	Judgement Judgement
}

// Judge compares a move by the seat to move with the best that it had. The error is that of
// [engine.Game.Play] for a move that cannot be played, or that of ctx.
//
// It has a fixed budget of work, about a tenth of a second, so it gives the same verdict on every run,
// though a later release may give another. If ctx ends, it returns no verdict, about as
// promptly as [Choose] stops. It runs on the caller's goroutine.
func Judge(ctx context.Context, g engine.Game, played engine.Move) (Verdict, error) {
	after := g
	if _, err := after.Play(played); err != nil {
		return Verdict{}, err
	}
	s := newScorer(ctx, &g, scoring, 1, played)
	scores := s.score()
	if err := ctx.Err(); err != nil {
		return Verdict{}, err
	}
	best := scores[0]
	loss := hundredths(best.score) - hundredths(scores[indexOf(scores, played)].score)
	if loss == 0 {
		best.Move = played
	}
	standing := s.standing(s.raceAfter(played), played, 0)
	return Verdict{Score: standing.Score, Chances: standing.Chances, Loss: float64(loss) / 100, Best: best.Move, Judgement: judgementOf(loss)}, nil
}

func judgementOf(loss int) Judgement {
	switch {
	case loss >= blunderLoss:
		return Blunder
	case loss >= mistakeLoss:
		return Mistake
	case loss >= inaccuracyLoss:
		return Inaccuracy
	case loss > 0:
		return Good
	default:
		return Best
	}
}
