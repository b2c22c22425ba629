package repository

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// Names returns those of the players who exist, deleted or not.
func (s *Webhooks) Names(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]game.Player, error) {
	players := make(map[uuid.UUID]game.Player, len(ids))
	return players, db.Each(ctx, s.DB, func(row pgx.CollectableRow) error {
		var p game.Player
		err := row.Scan((*[16]byte)(&p.ID), &p.Name, &p.Deleted, &p.Engine)
		players[p.ID] = p
		return err
	}, `SELECT id, name, deleted_at IS NOT NULL, engine FROM players WHERE id = ANY ($1)`, ids)
}
