package repository

import (
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/match"
)

// queueListings writes the rows that a game is found by: in searches, inboxes and statistics.
func queueListings(b *pgx.Batch, g *match.Game) {
	var finalPly *int
	if g.Over() {
		finalPly = &g.State.Ply
	}
	listing := []any{
		g.ID, g.CreatedAt, g.Visibility == match.Public, string(g.Rules.Layout), g.Rules.ExtendedJumps, g.Rated,
		string(g.Status), orNull(string(g.State.Ending)), finalPly,
	}
	b.Queue(`
		INSERT INTO listings (game_id, created_at, public, layout, extended_jumps, rated, status, reason, final_ply)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
		ON CONFLICT (game_id) DO UPDATE SET status = $7, reason = $8, final_ply = $9`,
		listing...)

	players := g.Participants()
	if slices.ContainsFunc(g.Unsaved, func(e match.Event) bool { return e.Type == match.PlayerLeft }) {
		b.Queue(`DELETE FROM participants WHERE game_id = $1 AND player_id <> ALL ($2)`, g.ID, players)
	}
	for _, id := range players {
		p := g.PartOf(id)
		b.Queue(`
			INSERT INTO participants (
				game_id, created_at, public, layout, extended_jumps, rated, status, reason, final_ply,
				player_id, unfinished, invited, side, won, rank)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)
			ON CONFLICT (game_id, player_id) DO UPDATE SET
				status = $7, reason = $8, final_ply = $9, unfinished = $11, invited = $12, side = $13, won = $14, rank = $15`,
			slices.Concat(listing, []any{id, !g.Over(), p.Invited, p.Side, p.Won, orNull(p.Rank)})...)
	}
}
