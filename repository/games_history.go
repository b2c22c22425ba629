package repository

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/history"
	"github.com/sternhalma/sternhalma/internal/platform/storage"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// A game's history is its rows in history_chunks, and then the tail in its own row. An ordinary move is appended to the tail.
// Any other commit seals it: the tail's moves and the commit's events become a chunk, which never changes.

// sealEvery bounds the tail, which each move writes again. It divides game.CheckpointEvery, as the tail holds no checkpoint.
const sealEvery = 50

// sealing is what a commit that seals the tail writes to the game's row.
type sealing struct {
	SealedVersion int      `sql:"sealed_version integer"`
	SealedPly     int      `sql:"sealed_ply integer"`
	Tail          [][]byte `sql:"tail bytea[]"`
}

func sealingOf(g *game.Game) sealing { return sealing{g.Version, g.State.Ply, [][]byte{}} }

// queueSeal reads a game's tail, before the swap empties it, and encodes it with the unsaved events.
// It needs no lock: the swap succeeds only if nothing was committed in between.
func queueSeal(b *pgx.Batch, g *game.Game, chunks *[]history.Chunk) {
	const tailOfUnchanged = `SELECT sealed_version, sealed_ply, tail, version, ply FROM games WHERE id = $1 AND version = $2 AND history_hash = $3`
	b.Queue(tailOfUnchanged, g.ID, g.SavedVersion(), g.SavedHash).QueryRow(func(row pgx.Row) error {
		var (
			start, end history.Place
			tail       [][]byte
			moves      history.Reader
		)
		err := row.Scan(&start.Version, &start.Ply, &tail, &end.Version, &end.Ply)
		if errors.Is(err, pgx.ErrNoRows) {
			return storage.ErrConflict
		} else if err != nil {
			return err
		}
		if moves.Add(start, tail...); moves.Err != nil { // the bytes are kept for the operator, and the game goes on
			*chunks, start = []history.Chunk{{Place: start, Data: slices.Concat(tail...)}}, end
		}
		sealed, err := history.Encode(start, append(moves.Events, g.Unsaved...))
		*chunks = append(*chunks, sealed...)
		return err
	})
}

// queueStoredChunks reads the chunks that a game had before the commit.
func queueStoredChunks(b *pgx.Batch, game uuid.UUID, into *history.Reader) {
	b.Queue(`SELECT after_version, after_ply, data FROM history_chunks WHERE game_id = $1 ORDER BY after_version`, game).Query(func(rows pgx.Rows) error {
		var c history.Chunk
		_, err := pgx.ForEachRow(rows, []any{&c.Version, &c.Ply, &c.Data}, func() error {
			into.Add(c.Place, c.Data)
			return nil
		})
		return err
	})
}

func queueChunks(b *pgx.Batch, game uuid.UUID, chunks []history.Chunk) {
	for _, c := range chunks {
		b.Queue(`INSERT INTO history_chunks (game_id, after_version, after_ply, data) VALUES ($1, $2, $3, $4)`, game, c.Version, c.Ply, c.Data)
	}
}

// readHistories runs a query for chunks and tails, in which a tail sorts after the chunks of its game.
func (s *Games) readHistories(ctx context.Context, readers map[uuid.UUID]*history.Reader, chunks, tails string, args ...any) error {
	var (
		id   [16]byte
		at   history.Place
		data []byte
		tail [][]byte
	)
	return db.Each(ctx, s.DB, func(row pgx.CollectableRow) error {
		if err := row.Scan(&id, &at.Version, &at.Ply, &data, &tail); err != nil {
			return err
		}
		if data != nil {
			tail = [][]byte{data}
		}
		readers[id].Add(at, tail...)
		return nil
	}, `SELECT game_id, after_version, after_ply, data, NULL::bytea[] AS tail FROM history_chunks WHERE `+chunks+`
		UNION ALL SELECT id, sealed_version, sealed_ply, NULL, tail FROM games WHERE `+tails+`
		ORDER BY tail NULLS FIRST, after_version`, args...)
}

var errEventsMissing = errors.New("events are missing")

// Events returns a game's events with versions above after, up to and including through, in order.
// It returns storage.ErrNotFound if the game has been deleted, and fewer if a failover has lost some.
func (s *Games) Events(ctx context.Context, id uuid.UUID, after, through int) ([]game.Event, error) {
	if after >= through {
		return nil, nil
	}
	var r history.Reader
	if err := s.readHistories(ctx, map[uuid.UUID]*history.Reader{id: &r},
		`game_id = $1 AND after_version < $3 AND after_version >= (SELECT max(after_version) FROM history_chunks WHERE game_id = $1 AND after_version <= $2)`,
		`id = $1 AND sealed_version < $3`, id, after, through); err != nil {
		return nil, err
	}
	events := slices.DeleteFunc(r.Events, func(e game.Event) bool { return e.Version <= after || e.Version > through })
	if len(events) == through-after {
		return events, nil
	}
	version, err := db.One(ctx, s.DB, pgx.RowTo[int], `SELECT version FROM games WHERE id = $1`, id)
	if err == nil && (r.Err != nil || version >= through) {
		return nil, game.DamageError{id: cmp.Or(r.Err, errEventsMissing)}
	}
	return events, err
}

// Histories returns all the events of each game, up to its snapshot. With a game.DamageError it returns those of the sound games.
func (s *Games) Histories(ctx context.Context, games []*game.Game) ([][]game.Event, error) {
	ids, readers := make([]uuid.UUID, len(games)), make(map[uuid.UUID]*history.Reader, len(games))
	for i, g := range games {
		ids[i], readers[g.ID] = g.ID, &history.Reader{Events: make([]game.Event, 0, min(max(g.Version, 0), game.MaxPly))}
		readers[g.ID].Add(history.Place{})
	}
	if err := s.readHistories(ctx, readers, `game_id = ANY ($1)`, `id = ANY ($1)`, ids); err != nil {
		return nil, err
	}
	histories, damage := make([][]game.Event, len(games)), game.DamageError{}
	for i, g := range games {
		switch r := readers[g.ID]; {
		case r.Err != nil || g.Version < 1 || len(r.Events) < g.Version:
			damage[g.ID] = cmp.Or(r.Err, errEventsMissing)
		case slices.ContainsFunc(r.Events, func(e game.Event) bool { return e.Move != nil && !g.Fits(*e.Move) }):
			damage[g.ID] = errors.New("it has a move that is not of its board")
		default:
			histories[i] = r.Events[:g.Version]
		}
	}
	return histories, damage.OrNil()
}
