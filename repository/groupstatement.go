package repository

import (
	"bytes"
	"strconv"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/match"
)

// groupStatement is queueSwap, queueEvent and queueWebhooks for many games. It returns the ids of those that it stores.
func groupStatement(group []*pendingMove) (sql string, args []any) {
	var (
		rows    = make([]snapshotRow, len(group))
		notices []match.Notice
	)
	for i, p := range group {
		rows[i], notices = snapshotOf(p.game), append(notices, p.notices...)
	}
	if len(notices) == 0 {
		return swapGamesSQL + insertMovesSQL, moveColumns(rows)
	}
	return swapGamesSQL + insertTurnNoticesSQL + insertMovesSQL, append(moveColumns(rows), noticeColumns(notices)...)
}

// swapGamesSQL skips a locked game, which would hold up the others.
const swapGamesSQL = `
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
        version = m.version, ply = m.ply, ply_band = floor(sqrt(m.ply)), position = m.position, turn = m.turn, turn_started_at = m.played_at,
        move_counts = m.move_counts::smallint[], stalls = m.stalls::smallint[],
        best_distances = m.best_distances::smallint[], time_left_ms = m.time_left_ms::bigint[],
        due_at = m.due_at, bot_due_at = m.bot_due_at, bot_thinks = m.bot_thinks
    FROM free m WHERE g.id = m.id
    RETURNING m.id, m.version, m.ply, m.seat, m.corner, m.path, m.played_at, m.turn, m.due_at
)`

const insertTurnNoticesSQL = `, noticed AS (
    INSERT INTO webhooks (type, created_at, player_id, game_id, version, seat, actor_id, deadline)
    SELECT 'your_turn', m.played_at, n.player_id, m.id, m.version, m.turn, n.actor_id, m.due_at
    FROM unnest($17::uuid[], $18::uuid[], $19::uuid[]) n (id, player_id, actor_id) JOIN swapped m USING (id)
)`

const insertMovesSQL = `
INSERT INTO moves (game_id, version, ply, seat, corner, path, played_at)
SELECT id, version, ply, seat, corner, path::smallint[], played_at FROM swapped
RETURNING game_id`

func moveColumns(rows []snapshotRow) []any {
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

func noticeColumns(notices []match.Notice) []any {
	return []any{
		column(notices, func(n *match.Notice) uuid.UUID { return n.GameID }),
		column(notices, func(n *match.Notice) uuid.UUID { return n.PlayerID }),
		column(notices, func(n *match.Notice) *uuid.UUID { return orNull(orZero(n.Actor).ID) }),
	}
}

// arrayText writes numbers as an array literal, because unnest cannot take arrays of arrays apart by row.
func arrayText[T ~uint8 | ~int16 | ~int64](numbers []T) string {
	text := append(make([]byte, 0, 32), '{')
	for _, n := range numbers {
		text = append(strconv.AppendInt(text, int64(n), 10), ',')
	}
	return string(bytes.TrimSuffix(text, []byte(","))) + "}"
}
