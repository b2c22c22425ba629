package archive

import (
	"cmp"
	"math"
	"time"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/paging"
)

// Order is the order of a search. No game ever moves in one, so paging neither skips nor repeats.
type Order string

// Any other Order, such as the zero one, has the newest game first. These two are only for games that are over.
const (
	LastFinished Order = "finished"
	Shortest     Order = "shortest" // and of equal ones, the oldest first
)

// checkOrder returns the query with the status that its order implies.
func (q Query) checkOrder() (Query, error) {
	if q.Order == LastFinished || q.Order == Shortest {
		if q.Status = cmp.Or(q.Status, game.Finished); q.Status != game.Finished && q.Status != game.Aborted {
			return q, fault.BadField("order", fault.Conflict, "%s is for games that are over: leave out order or status", q.Order)
		}
	}
	return q, nil
}

// Past returns the query for the games that follow one of its results.
func (q Query) Past(g *game.Game) Query {
	if q.After, q.AfterPly = game.After(g), g.State.Ply; q.Order == LastFinished {
		q.After.CreatedAt = g.FinishedAt
	}
	return q
}

// Cursor returns the query's place in the form that clients hold. Each order has its own length, and so refuses another's.
func (q Query) Cursor() string {
	return paging.EncodeCursor(q.After.ID, q.cursorNumbers()...)
}

func (q Query) cursorNumbers() []uint64 {
	micros := uint64(q.After.CreatedAt.UnixMicro())
	switch q.Order {
	case Shortest:
		return []uint64{micros, uint64(q.AfterPly)}
	case LastFinished:
		return []uint64{micros, 0, 0}
	}
	return []uint64{micros}
}

// At returns the query at the place that [Query.Cursor] wrote. An empty string is the start.
func (q Query) At(cursor string) (Query, error) {
	if cursor == "" {
		return q, nil
	}
	id, numbers, ok := paging.DecodeCursor(cursor, len(q.cursorNumbers()))
	if !ok || numbers[0] > paging.LastMicro {
		return q, paging.ErrBadCursor
	}
	if q.After = (paging.Cursor{CreatedAt: time.UnixMicro(int64(numbers[0])), ID: id}); q.Order == Shortest {
		q.AfterPly = int(min(numbers[1], math.MaxInt32))
	}
	return q, nil
}
