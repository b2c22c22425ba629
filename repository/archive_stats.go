package repository

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/archive"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// ownResults picks the rows of participants that count for player $1. $2 says that only public games do.
const ownResults = ` FROM participants WHERE player_id = $1 AND rank IS NOT NULL AND (public OR NOT $2) `

// Stats returns a player's statistics. Its cost grows with their streak, and not with their games.
func (s *Archive) Stats(ctx context.Context, player uuid.UUID, publicOnly bool) (stats archive.Stats, err error) {
	if stats.Layouts, err = s.results(ctx, player, publicOnly); len(stats.Layouts) == 0 {
		return stats, err
	}
	// The best plan depends on how many games the player has, so each statement is planned afresh.
	args := []any{pgx.QueryExecModeExec, player, publicOnly}
	for best, first := range map[*archive.Bests]string{
		&stats.FastestWin:  `AND win_moves > 0 ORDER BY win_moves`,
		&stats.LongestJump: `AND jumps > 0 ORDER BY jumps DESC`,
	} {
		if err := db.Each(ctx, s.DB, func(row pgx.CollectableRow) (err error) {
			*best, err = pgx.RowToStructByPos[archive.Bests](row)
			return err
		}, `SELECT game_id, win_moves, jumps, jump_ply`+ownResults+first+`, finished_at, game_id LIMIT 1`, args...); err != nil {
			return stats, err
		}
	}
	stats.Streak, err = db.One(ctx, s.DB, pgx.RowTo[int], `
		SELECT count(*)`+ownResults+`AND finished_at > coalesce((SELECT max(finished_at)`+ownResults+`AND NOT won), '-infinity')`, args...)
	return stats, err
}

// Meetings returns the games in which two players have a rank on different sides, in the order of their ends.
func (s *Archive) Meetings(ctx context.Context, player, opponent uuid.UUID, publicOnly bool) ([]archive.Meeting, error) {
	// The two histories are merged in their index. Only a game that is in both has its row read, as details.
	return db.List(ctx, s.DB, pgx.RowToStructByPos[archive.Meeting], `
		SELECT own.game_id, coalesce(details.win_moves, 0), coalesce(details.jumps, 0), coalesce(details.jump_ply, 0), own.layout, own.rank, other.rank
		FROM participants own
		JOIN participants other ON other.game_id = own.game_id AND other.created_at = own.created_at
		JOIN participants details ON details.game_id = own.game_id AND details.player_id = own.player_id
		WHERE own.player_id = $1 AND other.player_id = $2 AND own.side <> other.side
			AND own.rank IS NOT NULL AND other.rank IS NOT NULL AND (own.public OR NOT $3)
		ORDER BY details.finished_at, own.game_id`, pgx.QueryExecModeExec, player, opponent, publicOnly)
}

// GamesWithoutBests looks through a page of games in id order. It returns where to go on, which is uuid.Nil at the end.
func (s *Archive) GamesWithoutBests(ctx context.Context, after uuid.UUID) (found []uuid.UUID, next uuid.UUID, err error) {
	page, err := s.GameIDs(ctx, after, 200)
	if len(page) == 0 {
		return nil, uuid.Nil, err
	}
	found, err = db.List(ctx, s.DB, pgx.RowTo[uuid.UUID], `
		SELECT DISTINCT game_id FROM participants WHERE game_id = ANY ($1) AND rank IS NOT NULL AND jumps IS NULL`, page)
	if err != nil {
		return nil, uuid.Nil, err
	}
	return found, page[len(page)-1], nil
}

// StoreBests stores each player's bests in some games.
func (s *Archive) StoreBests(ctx context.Context, games []map[uuid.UUID]archive.Bests) error {
	return db.Transact(ctx, s.DB, func(b *pgx.Batch) {
		for _, bests := range games {
			for player, best := range bests {
				b.Queue(`SELECT FROM games WHERE id = $1 FOR NO KEY UPDATE`, best.GameID) // as a commit of the game does first, so that they take turns
				b.Queue(`UPDATE participants SET win_moves = $3, jumps = $4, jump_ply = $5 WHERE game_id = $1 AND player_id = $2`,
					best.GameID, player, best.WinMoves, best.Jumps, best.JumpPly)
			}
		}
	}, func(*pgx.Batch) {})
}
