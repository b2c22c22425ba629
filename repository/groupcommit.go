package repository

import (
	"bytes"
	"context"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
)

// Nearly every write is one move that changes nothing but the board and the turn. Such moves that arrive while a
// commit is under way are stored together by the next one: one statement and one flush for all of them.
// A move that arrives alone waits for nothing.

const (
	maxGroup = 128
	// groupPatience is how long a commit may hold up the next group, in case its connection has stalled.
	groupPatience = 50 * time.Millisecond
)

// isPlainMove reports whether a write can join a group.
func (w Write) isPlainMove() bool {
	return len(w.Games) == 1 && len(w.Games[0].Unsaved) == 1 && w.Games[0].Unsaved[0].Type == match.Moved &&
		w.Receipt == nil && len(w.Notices) == 0
}

type pendingMove struct {
	game   *match.Game
	done   chan struct{}
	stored bool
	err    error
}

// commitInGroup reports whether the game's move is stored. If it is not, and there is no error, nothing was written:
// the game had changed, or was locked, and a write of its own will find out which.
func (s *Store) commitInGroup(ctx context.Context, g *match.Game) (bool, error) {
	p := &pendingMove{game: g, done: make(chan struct{})}
	select {
	case s.moves <- p:
	case <-ctx.Done():
		return false, ctx.Err()
	}
	<-p.done
	return p.stored, p.err
}

// commitGroups runs until the context ends.
func (s *Store) commitGroups(ctx context.Context) {
	var commits sync.WaitGroup
	defer commits.Wait()
	patience := time.NewTimer(groupPatience)
	for {
		var group []*pendingMove
		select {
		case p := <-s.moves:
			group = s.gather(p)
		case <-ctx.Done():
			return
		}
		committed := make(chan struct{})
		commits.Go(func() {
			s.commitGroup(ctx, group)
			close(committed)
		})
		patience.Reset(groupPatience)
		select {
		case <-committed:
		case <-patience.C:
		}
	}
}

// gather takes the moves that are waiting, at most one for each game.
func (s *Store) gather(first *pendingMove) []*pendingMove {
	group := []*pendingMove{first}
	for len(group) < maxGroup {
		select {
		case p := <-s.moves:
			if slices.ContainsFunc(group, func(q *pendingMove) bool { return q.game.ID == p.game.ID }) {
				close(p.done)
			} else {
				group = append(group, p)
			}
		default:
			return group
		}
	}
	return group
}

func (s *Store) commitGroup(ctx context.Context, group []*pendingMove) {
	stored, err := list(ctx, s, pgx.RowTo[[16]byte], swapMovesSQL, moveColumns(group)...)
	for _, p := range group {
		// Any failure but an outage was rolled back, and may be the fault of one game: let each try alone.
		if fault.Is(err, fault.Unavailable) {
			p.err = err
		}
		p.stored = err == nil && slices.Contains(stored, [16]byte(p.game.ID))
		close(p.done)
	}
}

// swapMovesSQL is queueSwap and queueEvent for many games. It skips a locked game, which would hold up the others.
const swapMovesSQL = `
WITH free AS (
    SELECT m.*
    FROM unnest($1::uuid[], $2::integer[], $3::integer[], $4::text[], $5::smallint[], $6::timestamptz[],
                $7::text[], $8::text[], $9::text[], $10::text[], $11::timestamptz[], $12::timestamptz[], $13::boolean[],
                $14::smallint[], $15::smallint[], $16::text[])
         m (id, version, ply, position, turn, played_at,
            move_counts, stalls, best_distances, time_left_ms, due_at, bot_due_at, bot_thinks, seat, corner, path),
    LATERAL (SELECT FROM games g WHERE g.id = m.id AND g.version = m.version - 1 FOR NO KEY UPDATE SKIP LOCKED) locked
), swapped AS (
    UPDATE games g SET
        version = m.version, ply = m.ply, position = m.position, turn = m.turn, turn_started_at = m.played_at,
        move_counts = m.move_counts::smallint[], stalls = m.stalls::smallint[],
        best_distances = m.best_distances::smallint[], time_left_ms = m.time_left_ms::bigint[],
        due_at = m.due_at, bot_due_at = m.bot_due_at, bot_thinks = m.bot_thinks
    FROM free m WHERE g.id = m.id
    RETURNING m.id, m.version, m.ply, m.seat, m.corner, m.path, m.played_at
)
INSERT INTO moves (game_id, version, ply, seat, corner, path, played_at)
SELECT id, version, ply, seat, corner, path::smallint[], played_at FROM swapped
RETURNING game_id`

// moveColumns returns the arguments of swapMovesSQL.
func moveColumns(group []*pendingMove) []any {
	rows := make([]snapshotRow, len(group))
	for i, p := range group {
		rows[i] = snapshotOf(p.game)
	}
	return []any{
		column(rows, func(r *snapshotRow) [16]byte { return r.ID }),
		column(rows, func(r *snapshotRow) int32 { return int32(r.Version) }),
		column(rows, func(r *snapshotRow) int32 { return int32(r.State.Ply) }),
		column(rows, func(r *snapshotRow) string { return r.State.Position.String() }),
		column(rows, func(r *snapshotRow) int16 { return int16(r.State.Turn) }),
		column(rows, func(r *snapshotRow) time.Time { return r.LastMove.PlayedAt }),
		column(rows, func(r *snapshotRow) string { return arrayText(r.moveCounts) }),
		column(rows, func(r *snapshotRow) string { return arrayText(r.stalls) }),
		column(rows, func(r *snapshotRow) string { return arrayText(r.bestDistances) }),
		column(rows, func(r *snapshotRow) string { return arrayText(r.timeLeftMs) }),
		column(rows, func(r *snapshotRow) *time.Time { return r.dueAt }),
		column(rows, func(r *snapshotRow) *time.Time { return r.botDueAt }),
		column(rows, func(r *snapshotRow) bool { return r.botThinks }),
		column(rows, func(r *snapshotRow) int16 { return int16(r.LastMove.Seat) }),
		column(rows, func(r *snapshotRow) int16 { return int16(r.LastMove.Corner) }),
		column(rows, func(r *snapshotRow) string { return arrayText(r.LastMove.Path) }),
	}
}

func column[T any](rows []snapshotRow, value func(*snapshotRow) T) []T {
	values := make([]T, len(rows))
	for i := range rows {
		values[i] = value(&rows[i])
	}
	return values
}

// arrayText writes numbers as an array literal, because unnest cannot take arrays of arrays apart by row.
func arrayText[T ~uint8 | ~int16 | ~int64](numbers []T) string {
	text := append(make([]byte, 0, 32), '{')
	for _, n := range numbers {
		text = append(strconv.AppendInt(text, int64(n), 10), ',')
	}
	return string(bytes.TrimSuffix(text, []byte(","))) + "}"
}
