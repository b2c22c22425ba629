package archive

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/player"
)

// An export holds at most two pages of games and two batches of their moves, so its memory is constant.
const (
	maxExports       = 8 // at once, on one replica
	exportPageGames  = 200
	exportBatchMoves = 10_000 // and the rest of the game that crosses this
)

// Detail is how much of each game an export reads.
type Detail int

// Each includes the one before.
const (
	GamesOnly Detail = iota
	WithMoves
	WithPositions
)

// Exported is a game, with the [Detail] that was asked for.
type Exported struct {
	Game      *game.Game
	Moves     []game.Move
	Positions []engine.Position // after each move
}

// Export calls emit with each game that a search would list, in its order.
// It passes over damaged games, and ends with an error that says so.
// It reads one batch ahead of emit, and then waits for it without a database connection.
func (s *Archive) Export(ctx context.Context, c player.Caller, q Query, detail Detail, emit func(Exported) error) error {
	q, err := q.checkOrder()
	if err != nil {
		return err
	}
	if err := s.exports.Enter(ctx); err != nil {
		return err
	}
	defer s.exports.Leave()

	// The database reads the next batch while this one is written.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var (
		batches = make(chan []Exported)
		readErr error
	)
	go func() {
		defer close(batches)
		readErr = s.readExport(ctx, c, q, detail, batches)
	}()
	for batch := range batches {
		for _, game := range batch {
			if err := emit(game); err != nil {
				return err
			}
		}
	}
	return readErr
}

func (s *Archive) readExport(ctx context.Context, c player.Caller, q Query, detail Detail, batches chan<- []Exported) error {
	damage := game.DamageError{}
	for q.Viewer, q.Limit = c.ID, exportPageGames; ; {
		if s.Games.Hub.Released() {
			return fault.New(fault.Unavailable, "The server is shutting down. Export again. In the default order, set until just after the last game received.")
		}
		if err := s.Auth.Recheck(ctx, c); err != nil {
			return err
		}
		games, err := readLarge(ctx, s, damage, func() ([]*game.Game, error) { return s.Store.SearchGames(ctx, q) })
		if err != nil {
			return err
		}
		if err := s.readMoves(ctx, games, detail, damage, batches); err != nil {
			return err
		}
		if len(games) < q.Limit {
			break
		}
		q = q.Past(games[len(games)-1])
	}
	if len(damage) == 0 {
		return nil
	}
	return &fault.Error{Code: fault.Internal, Cause: damage, Detail: fmt.Sprintf(
		"The export is complete but for damaged games: %d (%s). Give the server's operator the X-Request-Id header.",
		len(damage), strings.Join(uuid.UUIDs(slices.Collect(maps.Keys(damage))).Strings(), ", "))}
}

func (s *Archive) readMoves(ctx context.Context, all []*game.Game, detail Detail, damage game.DamageError, batches chan<- []Exported) error {
	for games := range game.Batches(all, exportBatchMoves) {
		histories, err := readLarge(ctx, s, damage, func() ([][]game.Event, error) {
			if detail == GamesOnly {
				return make([][]game.Event, len(games)), nil
			}
			return s.Games.Store.Histories(ctx, games)
		})
		if err != nil {
			return err
		}
		var batch []Exported
		for i, g := range games {
			exported := Exported{Game: g, Moves: game.Moves(histories[i])}
			if detail == WithPositions && damage[g.ID] == nil {
				if exported.Positions, err = positionsOf(g, histories[i]); err != nil {
					damage[g.ID] = err
				}
			}
			if damage[g.ID] == nil {
				batch = append(batch, exported)
			} else if g.Imported && s.isDeleted(ctx, g.ID) {
				delete(damage, g.ID)
			}
		}
		select {
		case batches <- batch:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// positionsOf replays a game, since marbles can also leave the board.
func positionsOf(g *game.Game, events []game.Event) (after []engine.Position, _ error) {
	frames, err := g.Replay(events)
	for _, f := range frames {
		if f.Move != nil {
			after = append(after, f.Position)
		}
	}
	return after, err
}

// readLarge takes a turn among the large reads, and adds any damage that the read finds to the rest.
func readLarge[T any](ctx context.Context, s *Archive, damage game.DamageError, read func() (T, error)) (result T, err error) {
	if err := s.LargeReads.Enter(ctx); err != nil {
		return result, err
	}
	defer s.LargeReads.Leave()
	result, err = read()
	if found, ok := errors.AsType[game.DamageError](err); ok {
		maps.Copy(damage, found)
		return result, nil
	}
	return result, err
}
