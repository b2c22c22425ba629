package repository

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/explorer"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// Explorer keeps the explorer's index: a row for each game, and totals for the positions that many have reached.
// A position either has no totals, or has exact ones. Writers take turns, and change all its tables in one transaction.
type Explorer struct{ *db.DB }

func queueExplorerLock(b *pgx.Batch) { db.QueueLock(b, "explorer") }

// unindexed picks the rows of listings whose games the index lacks.
const unindexed = `public AND status = 'finished' AND NOT EXISTS (SELECT FROM explored_games e WHERE e.game_id = listings.game_id)`

// IndexGames adds those of the games that the index lacks.
func (s *Explorer) IndexGames(ctx context.Context, games []explorer.Visits) error {
	if len(games) == 0 {
		return nil
	}
	var (
		ids      []uuid.UUID
		keys     []explorer.Key
		lacking  = map[uuid.UUID]bool{}
		totalled = map[explorer.Key]bool{}
		bits     int
		// These have weekly totals, or are due to get them.
		weekly, due []explorer.Key
	)
	for _, g := range games {
		ids = append(ids, g.GameID)
		for _, v := range g.Positions {
			keys = append(keys, v.Key)
		}
	}
	err := db.Transact(ctx, s.DB, func(b *pgx.Batch) {
		queueExplorerLock(b)
		b.Queue(`SELECT game_id FROM listings WHERE game_id = ANY ($1) AND `+unindexed, ids).Query(collectInto(lacking))
		// So few keys have weekly totals that EXISTS would expect an early match, and read that whole table for each of the others.
		b.Queue(`
			SELECT key, sum(games), (SELECT min(week) FROM weekly_totals w WHERE w.key = t.key) IS NOT NULL
			FROM position_totals t WHERE key = ANY ($1) GROUP BY key`, keys,
		).Query(func(rows pgx.Rows) error {
			var (
				key       explorer.Key
				games     int
				hasWeekly bool
			)
			_, err := pgx.ForEachRow(rows, []any{&key, &games, &hasWeekly}, func() error {
				if totalled[key] = true; hasWeekly {
					weekly = append(weekly, key)
				} else if games >= veryPopular {
					due = append(due, key)
				}
				return nil
			})
			return err
		})
		b.Queue(`SELECT bucket_bits(setval('explored_positions', nextval('explored_positions') + $1))`, len(keys)).QueryRow(db.Into(&bits))
	}, func(b *pgx.Batch) {
		var added totals
		for _, g := range games {
			if !lacking[g.GameID] {
				continue
			}
			queueExploredGame(b, g, bits)
			for _, v := range g.Positions {
				if totalled[v.Key] {
					added = append(added, total{v.Key, v.Outcome, g.Bots, 1})
				}
			}
		}
		added.queue(b, `position_totals.games + excluded.games`)
		queueWeeklyTotals(b, slices.Collect(maps.Keys(lacking)), weekly, due)
	})
	if err != nil {
		return err
	}
	return s.totalPopular(ctx, games, totalled)
}

func queueExploredGame(b *pgx.Batch, g explorer.Visits, bits int) {
	n := len(g.Positions)
	keys, plies, outcomes := make([]explorer.Key, n), make([]int16, n), make([]int16, n)
	for i, v := range g.Positions {
		keys[i], plies[i], outcomes[i] = v.Key, int16(v.Ply), int16(v.Outcome)
	}
	if n > 0 && int(plies[n-1]) == n-1 && len(slices.Compact(slices.Clone(plies))) == n {
		plies = plies[:0] // one position for each ply, as in most games
	}
	b.Queue(`INSERT INTO explored_games (game_id, created_at, bots, keys, plies, outcomes, key_bits, rating) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
		g.GameID, g.CreatedAt, g.Bots, slices.Concat(keys, g.Seats), plies, outcomes, bits, g.Rating)
}

func collectInto[T comparable](set map[T]bool) func(pgx.Rows) error {
	return func(rows pgx.Rows) error {
		var v T
		_, err := pgx.ForEachRow(rows, []any{&v}, func() error {
			set[v] = true
			return nil
		})
		return err
	}
}

// CountUnindexedGames returns the number of games that the index lacks.
func (s *Explorer) CountUnindexedGames(ctx context.Context) (int, error) {
	count, err := db.ListWithoutTimeout(ctx, s.DB, pgx.RowTo[int], `SELECT count(*) FROM listings WHERE `+unindexed)
	if err != nil {
		return 0, err
	}
	return count[0], nil
}

// UnindexedGames looks through a page of games in id order. It returns where to go on, which is uuid.Nil at the end.
func (s *Explorer) UnindexedGames(ctx context.Context, after uuid.UUID) (found []uuid.UUID, next uuid.UUID, err error) {
	page, err := db.List(ctx, s.DB, pgx.RowTo[uuid.UUID], `SELECT game_id FROM listings WHERE game_id > $1 ORDER BY game_id LIMIT 1000`, after)
	if len(page) == 0 {
		return nil, uuid.Nil, err
	}
	found, err = db.List(ctx, s.DB, pgx.RowTo[uuid.UUID], `SELECT game_id FROM listings WHERE game_id = ANY ($1) AND `+unindexed, page)
	return found, page[len(page)-1], err
}

// UnindexGame takes a game out of the index, unless it is listed in public again by now.
func (s *Explorer) UnindexGame(ctx context.Context, id uuid.UUID) error {
	var (
		keys      []explorer.Key
		outcomes  []int16
		bots      bool
		rating    int
		createdAt time.Time
	)
	return db.Transact(ctx, s.DB, func(b *pgx.Batch) {
		queueExplorerLock(b)
		b.Queue(`
			DELETE FROM explored_games WHERE game_id = $1 AND NOT EXISTS (SELECT FROM listings WHERE game_id = $1 AND public)
			RETURNING keys, outcomes, bots, rating, created_at`, id,
		).Query(func(rows pgx.Rows) error {
			_, err := pgx.ForEachRow(rows, []any{&keys, &outcomes, &bots, &rating, &createdAt}, func() error { return nil })
			return err
		})
	}, func(b *pgx.Batch) {
		const subtract = ` t SET games = games - 1 FROM unnest($1::bigint[], $2::smallint[]) gone (key, outcome)
			WHERE t.key = gone.key AND t.outcome = gone.outcome AND t.bots = $3`
		b.Queue(`UPDATE position_totals`+subtract, keys, outcomes, bots)
		b.Queue(`UPDATE weekly_totals`+subtract+` AND t.rating = $4 AND t.week = $5`, keys, outcomes, bots, rating, weekOf(createdAt))
	})
}
