package repository

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

type moveRow struct {
	GameID     uuid.UUID `sql:"game_id uuid"`
	Version    int       `sql:"version integer"`
	Ply        int       `sql:"ply integer"`
	Seat       int       `sql:"seat smallint"`
	Corner     int       `sql:"corner smallint"`
	Path       []int16   `sql:"path smallint[]"`
	PlayedAt   time.Time `sql:"played_at timestamptz"`
	Checkpoint *string   `sql:"checkpoint jsonb"`
}

type eventRow struct {
	GameID   uuid.UUID  `sql:"game_id uuid"`
	Version  int        `sql:"version integer"`
	Type     string     `sql:"type text"`
	At       time.Time  `sql:"at timestamptz"`
	Seat     *int       `sql:"seat smallint"`
	PlayerID *uuid.UUID `sql:"player_id uuid"`
	Reason   *string    `sql:"reason text"`
	Holes    []int16    `sql:"holes smallint[]"`
	offerEventColumns
}

var (
	moveColumns, eventColumns = db.ColumnsOf[moveRow](), db.ColumnsOf[eventRow]()
	insertMoves, insertEvent  = moveColumns.InsertMany("moves", 0), eventColumns.Insert("events")
)

func moveRowOf(g *game.Game, e game.Event) moveRow {
	m := e.Move
	return moveRow{g.ID, e.Version, m.Ply, int(m.Seat), int(m.Corner), db.Convert[int16](m.Path), m.PlayedAt, writeCheckpoint(e.Checkpoint)}
}

func queueHistory(b *pgx.Batch, g *game.Game) {
	var moves []moveRow // of which an import has thousands
	for _, e := range g.Unsaved {
		if e.Move != nil {
			moves = append(moves, moveRowOf(g, e))
			continue
		}
		b.Queue(insertEvent, eventColumns.Values(eventRow{
			g.ID, e.Version, string(e.Type), e.At, seatOrNull(e.Seat), db.OrNull(e.PlayerID), db.OrNull(e.Reason), db.Convert[int16](e.Holes),
			offerEventColumnsOf(e),
		})...)
		if e.Takeback != nil {
			queueWithdrawal(b, g, e)
		}
	}
	if moves != nil {
		b.Queue(insertMoves, moveColumns.Arrays(moves...)...)
	}
}

// Events returns a game's events with versions above after, up to and including through, in order.
func (s *Games) Events(ctx context.Context, game uuid.UUID, after, through int) ([]game.Event, error) {
	return db.List(ctx, s.DB, scanEvent, selectEvents+`AND version > $2 AND version <= $3 ORDER BY version`, game, after, through)
}

const selectEvents = `
	SELECT version, type, at, seat, player_id, reason, holes, ply, corner, path, checkpoint, offer_id, offer_kind, seen_version, position
	FROM event_log WHERE game_id = $1 `

// EventsAround returns a run of events that replays a game from one ply to another: from the checkpoint before the
// first, if there is one, up to the move after the last.
func (s *Games) EventsAround(ctx context.Context, g *game.Game, fromPly, toPly int) ([]game.Event, error) {
	return db.List(ctx, s.DB, scanEvent, selectEvents+`
		AND version >= coalesce((SELECT version FROM `+standingMoves+` WHERE ply = $3 AND checkpoint IS NOT NULL), 0)
		AND version <= least((SELECT version - 1 FROM `+standingMoves+` WHERE ply = $4), $2)
		ORDER BY version`,
		g.ID, g.Version, (fromPly-1)/game.CheckpointEvery*game.CheckpointEvery, min(toPly, g.State.Ply)+1)
}

// Moves returns the moves that stand with plies above after, up to and including through, in order.
func (s *Games) Moves(ctx context.Context, game uuid.UUID, after, through int) ([]game.Move, error) {
	return db.List(ctx, s.DB, moveScanner(), `
		SELECT ply, seat, corner, path, played_at
		FROM moves WHERE game_id = $1 AND ply > $2 AND ply <= $3 ORDER BY ply`,
		game, after, through)
}

// MovesOf returns the moves of each game, as they stood at its snapshot.
// With a game.DamageError it returns those of the sound games.
func (s *Games) MovesOf(ctx context.Context, games []*game.Game) ([][]game.Move, error) {
	ids, index, moves := make([]uuid.UUID, len(games)), map[uuid.UUID]int{}, make([][]game.Move, len(games))
	for i, g := range games {
		ids[i], index[g.ID], moves[i] = g.ID, i, make([]game.Move, min(max(g.State.Ply, 0), game.MaxPly))
	}
	var (
		id   [16]byte
		scan = moveScanner(&id)
	)
	put := func(game uuid.UUID, m game.Move) {
		if own := moves[index[game]]; m.Ply >= 1 && m.Ply <= len(own) {
			own[m.Ply-1] = m
		}
	}
	err := db.Each(ctx, s.DB, func(row pgx.CollectableRow) error {
		m, err := scan(row)
		put(id, m)
		return err
	}, `SELECT ply, seat, corner, array_remove(path, NULL), played_at, game_id FROM moves WHERE game_id = ANY ($1)`, ids)
	if err != nil {
		return nil, err
	}
	// This comes second, so that a move which is withdrawn in between is read twice, and never missed.
	if err := s.eachWithdrawnSince(ctx, games, put); err != nil {
		return nil, err
	}
	damage := game.DamageError{}
	for i, g := range games {
		if len(moves[i]) != g.State.Ply || slices.ContainsFunc(moves[i], func(m game.Move) bool { return !g.Fits(m) }) {
			damage[g.ID] = errors.New("moves are missing, or not of its board")
		}
	}
	return moves, damage.OrNil()
}

// nullableMove holds the columns of a move, which are null where a row has none.
type nullableMove struct {
	ply, seat, corner *int
	path              []int16
	playedAt          *time.Time
}

func (r *nullableMove) move() *game.Move {
	if r.path == nil {
		return nil
	}
	return &game.Move{
		Ply: *r.ply, Seat: engine.Seat(*r.seat), Corner: engine.Corner(*r.corner),
		Path: db.Convert[engine.Hole](r.path), PlayedAt: *r.playedAt,
	}
}

// moveScanner returns a scanner for the rows of one query. An export reads millions, so they share its variables.
// Further columns go to more.
func moveScanner(more ...any) pgx.RowToFunc[game.Move] {
	var (
		ply          int32
		seat, corner int16
		path         []int16
		playedAt     pgtype.Timestamptz
		columns      = append([]any{&ply, &seat, &corner, &path, &playedAt}, more...)
	)
	return func(row pgx.CollectableRow) (game.Move, error) {
		err := row.Scan(columns...)
		return game.Move{
			Ply: int(ply), Seat: engine.Seat(seat), Corner: engine.Corner(corner),
			Path: db.Convert[engine.Hole](path), PlayedAt: playedAt.Time,
		}, err
	}
}

func scanEvent(row pgx.CollectableRow) (game.Event, error) {
	var (
		e          game.Event
		m          nullableMove
		player     *uuid.UUID
		reason     *string
		holes      []int16
		checkpoint *string
		o          offerEventColumns
	)
	err := row.Scan(&e.Version, &e.Type, &e.At, &m.seat, &player, &reason, &holes, &m.ply, &m.corner, &m.path, &checkpoint,
		&o.OfferID, &o.OfferKind, &o.SeenVersion, &o.Position)
	if o.Ply = m.ply; err == nil {
		err = o.fill(&e)
	}
	if err == nil && checkpoint != nil {
		e.Checkpoint, err = readCheckpoint(*checkpoint)
	}
	m.playedAt = &e.At
	e.Seat, e.PlayerID, e.Reason = seatOrNone(m.seat), db.OrZero(player), db.OrZero(reason)
	e.Holes, e.Move = db.Convert[engine.Hole](holes), m.move()
	return e, err
}
