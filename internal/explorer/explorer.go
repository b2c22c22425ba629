// Package explorer answers what is played in a position and how it turns out, from an index of the finished public games.
//
// A background job replays finished games in batches, and stores a row for each, with a 64-bit hash of each position.
// Most positions occur once, so to stay small the GIN index on those rows holds only a hash's low bits, which about
// 32 positions share. A query then checks the whole hash in the row. The index keeps 16 bits at first, and four more
// each time the archive has grown 16 times. It keeps all the bits of a game's first six positions, which many games share.
//
// Popular positions also get running totals, so that the start costs no more to look up than a rare position.
// The most popular have them by week and rating too.
package explorer

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"sync/atomic"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/paging"
	"github.com/sternhalma/sternhalma/internal/play"
)

// Store keeps the index.
type Store interface {
	IndexGames(ctx context.Context, games []Visits) error
	UnindexGame(ctx context.Context, id uuid.UUID) error
	CountUnindexedGames(ctx context.Context) (int, error)
	// UnindexedGames looks through a page of games in id order. It returns where to go on, which is uuid.Nil at the end.
	UnindexedGames(ctx context.Context, after uuid.UUID) (found []uuid.UUID, next uuid.UUID, err error)
	CountOutcomes(ctx context.Context, q PositionQuery) ([]Count, error)
	GamesThatReached(ctx context.Context, q PositionQuery, after paging.Cursor, limit int) ([]Reached, error)
}

// Explorer is one replica's reader and writer of the index. Set every field.
type Explorer struct {
	Store  Store
	Source play.Store // of the games to index
	Logger *slog.Logger

	backlog atomic.Int64
}

// Query is a position with a seat to move. Of the rules, only the layout, the board and extended jumps set games apart.
type Query struct {
	Filters

	Rules    engine.Rules
	Position engine.Position
	Seat     engine.Seat
	Player   uuid.UUID // who had a seat; uuid.Nil for anyone
	ToMove   *bool     // whether the player had the seat to move, or another
}

func (q Query) keys() PositionQuery {
	keys := PositionQuery{Position: PositionKey(q.Rules, q.Position, q.Seat), Filters: q.Filters}
	for seat := range engine.Seat(q.Rules.Layout.Seats()) {
		if q.Player != uuid.Nil && (q.ToMove == nil || *q.ToMove == (seat == q.Seat)) {
			keys.Seats = append(keys.Seats, SeatKey(q.Player, seat))
		}
	}
	return keys
}

// Continuation is a move, the games that went on with it, and those of them that the mover's side won and drew.
type Continuation struct {
	Path              engine.Path
	Games, Won, Drawn int
}

// Explore returns how many games reached a position, and how they went on, most played first.
// It leaves out the moves that the query's rules forbid.
func (e *Explorer) Explore(ctx context.Context, q Query) (games int, moves []Continuation, err error) {
	counts, err := e.Store.CountOutcomes(ctx, q.keys())
	byMove := map[engine.Move]Continuation{}
	for _, c := range counts {
		games += c.Games
		m := byMove[c.Outcome.Move()]
		m.Games += c.Games
		if c.Outcome.Won() {
			m.Won += c.Games
		} else if c.Outcome.Drawn() {
			m.Drawn += c.Games
		}
		byMove[c.Outcome.Move()] = m
	}
	for _, path := range q.Rules.LegalPaths(q.Position, q.Seat) {
		if m := byMove[path.Move()]; m.Games > 0 {
			moves = append(moves, Continuation{path, m.Games, m.Won, m.Drawn})
		}
	}
	slices.SortStableFunc(moves, func(a, b Continuation) int { return cmp.Or(b.Games-a.Games, b.Won-a.Won) })
	return games, moves, err
}

// Games returns a page of the games that reached a position, newest first.
func (e *Explorer) Games(ctx context.Context, q Query, after paging.Cursor, limit int) (paging.Page[Reached], error) {
	reached, err := e.Store.GamesThatReached(ctx, q.keys(), after, limit+1)
	return paging.Cut(reached, limit), game.SkipDamaged(ctx, e.Logger, err)
}
