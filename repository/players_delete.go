package repository

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/notify"
	"github.com/sternhalma/sternhalma/internal/platform/jobs"
	"github.com/sternhalma/sternhalma/internal/player"
	"github.com/sternhalma/sternhalma/internal/tournament"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// ownGames follows a SELECT of columns of the games g that player $1 created.
const ownGames = ` FROM participants p JOIN games g ON g.id = p.game_id WHERE p.player_id = $1 AND g.creator_id = $1`

// DeleteAccount removes all that names or signs in a player, except their tokens: see [Players.FinishDeletion].
// It holds the lock that taking a seat needs, so they gain no game afterwards. It queues a job in case nobody finishes it.
func (s *Players) DeleteAccount(ctx context.Context, id uuid.UUID) error {
	rematches, err := s.rematchesOfOwnGames(ctx, id)
	if err != nil {
		return err
	}
	var (
		renames func(*pgx.Batch)
		revoke  func(*pgx.Batch)
		was     *player.Account
		named   []uuid.UUID // the tournaments that are named after the player
	)
	return db.Transact(ctx, s.DB, func(b *pgx.Batch) {
		was = queuePlayerLock(b, id, nil)
		b.Queue(`UPDATE players SET name = '', username = NULL, password_hash = NULL, metadata = NULL, settings = NULL, deleted_at = $2
			WHERE id = $1 AND deleted_at IS NULL`, id, s.Now())
		renames = queueRename(b, id)
		revoke = s.queueFindGrants(b, id)
		b.Queue(`SELECT id, name FROM tournaments WHERE creator_id = $1`, id).Query(func(rows pgx.Rows) error {
			var t tournament.Summary
			_, err := pgx.ForEachRow(rows, []any{&t.ID, &t.Name}, func() error {
				if tournament.NamedAfter(t.Name, was.Name, was.Username) {
					named = append(named, t.ID)
				}
				return nil
			})
			return err
		})
	}, func(b *pgx.Batch) {
		for _, table := range []string{"identities", "search_terms", "presence", "holidays", "puzzle_attempts"} {
			b.Queue(`DELETE FROM `+table+` WHERE player_id = $1`, id)
		}
		queueForgetGuesses(b, id)
		queueForgetFriends(b, id)
		b.Queue(`DELETE FROM blocks WHERE player_id = $1 OR blocked_id = $1`, id)
		b.Queue(`UPDATE tournaments SET name = '', version = version + 1 WHERE id = ANY ($1)`, named)
		queueDeleteMessages(b, id)
		b.Queue(`UPDATE reports SET text = NULL WHERE reporter_id = $1`, id)
		queueForgetEmails(b, id)
		revoke(b)
		renames(b)
		b.Queue(`DELETE FROM game_metadata WHERE game_id IN (SELECT g.id`+ownGames+`)`, id)
		b.Queue(`UPDATE seats SET label = NULL WHERE label IS NOT NULL AND game_id IN (SELECT g.id`+ownGames+`)`, id)
		b.Queue(`UPDATE seats SET label = NULL WHERE label IS NOT NULL AND game_id = ANY ($1)`, rematches)
		queueJobs(b, jobs.Job{OwnerID: id, ID: id, Kind: player.DeletionJob, CreatedAt: s.Now().Add(time.Minute)})
		if !was.Deleted {
			s.queueNotice(b, notify.PlayerDeleted, id, uuid.Nil)
		}
	})
}

// FinishDeletion removes the tokens of a deleted player who has left their games, and the job that would have seen to both.
func (s *Players) FinishDeletion(ctx context.Context, id uuid.UUID) error {
	return db.Transact(ctx, s.DB, func(b *pgx.Batch) {
		b.Queue(`DELETE FROM tokens WHERE player_id = $1`, id)
		b.Queue(`DELETE FROM jobs WHERE owner_id = $1 AND id = $1 AND attempts = 0`, id)
	}, func(*pgx.Batch) {})
}

// rematchesOfOwnGames follows each chain of rematches to its end: schema 4 copied a creator's labels into those that others asked for.
func (s *Players) rematchesOfOwnGames(ctx context.Context, player uuid.UUID) ([]uuid.UUID, error) {
	const linked = ` AND g.rematch_game_id IS NOT NULL`
	seen := map[uuid.UUID]bool{}
	next, err := db.List(ctx, s.DB, pgx.RowTo[uuid.UUID], `SELECT g.rematch_game_id`+ownGames+linked, player)
	for len(next) > 0 {
		for _, id := range next {
			seen[id] = true
		}
		next, err = db.List(ctx, s.DB, pgx.RowTo[uuid.UUID], `SELECT g.rematch_game_id FROM games g WHERE g.id = ANY ($1)`+linked, next)
		next = slices.DeleteFunc(next, func(id uuid.UUID) bool { return seen[id] })
	}
	return slices.Collect(maps.Keys(seen)), err
}
