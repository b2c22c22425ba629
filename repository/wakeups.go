package repository

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// listenPingEvery is how long a listening connection may be silent before it must prove that it is alive.
const listenPingEvery = 5 * time.Second

// Notify sends a payload of under 8000 bytes to every replica that is listening.
// It is never part of a write's transaction, because PostgreSQL commits notifying transactions one at a time.
func (s *Store) Notify(ctx context.Context, payload string) error {
	_, err := s.exec(ctx, `SELECT pg_notify('sternhalma', $1)`, payload)
	return err
}

// Listen opens a connection of its own, calls ready once it is listening, and then receive with each payload.
// It returns when the context ends or the connection is lost. Through a pooler in transaction mode it hears little.
func (s *Store) Listen(ctx context.Context, ready func(), receive func(payload string)) error {
	cfg := s.direct.Copy()
	cfg.OnNotification = func(_ *pgconn.PgConn, n *pgconn.Notification) { receive(n.Payload) }
	conn, err := pgconn.ConnectConfig(ctx, cfg)
	if err != nil {
		return err
	}
	defer func() { _ = within(ctx, probeTimeout, conn.Close) }()

	if err := within(ctx, callTimeout, func(ctx context.Context) error { return conn.Exec(ctx, `LISTEN sternhalma`).Close() }); err != nil {
		return err
	}
	ready()
	for {
		quiet, cancel := context.WithTimeout(ctx, listenPingEvery)
		err := conn.WaitForNotification(quiet)
		cancel()
		if errors.Is(err, context.DeadlineExceeded) {
			err = within(ctx, callTimeout, conn.Ping)
		}
		if err != nil {
			return err
		}
	}
}

// GameMarks returns the version of each game.
func (s *Store) GameMarks(ctx context.Context, games []uuid.UUID) (map[uuid.UUID]int64, error) {
	return s.marks(ctx, `SELECT id, version FROM games WHERE id = ANY ($1)`, games)
}

// WatchMarks returns the match.Game.Mark of each game.
func (s *Store) WatchMarks(ctx context.Context, games []uuid.UUID) (map[uuid.UUID]int64, error) {
	return s.marks(ctx, `SELECT id, `+gameMark+` FROM games WHERE id = ANY ($1)`, games)
}

const (
	gameMark = `(renames::bigint << 32) + version`
	// The subquery keeps each game a look-up by key. With stale statistics, a join would scan them all for one player.
	inboxMark = `bit_xor(uuid_hash_extended(game_id, (SELECT ` + gameMark + ` FROM games WHERE id = game_id)))`
	inInbox   = ` FROM participants WHERE unfinished AND NOT has_left AND `
)

// InboxMarks returns, for each player with unfinished games, a hash of those games and their marks.
func (s *Store) InboxMarks(ctx context.Context, players []uuid.UUID) (map[uuid.UUID]int64, error) {
	return s.marks(ctx, `SELECT player_id, `+inboxMark+inInbox+`player_id = ANY ($1) GROUP BY player_id`, players)
}

// InboxMark is InboxMarks for one player, with the number of games.
func (s *Store) InboxMark(ctx context.Context, player uuid.UUID) (mark int64, size int, err error) {
	size, err = one(ctx, s, func(row pgx.CollectableRow) (size int, err error) {
		err = row.Scan(&mark, &size)
		return size, err
	}, `SELECT coalesce(`+inboxMark+`, 0), count(*)`+inInbox+`player_id = $1`, player)
	return mark, size, err
}

// RevokedTokens returns 1 for each of the tokens that no longer exists.
func (s *Store) RevokedTokens(ctx context.Context, tokens []uuid.UUID) (map[uuid.UUID]int64, error) {
	return s.marks(ctx, `SELECT t.id, 1 FROM unnest($1::uuid[]) t (id) WHERE NOT EXISTS (SELECT FROM tokens WHERE id = t.id)`, tokens)
}

func (s *Store) marks(ctx context.Context, sql string, ids []uuid.UUID) (map[uuid.UUID]int64, error) {
	marks := make(map[uuid.UUID]int64, len(ids))
	_, err := list(ctx, s, func(row pgx.CollectableRow) (struct{}, error) {
		var (
			id   uuid.UUID
			mark int64
		)
		err := row.Scan(&id, &mark)
		marks[id] = mark
		return struct{}{}, err
	}, sql, ids)
	return marks, err
}
