package repository

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/tournament"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// MarkSeen writes an entry at most once a round. It passes over any that is being changed, so it is part of no deadlock.
func (s *Tournaments) MarkSeen(ctx context.Context, at map[uuid.UUID]time.Time) error {
	players, times := make([]uuid.UUID, 0, len(at)), make([]time.Time, 0, len(at))
	for player, seen := range at {
		players, times = append(players, player), append(times, seen)
	}
	return db.Exec(ctx, s.DB, `
		UPDATE tournament_players SET unseen_since = NULL WHERE (tournament_id, player_id) IN (
			SELECT e.tournament_id, e.player_id
			FROM unnest($1::uuid[], $2::timestamptz[]) seen (player_id, at) JOIN tournament_players e USING (player_id)
			WHERE e.unseen_since <= seen.at FOR NO KEY UPDATE OF e SKIP LOCKED)`, players, times)
}

const selectUnseen = `SELECT json_object_agg(player_id, unseen_since) FROM tournament_players WHERE tournament_id = $1 AND unseen_since IS NOT NULL`

// Unseen returns those of the players whom a tournament has yet to see in its round.
func (s *Tournaments) Unseen(ctx context.Context, id uuid.UUID, players []uuid.UUID) (tournament.Unseen, error) {
	return db.One(ctx, s.DB, pgx.RowTo[tournament.Unseen], selectUnseen+` AND player_id = ANY ($2)`, id, players)
}
