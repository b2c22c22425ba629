package bot

import (
	"slices"

	"github.com/sternhalma/sternhalma/engine"
)

const (
	// perMove is the lead in the evaluation that turns out to be one move at the finish. It is below
	// eval.Move, because tuning shrinks the weights. It scales the losses of moves.
	perMove = 80
	// tempo is the worth of having the turn: of two sides that need as many moves, the first to move wins.
	tempo = perMove / 2
)

// hundredths turns a score in the evaluation's unit into hundredths of a move.
func hundredths(score int) int { return score * 100 / perMove }

func inMoves(score int) float64 { return float64(hundredths(score)) / 100 }

// movesLeft holds what each seat needs to get home, in the evaluation's unit.
type movesLeft [maxSeats]int

// estimate reads the moves left from the evaluation.
func (t *turn) estimate(n *node) (left movesLeft) {
	seats := n.game.State().Seats
	for set, seat := range t.owners {
		if t.isRacing(engine.Corner(set)) && !seats[seat].Home {
			left[seat] += n.marbles.Left(engine.Corner(set))
		}
	}
	for _, seat := range t.racing {
		if !seats[seat].Home {
			left[seat] = max(left[seat], perMove)
		}
	}
	return left
}

// ofSide returns the moves left to a seat's side. A team is home when its slower seat is.
func (t *turn) ofSide(left movesLeft, seat engine.Seat) int {
	most := 0
	for _, other := range t.racing {
		if t.rules.Layout.Side(other) == t.rules.Layout.Side(seat) {
			most = max(most, left[other])
		}
	}
	return most
}

// lead returns how many more moves the best rival needs than the bot's side. With no rival in the
// race, it is as if one were home.
func (t *turn) lead(left movesLeft) int {
	var rivals []int
	for _, seat := range t.racing {
		if !t.ours[seat] {
			rivals = append(rivals, t.ofSide(left, seat))
		}
	}
	if len(rivals) == 0 {
		return -t.ofSide(left, t.seat)
	}
	return slices.Min(rivals) - t.ofSide(left, t.seat)
}

// finalLead scores a node in which the bot's side has its rank. The sign follows the ranks, even
// where a limit has ended the game. A side that is put out loses by all the moves that it had left.
func (t *turn) finalLead(n *node) int {
	left, seats := t.estimate(n), n.game.State().Seats
	me := seats[t.seat]
	if me.Out != "" {
		return min(t.lead(left), 0) - t.ofSide(left, t.seat)
	}
	best := maxSeats + 1
	for _, seat := range t.racing {
		if rank := seats[seat].Rank; !t.ours[seat] && rank > 0 {
			best = min(best, rank)
		}
	}
	switch {
	case me.Rank < best:
		return max(t.lead(left)-tempo, tempo)
	case me.Rank > best:
		return min(t.lead(left)+tempo, -tempo)
	default:
		return 0
	}
}
