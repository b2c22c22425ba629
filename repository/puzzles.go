package repository

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/archive"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/storage"
	"github.com/sternhalma/sternhalma/internal/puzzle"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// Puzzles keeps puzzles and attempts. No statement joins them with games, which Citus keeps elsewhere.
type Puzzles struct {
	*db.DB

	backend backend
}

type puzzleRow struct {
	ruleColumns

	ID         uuid.UUID  `sql:"id uuid"`
	GameID     *uuid.UUID `sql:"game_id uuid"`
	CreatedAt  time.Time  `sql:"created_at timestamptz"`
	Ply        int        `sql:"ply integer"`
	Seat       int        `sql:"seat smallint"`
	Traps      int        `sql:"traps smallint"`
	Difficulty int        `sql:"difficulty smallint"`
	Position   string     `sql:"position text"`
	Solution   []int16    `sql:"solution smallint[]"`
}

var (
	puzzleColumns = db.ColumnsOf[puzzleRow]()
	selectPuzzles = `SELECT ` + puzzleColumns.Select("p") + ` FROM `
)

func scanPuzzle(row pgx.CollectableRow) (puzzle.Puzzle, error) {
	var r puzzleRow
	if err := row.Scan(puzzleColumns.Targets(&r)...); err != nil {
		return puzzle.Puzzle{}, err
	}
	position, err := engine.ParsePosition(r.Position)
	return puzzle.Puzzle{
		ID: r.ID, Rules: engine.Rules(r.ruleColumns), Position: position, Seat: engine.Seat(r.Seat), Solution: movesOfEnds(r.Solution),
		GameID: db.OrZero(r.GameID), Ply: r.Ply, Traps: r.Traps, Difficulty: r.Difficulty,
	}, err
}

func endsOfMoves(moves []engine.Move) []int16 {
	ends := []int16{}
	for _, m := range moves {
		ends = append(ends, int16(m.From), int16(m.To))
	}
	return ends
}

func movesOfEnds(ends []int16) (moves []engine.Move) {
	for pair := range slices.Chunk(db.Convert[engine.Hole](ends), 2) {
		moves = append(moves, engine.Path(pair).Move())
	}
	return moves
}

// CountPuzzles counts those on offer, and those of them that were added since a time.
func (s *Puzzles) CountPuzzles(ctx context.Context, since time.Time) (all, recent int, err error) {
	err = db.Each(ctx, s.DB, func(row pgx.CollectableRow) error { return row.Scan(&all, &recent) },
		`SELECT count(*), count(*) FILTER (WHERE created_at > $1) FROM puzzles WHERE NOT withdrawn`, since)
	return all, recent, err
}

// ClaimGames returns up to limit games that no replica has claimed before, among so many of the public ones that finished last.
// A replica that dies does not give its games back, which loses only a few puzzles.
func (s *Puzzles) ClaimGames(ctx context.Context, among, limit int) ([]uuid.UUID, error) {
	b := searchBuilder{
		q:       archive.Query{Status: game.Finished, Order: archive.LastFinished, Limit: among},
		lateral: s.backend.AllowsLateralLimit(), args: pgx.NamedArgs{},
	}
	sql := `SELECT game_id FROM (` + b.page(b.branches()) + `) page ` + b.orderBy(b.sortKey(`page.`))
	newest, err := db.List(ctx, s.DB, pgx.RowTo[uuid.UUID], sql, pgx.QueryExecModeExec, b.args)
	if len(newest) == 0 {
		return nil, err
	}
	if err := db.Exec(ctx, s.DB, `DELETE FROM puzzle_searches WHERE game_id NOT IN (SELECT unnest($1::uuid[]))`, newest); err != nil {
		return nil, err
	}
	return db.List(ctx, s.DB, pgx.RowTo[uuid.UUID], `
		INSERT INTO puzzle_searches
		SELECT id FROM unnest($1::uuid[]) WITH ORDINALITY newest (id, place)
		WHERE NOT EXISTS (SELECT FROM puzzle_searches WHERE game_id = id) ORDER BY place LIMIT $2
		ON CONFLICT DO NOTHING RETURNING game_id`, newest, limit)
}

// AddPuzzle does nothing if the puzzle is stored already.
func (s *Puzzles) AddPuzzle(ctx context.Context, p puzzle.Puzzle) error {
	return db.Exec(ctx, s.DB, puzzleColumns.Insert("puzzles")+` ON CONFLICT DO NOTHING`, puzzleColumns.Values(puzzleRow{
		ruleColumns: ruleColumns(p.Rules), ID: p.ID, GameID: db.OrNull(p.GameID), CreatedAt: s.Now(), Ply: p.Ply, Seat: int(p.Seat),
		Traps: p.Traps, Difficulty: p.Difficulty, Position: p.Position.String(), Solution: endsOfMoves(p.Solution),
	})...)
}

// Puzzle returns a puzzle even if it is withdrawn, so that whoever is solving it gets their answer.
func (s *Puzzles) Puzzle(ctx context.Context, id uuid.UUID) (puzzle.Puzzle, error) {
	return db.One(ctx, s.DB, scanPuzzle, selectPuzzles+`puzzles p WHERE id = $1`, id)
}

// DailyPuzzle returns the puzzle of a day such as 2027-01-31. The first to ask picks it, among those that have had no day.
// It returns storage.ErrNotFound if there is none.
func (s *Puzzles) DailyPuzzle(ctx context.Context, day string) (puzzle.Puzzle, error) {
	ofDay := selectPuzzles + `puzzles p WHERE day = $1::date`
	return s.offer(ctx, func() (puzzle.Puzzle, error) {
		if p, err := db.One(ctx, s.DB, scanPuzzle, ofDay, day); !errors.Is(err, storage.ErrNotFound) {
			return p, err
		}
		err := db.Transact(ctx, s.DB, func(b *pgx.Batch) { db.QueueLock(b, "daily puzzle") }, func(b *pgx.Batch) {
			b.Queue(`
				UPDATE puzzles SET day = $1::date WHERE NOT EXISTS (SELECT FROM puzzles WHERE day = $1::date) AND NOT withdrawn AND id = (
					SELECT id FROM puzzles WHERE day IS NULL AND NOT withdrawn ORDER BY game_id IS NULL, traps DESC, id LIMIT 1)`, day)
		})
		if err != nil {
			return puzzle.Puzzle{}, err
		}
		return db.One(ctx, s.DB, scanPuzzle, ofDay, day)
	})
}

// NearestPuzzle returns the one nearest to a difficulty that a player has not attempted, or storage.ErrNotFound.
func (s *Puzzles) NearestPuzzle(ctx context.Context, player uuid.UUID, difficulty int) (puzzle.Puzzle, error) {
	const untried = `SELECT * FROM puzzles WHERE NOT withdrawn AND NOT EXISTS (SELECT FROM puzzle_attempts WHERE player_id = $1 AND puzzle_id = id)`
	return s.offer(ctx, func() (puzzle.Puzzle, error) {
		return db.One(ctx, s.DB, scanPuzzle, selectPuzzles+`(
			(`+untried+` AND difficulty >= $2::integer ORDER BY difficulty, game_id IS NULL, id LIMIT 1) UNION ALL
			(`+untried+` AND difficulty < $2::integer ORDER BY difficulty DESC, game_id IS NULL, id LIMIT 1)
			) p ORDER BY abs(difficulty - $2::integer), id LIMIT 1`, player, difficulty)
	})
}

// offer picks until it has a puzzle whose game anyone may find at this moment. It withdraws the others for good.
func (s *Puzzles) offer(ctx context.Context, pick func() (puzzle.Puzzle, error)) (puzzle.Puzzle, error) {
	for {
		p, err := pick()
		if err != nil || p.GameID == uuid.Nil {
			return p, err
		}
		listed, err := db.One(ctx, s.DB, pgx.RowTo[bool], `SELECT count(*) > 0 FROM listings WHERE game_id = $1 AND public`, p.GameID)
		if err != nil || listed {
			return p, err
		}
		if err := db.Exec(ctx, s.DB, `UPDATE puzzles SET withdrawn = true, day = NULL WHERE id = $1`, p.ID); err != nil {
			return puzzle.Puzzle{}, err
		}
	}
}
