package repository

import (
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/search"
)

// SearchGames returns the games that a query picks, newest first, in one statement.
func (s *Store) SearchGames(ctx context.Context, q search.Query) ([]*match.Game, error) {
	var b searchBuilder
	sql := selectGames + `(` + b.page(q) + `) page JOIN games g ON g.id = page.id` + joinLastMove +
		`ORDER BY page.created_at DESC, page.id DESC`
	// The best index depends on the values, so the statement is planned afresh each time.
	return list(ctx, s, scanGame, sql, append([]any{pgx.QueryExecModeExec}, b.args...)...)
}

// searchBuilder writes the SQL of a search. Values only ever enter it as arguments.
type searchBuilder struct{ args []any }

func (b *searchBuilder) arg(v any) string {
	b.args = append(b.args, v)
	return fmt.Sprintf("$%d", len(b.args))
}

// page selects the keys of one page. Each branch walks an index in order, and stops when it has enough.
func (b *searchBuilder) page(q search.Query) string {
	const public = `g.visibility = 'public'`
	switch {
	case q.Viewer == uuid.Nil:
		return b.branch(q, q.Player, public)
	case q.Viewer == q.Player:
		return b.branch(q, q.Player, `true`)
	}
	own := `g.visibility <> 'public'`
	if q.Player != uuid.Nil {
		own += ` AND EXISTS (SELECT FROM participants o WHERE o.game_id = g.id AND o.player_id = ` + b.arg(q.Player) + `)`
	}
	return `(` + b.branch(q, q.Player, public) + `) UNION ALL (` + b.branch(q, q.Viewer, own) + `)
		ORDER BY created_at DESC, id DESC LIMIT ` + b.arg(q.Limit)
}

// branch selects matching keys from one player's history, or from all games if player is uuid.Nil.
func (b *searchBuilder) branch(q search.Query, player uuid.UUID, condition string) string {
	from, createdAt, id := `games g`, `g.created_at`, `g.id`
	where := []string{condition}
	if player != uuid.Nil {
		from, createdAt, id = `participants p JOIN games g ON g.id = p.game_id`, `p.created_at`, `p.game_id`
		where = append(where, `p.player_id = `+b.arg(player))
	}
	if q.Status != "" {
		where = append(where, `g.status = `+b.arg(string(q.Status)))
	}
	if !q.After.IsZero() {
		where = append(where, fmt.Sprintf(`(%s, %s) < (%s, %s)`, createdAt, id, b.arg(q.After.CreatedAt), b.arg(q.After.ID)))
	}
	return fmt.Sprintf(`SELECT %[1]s AS created_at, %[2]s AS id FROM %[3]s WHERE %[4]s ORDER BY %[1]s DESC, %[2]s DESC LIMIT %[5]s`,
		createdAt, id, from, strings.Join(where, " AND "), b.arg(q.Limit))
}
