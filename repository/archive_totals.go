package repository

import (
	"context"
	"encoding/binary"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/archive"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// results returns a player's results in each layout that they have finished a game of. Its cost does not grow with their games.
func (s *Archive) results(ctx context.Context, player uuid.UUID, publicOnly bool) ([]archive.Results, error) {
	return db.List(ctx, s.DB, pgx.RowToStructByPos[archive.Results], `
		SELECT layout, sum(games), sum(won), sum(drawn), round(sum(rank_sum) / sum(games), 2)::float8
		FROM player_totals WHERE player_id = $1 AND (public OR NOT $2)
		GROUP BY layout HAVING sum(games) > 0 ORDER BY sum(games) DESC, layout`,
		player, publicOnly)
}

// queuePlayerTotals counts a game that has just finished, and moves one that has been hidden or shown again.
// The swap of the game's row, in the same transaction, makes each happen once.
func (s *Games) queuePlayerTotals(b *pgx.Batch, g *game.Game) {
	var changes map[bool]int // by whether the totals are of public games
	switch {
	case g.JustFinished():
		changes = map[bool]int{g.Listed(): +1}
	case g.Relisted() && g.Visibility == game.Public:
		changes = map[bool]int{g.Listed(): +1, !g.Listed(): -1}
	default:
		return
	}
	for _, id := range inLockOrder(g.Participants()) {
		for _, public := range []bool{false, true} {
			if p, n := g.PartOf(id), changes[public]; p.Rank > 0 && n != 0 {
				b.Queue(addToPlayerTotals, id, s.shardKeyBeside(g.ID), public, g.Rules.Layout,
					n, countIf(p.Won, n), countIf(p.Rank == 1 && !p.Won, n), n*p.Rank)
			}
		}
	}
}

const addToPlayerTotals = `
	INSERT INTO player_totals AS t (player_id, shard_key, public, layout, games, won, drawn, rank_sum) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
	ON CONFLICT (player_id, shard_key, public, layout) DO UPDATE
	SET games = t.games + $5, won = t.won + $6, drawn = t.drawn + $7, rank_sum = t.rank_sum + $8`

func countIf(counts bool, n int) int {
	if counts {
		return n
	}
	return 0
}

// shardKeyBeside returns the same id for all games on one server, and one that is stored there, so that a commit needs no other.
func (s *Games) shardKeyBeside(game uuid.UUID) (key uuid.UUID) {
	for n := range uint32(1 << 16) {
		if binary.BigEndian.PutUint32(key[12:], n); s.backend.NodeOf(key) == s.backend.NodeOf(game) {
			return key
		}
	}
	return game // whose shard isolates it
}
