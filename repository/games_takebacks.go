package repository

import (
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// A takeback moves rows from moves to withdrawn_moves, which frees their plies. Each keeps its version, so event_log only grows.

type withdrawnMoveRow struct {
	moveRow

	TakenBackVersion int `sql:"taken_back_version integer"`
}

var (
	withdrawnMoveColumns = db.ColumnsOf[withdrawnMoveRow]()
	insertWithdrawnMove  = withdrawnMoveColumns.Insert("withdrawn_moves")
)

// standingMoves is the moves of game $1 that stood at version $2, whatever has been taken back since.
const standingMoves = `(
	SELECT version, ply, seat, checkpoint FROM moves WHERE game_id = $1 AND version <= $2
	UNION ALL
	SELECT version, ply, seat, checkpoint FROM withdrawn_moves WHERE game_id = $1 AND version <= $2 AND taken_back_version > $2) standing`

// queueWithdrawal expects the withdrawn moves to be stored, as no command both plays a move and takes one back.
func queueWithdrawal(b *pgx.Batch, g *game.Game, takenBack game.Event) {
	b.Queue(`DELETE FROM moves WHERE game_id = $1 AND ply > $2`, g.ID, takenBack.Takeback.Ply)
	for _, e := range takenBack.Takeback.Withdrawn {
		b.Queue(insertWithdrawnMove, withdrawnMoveColumns.Values(withdrawnMoveRow{moveRowOf(g, e), takenBack.Version})...)
	}
}

// WithdrawnMoves returns the moves that once had a ply.
func (s *Games) WithdrawnMoves(ctx context.Context, game uuid.UUID, ply int) ([]game.Move, error) {
	return db.List(ctx, s.DB, moveScanner(), `
		SELECT ply, seat, corner, path, played_at FROM withdrawn_moves WHERE game_id = $1 AND ply = $2`, game, ply)
}

// EventsSinceMoveOf returns a run of events that replays a game from before a seat's last move, up to its snapshot.
func (s *Games) EventsSinceMoveOf(ctx context.Context, g *game.Game, seat engine.Seat) ([]game.Event, error) {
	ply, err := db.One(ctx, s.DB, pgx.RowTo[int],
		`SELECT coalesce((SELECT ply FROM `+standingMoves+` WHERE seat = $3 ORDER BY ply DESC LIMIT 1), 0)`, g.ID, g.Version, int(seat))
	if err != nil {
		return nil, err
	}
	return s.EventsAround(ctx, g, ply, g.State.Ply)
}

// eachWithdrawnSince visits the moves that stood at the games' snapshots, and have been withdrawn since.
func (s *Games) eachWithdrawnSince(ctx context.Context, games []*game.Game, visit func(game uuid.UUID, m game.Move)) error {
	snapshots := map[uuid.UUID]int{}
	for _, g := range games {
		if g.Takebacks && g.Status == game.Active {
			snapshots[g.ID] = g.Version
		}
	}
	if len(snapshots) == 0 {
		return nil
	}
	var (
		id                [16]byte
		played, takenBack int
		scan              = moveScanner(&id, &played, &takenBack)
	)
	return db.Each(ctx, s.DB, func(row pgx.CollectableRow) error {
		m, err := scan(row)
		if version := snapshots[id]; err == nil && played <= version && version < takenBack {
			visit(id, m)
		}
		return err
	}, `
		SELECT ply, seat, corner, array_remove(path, NULL), played_at, game_id, version, taken_back_version
		FROM withdrawn_moves WHERE game_id = ANY ($1)`, slices.Collect(maps.Keys(snapshots)))
}
