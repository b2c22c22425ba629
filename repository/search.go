package repository

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/search"
)

// SearchGames returns the games that a query picks, newest first, in one statement.
func (s *Store) SearchGames(ctx context.Context, q search.Query) ([]*match.Game, error) {
	b := searchBuilder{q: q}
	sql := selectGames + `(` + b.page() + `) page JOIN games g ON g.id = page.game_id` + joinLastMove +
		`ORDER BY page.created_at DESC, page.game_id DESC`
	// The best index depends on the values, so the statement is planned afresh each time.
	return list(ctx, s, scanGame, sql, append([]any{pgx.QueryExecModeExec}, b.args...)...)
}

// searchBuilder writes the SQL of a search. Values only ever enter it as arguments.
type searchBuilder struct {
	q    search.Query
	args []any
}

// A branch is a part of the result that one index holds in order, so that reading can stop when the page is full.
// It selects from listings l, joined to a row of participants for each person that it is about.
type branch struct {
	people []string // their aliases; the first one's history gives the order
	where  []string
}

func (br branch) and(conditions ...string) branch {
	return branch{people: br.people, where: slices.Concat(br.where, conditions)}
}

func (b *searchBuilder) arg(v any) string {
	b.args = append(b.args, v)
	return fmt.Sprintf("$%d", len(b.args))
}

// with returns the branch narrowed to a person's games.
func (b *searchBuilder) with(br branch, alias string, player uuid.UUID, conditions ...string) branch {
	br = br.and(alias+`.game_id = l.game_id`, alias+`.player_id = `+b.arg(player)).and(conditions...)
	br.people = append(slices.Clip(br.people), alias)
	return br
}

// page selects the keys of one page.
func (b *searchBuilder) page() string {
	var selects []string
	for _, visible := range b.visible(b.people(b.attributes())) {
		for _, br := range b.lengths(visible) {
			selects = append(selects, `(`+b.keys(br)+`)`)
		}
	}
	return `SELECT * FROM (` + strings.Join(selects, ` UNION ALL `) + `) branches
		ORDER BY created_at DESC, game_id DESC LIMIT ` + b.arg(b.q.Limit)
}

func (b *searchBuilder) attributes() (br branch) {
	q := b.q
	for _, f := range []struct {
		column string
		set    bool
		value  any
	}{
		{"status", q.Status != "", string(q.Status)},
		{"layout", q.Layout != "", string(q.Layout)},
		{"reason", q.Reason != "", string(q.Reason)},
		{"extended_jumps", q.ExtendedJumps != nil, q.ExtendedJumps},
		{"rated", q.Rated != nil, q.Rated},
	} {
		if f.set {
			br = br.and(`l.` + f.column + ` = ` + b.arg(f.value))
		}
	}
	return br
}

func (b *searchBuilder) people(br branch) branch {
	q := b.q
	if q.Winner != uuid.Nil {
		br = b.with(br, "winner", q.Winner, `winner.won`)
	}
	if q.Player != uuid.Nil {
		br = b.with(br, "player", q.Player)
		if q.Status == match.Waiting || q.Status == match.Active {
			br = br.and(`player.unfinished`) // implied, but it opens a far smaller index
		}
	}
	if q.Opponent != uuid.Nil {
		br = b.with(br, "opponent", q.Opponent, `opponent.side IS NOT NULL`)
		if q.Player != uuid.Nil {
			br = br.and(`opponent.side <> player.side`)
		}
	}
	return br
}

// visible splits a branch into the public games and the viewer's others.
func (b *searchBuilder) visible(br branch) []branch {
	q := b.q
	switch q.Viewer {
	case uuid.Nil:
		return []branch{br.and(`l.public`)}
	case q.Player, q.Opponent, q.Winner:
		return []branch{br}
	}
	own := b.with(branch{where: br.where}, "viewer", q.Viewer, `NOT viewer.public`)
	own.people = append(own.people, br.people...)
	return []branch{br.and(`l.public`), own}
}

// lengths splits a branch into the games that are over, whose length is indexed, and the few that are not.
func (b *searchBuilder) lengths(br branch) []branch {
	if b.q.MinPly == 0 && b.q.MaxPly == nil {
		return []branch{br}
	}
	inRange := func(ply string) string {
		if b.q.MaxPly == nil {
			return ply + ` >= ` + b.arg(b.q.MinPly)
		}
		return ply + ` BETWEEN ` + b.arg(b.q.MinPly) + ` AND ` + b.arg(*b.q.MaxPly)
	}
	return []branch{
		br.and(inRange(`l.final_ply`)),
		br.and(`l.final_ply IS NULL`, inRange(`(SELECT ply FROM games WHERE id = l.game_id)`)),
	}
}

func (b *searchBuilder) keys(br branch) string {
	q, from, first := b.q, `listings l`, `l`
	for _, alias := range slices.Backward(br.people) {
		from, first = `participants `+alias+`, `+from, alias
	}
	createdAt, id := first+`.created_at`, first+`.game_id`
	if q.Since != nil {
		br = br.and(createdAt + ` >= ` + b.arg(*q.Since))
	}
	if q.Until != nil {
		br = br.and(createdAt + ` < ` + b.arg(*q.Until))
	}
	if !q.After.IsZero() {
		br = br.and(fmt.Sprintf(`(%s, %s) < (%s, %s)`, createdAt, id, b.arg(q.After.CreatedAt), b.arg(q.After.ID)))
	}
	return fmt.Sprintf(`SELECT %[1]s, %[2]s FROM %[3]s WHERE %[4]s ORDER BY %[1]s DESC, %[2]s DESC LIMIT %[5]s`,
		createdAt, id, from, strings.Join(br.where, ` AND `), b.arg(q.Limit))
}
