package repository

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/archive"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// SearchGames returns the games that a query picks, in its order. With a game.DamageError it returns the sound ones,
// and has read on to make up their number.
func (s *Archive) SearchGames(ctx context.Context, q archive.Query) (found []*game.Game, err error) {
	var paired []uuid.UUID
	if q.Tournament != uuid.Nil {
		// This spares games an index.
		paired, err = db.List(ctx, s.DB, pgx.RowTo[uuid.UUID], `SELECT game_id FROM pairings WHERE tournament_id = $1 AND game_id IS NOT NULL`, q.Tournament)
		if paired == nil {
			return nil, err
		}
	}
	damage := game.DamageError{}
	for limit := q.Limit; ; q.Limit = limit - len(found) {
		b := searchBuilder{q: q, paired: paired, lateral: s.backend.AllowsLateralLimit(), args: pgx.NamedArgs{}}
		branches := b.branches()
		if len(branches) == 0 {
			return nil, nil // the filters contradict each other
		}
		sql := selectGames(`(`+b.page(branches)+`) page JOIN games g ON g.id = page.game_id`) + b.orderBy(b.sortKey(`page.`))
		// The best index depends on the values, so the statement is planned afresh each time.
		page, err := db.List(ctx, s.DB, gameScanner(damage), sql, pgx.QueryExecModeExec, b.args)
		if err != nil {
			return nil, err
		}
		if found = damage.Drop(append(found, page...)); len(page) < q.Limit || len(found) == limit {
			return found, damage.OrNil()
		}
		q = q.Past(page[len(page)-1])
	}
}

// searchBuilder writes the SQL of a search. Values only ever enter it as arguments.
type searchBuilder struct {
	q       archive.Query
	paired  []uuid.UUID // the games of its tournament
	lateral bool        // the backend can take a page from each run of an index
	args    pgx.NamedArgs
}

// A branch is a part of the result that one index holds in order, so that reading can stop when the page is full.
// It selects from a row of participants for each person that it is about, or from listings if there is none.
// The two tables have the same columns about a game.
type branch struct {
	people []string // their aliases
	player string   // the placeholder of the first one's id
	where  []string
	kinds  kinds
	// anyKind says that the kinds need no condition.
	anyKind bool
	bands   []int // if set, it is led instead by the active public games in these bands of plies
	// plies is its condition on final_ply, if it is one of listings and has one.
	plies string
	// few says that its conditions leave few games, which are to be sorted. Reading in order would pass all the others.
	few bool
	// unfinished says that it has only its people's unfinished games, which have a small index of their own.
	unfinished bool
}

// lead returns the alias of the rows that the branch is filtered and ordered by.
func (br branch) lead() string {
	if len(br.people) == 0 {
		return "listings"
	}
	return br.people[0]
}

func (br branch) and(conditions ...string) branch {
	br.where = slices.Concat(br.where, conditions)
	return br
}

func (br branch) of(kinds kinds) branch {
	br.kinds, br.anyKind = kinds, false
	return br
}

// arg returns the placeholder of a value. It is named, as its branch may be dropped, and PostgreSQL refuses a numbered one that is not used.
func (b *searchBuilder) arg(v any) string {
	name := fmt.Sprint("arg", len(b.args))
	b.args[name] = v
	return "@" + name
}

// page selects the keys of one page.
func (b *searchBuilder) page(branches []branch) string {
	var selects []string
	for _, br := range branches {
		selects = append(selects, `(`+b.keys(br)+`)`)
	}
	return `SELECT * FROM (` + strings.Join(selects, ` UNION ALL `) + `) branches ` + b.orderBy(b.sortKey(``)) + ` LIMIT ` + b.arg(b.q.Limit)
}

// sortKey returns the columns that the search is ordered by, each after a prefix.
func (b *searchBuilder) sortKey(prefix string) []string {
	switch b.q.Order {
	case archive.Shortest:
		return []string{prefix + `final_ply`, prefix + `created_at`, prefix + `game_id`}
	case archive.LastFinished:
		return []string{prefix + `finished_at`, prefix + `game_id`}
	}
	return []string{prefix + `created_at`, prefix + `game_id`}
}

func (b *searchBuilder) orderBy(key []string) string {
	if b.q.Order == archive.Shortest {
		return `ORDER BY ` + strings.Join(key, `, `)
	}
	return `ORDER BY ` + strings.Join(key, ` DESC, `) + ` DESC`
}

// pastCursor returns the condition that a row comes after the last page.
func (b *searchBuilder) pastCursor(key []string) string {
	columns, place := strings.Join(key, `, `), b.arg(b.q.After.CreatedAt)+`, `+b.arg(b.q.After.ID)
	if b.q.Order == archive.Shortest {
		return fmt.Sprintf(`(%s) > (%s, %s)`, columns, b.arg(b.q.AfterPly), place)
	}
	return fmt.Sprintf(`(%s) < (%s)`, columns, place)
}

// keys selects a page from a branch. Where an index has a run for each kind or band, it takes a page from each run.
func (b *searchBuilder) keys(br branch) string {
	var (
		lead, from = br.lead(), `listings`
		runs       []int
	)
	oneOf := func(values []int, inRuns bool) string {
		if inRuns && b.lateral {
			runs = values
			return `run`
		}
		return `ANY (` + b.arg(values) + `::smallint[])`
	}
	if len(br.people) > 0 {
		from = `participants ` + strings.Join(br.people, `, participants `)
	}
	if br.bands != nil {
		from = `(SELECT id AS game_id, true AS public, * FROM games
			WHERE status = 'active' AND visibility = 'public' AND NOT hidden AND ply_band = ` + oneOf(br.bands, true) + `) listings`
	}
	byCreation := b.q.Order != archive.Shortest && b.q.Order != archive.LastFinished // which is the order of a player's runs
	ownRuns := !br.anyKind && b.lateral && len(br.people) == 1 && !br.few && !br.unfinished && byCreation
	if ownRuns {
		br = br.and(lead+`.kind = run`, lead+`.public = is_public`)
	} else if !br.anyKind {
		br = br.and(lead + `.kind = ` + oneOf(br.kinds, from == `listings` && !br.few))
	}
	if runs != nil && br.plies != "" { // one look at the index by length spares reading a kind that has no such game
		br = br.and(`EXISTS (SELECT FROM listings WHERE public AND kind = run AND ` + br.plies + `)`)
	}
	key, order := b.sortKey(lead+`.`), b.sortKey(lead+`.`)
	if !b.q.After.IsZero() {
		br = br.and(b.pastCursor(key))
	}
	if br.few {
		order[0] = `coalesce(` + key[0] + `, ` + key[0] + `)` // the same order, which no index has
	}
	keys := fmt.Sprintf(`SELECT %s FROM %s WHERE %s %s LIMIT %s`,
		strings.Join(key, `, `), from, strings.Join(br.where, ` AND `), b.orderBy(order), b.arg(b.q.Limit))
	if ownRuns {
		return `SELECT newest.* FROM (` + b.kindsOfPlayer(br) + `) kinds, unnest('{true,false}'::boolean[]) is_public, LATERAL (` + keys + `) newest`
	}
	if runs != nil {
		return `SELECT newest.* FROM unnest(` + b.arg(runs) + `::smallint[]) run, LATERAL (` + keys + `) newest`
	}
	return keys
}

// kindsOfPlayer selects those of a branch's kinds that its player has a game of. It skips from each to the next in the index.
func (b *searchBuilder) kindsOfPlayer(br branch) string {
	return `WITH RECURSIVE own (run) AS (
		SELECT -1 UNION ALL
		SELECT (SELECT kind::integer FROM participants WHERE player_id = ` + br.player + ` AND kind > run ORDER BY participants.kind LIMIT 1)
		FROM own WHERE run IS NOT NULL)
		SELECT run FROM own WHERE run = ANY (` + b.arg([]int(br.kinds)) + `::integer[])`
}
