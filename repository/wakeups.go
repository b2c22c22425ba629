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

// InboxMarks returns, for each player with unfinished games, a hash of those games and their versions.
func (s *Store) InboxMarks(ctx context.Context, players []uuid.UUID) (map[uuid.UUID]int64, error) {
	// The subquery keeps each game a look-up by key. With stale statistics, a join would scan them all for one player.
	return s.marks(ctx, `
		SELECT player_id, bit_xor(uuid_hash_extended(game_id, (SELECT version FROM games WHERE id = game_id)))
		FROM participants WHERE player_id = ANY ($1) AND unfinished GROUP BY player_id`, players)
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
