package repository

import (
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/player"
)

func (s *Players) queueNotice(b *pgx.Batch, n player.Notice) {
	if s.NoticeJobs == nil {
		return
	}
	n.At = s.Now()
	queueJobs(b, s.NoticeJobs(n)...)
}

// revocation is the deletion of some of a player's tokens, over the two batches of a transaction.
type revocation struct {
	player uuid.UUID
	tokens []uuid.UUID
}

// queueDelete deletes those that meet a condition, in which $1 is the player.
func (r *revocation) queueDelete(b *pgx.Batch, condition string, arg any) {
	b.Queue(`DELETE FROM tokens WHERE player_id = $1 AND `+condition+` RETURNING id`, r.player, arg).Query(func(rows pgx.Rows) (err error) {
		r.tokens, err = pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
		return err
	})
}

// queueDeleteAllBut fails with storage.ErrNotFound if the kept token is gone. So under the player's lock, two devices that sign
// each other out cannot both succeed, which would leave a guest with no way in.
func (r *revocation) queueDeleteAllBut(b *pgx.Batch, kept uuid.UUID) {
	b.Queue(`SELECT FROM tokens WHERE id = $1`, kept).Exec(notFoundIfNone)
	r.queueDelete(b, `id <> $2`, kept)
}

func (s *Players) queueRevoked(b *pgx.Batch, r revocation) {
	for _, id := range r.tokens {
		s.queueNotice(b, player.Notice{Type: player.NoticeTokenRevoked, PlayerID: r.player, TokenID: id})
	}
}
