package repository

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/match"
)

// Write is everything that one command stores.
type Write struct {
	// Games are stored in order, each with its unsaved events.
	Games []*match.Game
	// Receipt, if set, is stored with them.
	Receipt *Receipt
	// Notices are queued for delivery as webhooks.
	Notices []match.Notice
}

// Save stores all of a write durably, or none of it. It returns ErrConflict if one of the games has changed since it
// was loaded, or the receipt's key has been used since. After any other error but a refusal, the outcome is unknown.
//
// A write that seats or invites a player is refused if they are deleted, or over their limits.
// One that finishes a rated game updates the ratings; it may finish only one.
func (s *Store) Save(ctx context.Context, w Write) error {
	if w.isPlainMove() {
		if stored, err := s.commitInGroup(ctx, w); stored || err != nil {
			return err
		}
	}

	var (
		b         pgx.Batch
		newcomers = newcomersOf(w.Games)
	)
	newcomers.queueLock(&b)
	for _, g := range w.Games {
		queueGame(&b, g)
	}
	w.Receipt.queue(&b)
	queueWebhooks(&b, w.Notices)
	newcomers.queueLimitCheck(&b)

	rated := slices.IndexFunc(w.Games, needsRating)
	if len(newcomers) == 0 && rated < 0 {
		// A batch is a transaction by itself, and takes one round trip.
		return s.call(ctx, callTimeout, func(ctx context.Context) error { return s.pool.SendBatch(ctx, &b).Close() })
	}
	// Here the replies decide what else to write, and whether to commit.
	return s.transact(ctx, func(ctx context.Context, tx pgx.Tx) error {
		if err := tx.SendBatch(ctx, &b).Close(); err != nil || rated < 0 {
			return err
		}
		return rate(ctx, tx, w.Games[rated])
	})
}

func queueGame(b *pgx.Batch, g *match.Game) {
	if g.SavedVersion() == 0 {
		queueInsert(b, g)
	} else {
		queueSwap(b, g)
	}
	if slices.ContainsFunc(g.Unsaved, func(e match.Event) bool { return e.Type != match.Moved && e.Type != match.ClockResumed }) {
		queueSeats(b, g)
		queueListings(b, g)
	}
	for _, e := range g.Unsaved {
		queueEvent(b, g, e)
	}
}

// snapshotRow is a game with the columns that are derived from it.
type snapshotRow struct {
	*match.Game

	moveCounts, stalls, bestDistances []int16
	timeLeftMs                        []int64
	dueAt, botDueAt                   *time.Time
	botThinks                         bool
}

func snapshotOf(g *match.Game) snapshotRow {
	r := snapshotRow{Game: g, dueAt: orNull(g.DueAt()), botThinks: g.BotToMove() > match.QuickBotLevel}
	if g.BotToMove() > 0 {
		r.botDueAt = &g.TurnStartedAt
		if g.PersonRacing() {
			// Claims take the longest overdue first, so this puts the turn ahead of games that bots play among themselves.
			r.botDueAt = new(g.TurnStartedAt.Add(-time.Hour))
		}
	}
	for i, s := range g.State.Seats[:len(g.Seats)] {
		r.moveCounts = append(r.moveCounts, int16(s.Moves))
		r.stalls = append(r.stalls, int16(s.Stalls))
		r.bestDistances = append(r.bestDistances, int16(s.BestDistance))
		r.timeLeftMs = append(r.timeLeftMs, g.Seats[i].TimeLeft.Milliseconds())
	}
	return r
}

// snapshotArgs returns the game's id and the columns that can change, as $1 to $23 of queueInsert and queueSwap.
func snapshotArgs(g *match.Game) []any {
	r := snapshotOf(g)
	return []any{
		g.ID, g.Version, string(g.Status), seatOrNull(g.FirstSeat), orNull(string(g.State.Ending)), orNull(g.RematchID),
		orNull(g.ExpiresAt), orNull(g.StartedAt), orNull(g.FinishedAt),
		g.State.Ply, g.State.Position.String(), seatOrNull(g.State.Turn), orNull(g.TurnStartedAt),
		r.moveCounts, r.stalls, r.bestDistances, r.timeLeftMs, r.dueAt, r.botDueAt, r.botThinks, orNull(g.AbortReason),
		seatOrNull(g.AbortedBy), plyBand(g.State.Ply),
	}
}

func queueInsert(b *pgx.Batch, g *match.Game) {
	r, c := g.Rules, g.Clock
	var matchmakingKey *string
	if g.Matchmaking {
		matchmakingKey = new(g.MatchmakingKey())
	}
	b.Queue(`
		INSERT INTO games (
			id, version, status, first_seat, reason, rematch_game_id, expires_at, started_at, finished_at,
			ply, position, turn, turn_started_at, move_counts, stalls, best_distances, time_left_ms, due_at,
			bot_due_at, bot_thinks, abort_reason, aborted_by_seat, ply_band, creator_id, created_at,
			layout, board, extended_jumps, target_lock, anti_spoiling, stall_limit, play_on, turn_limit,
			start_position, coin_toss, turn_seconds, initial_seconds, increment_seconds, visibility, rated,
			imported, join_code_hash, matchmaking_key, rematch_of_id, played_on)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18,
			$19, $20, $21, $22, $23, $24, $25, $26, $27, $28, $29, $30, $31, $32, $33, $34, $35, $36, $37, $38, $39, $40, $41, $42,
			$43, $44, $45)`,
		append(snapshotArgs(g),
			g.CreatorID, g.CreatedAt,
			string(r.Layout), string(r.Board), r.ExtendedJumps, r.TargetLock, r.AntiSpoiling, r.StallLimit, r.PlayOn, r.TurnLimit,
			g.Start.String(), g.CoinToss, secondsOrNull(c.Turn), secondsOrNull(c.Initial), secondsOrNull(c.Increment),
			string(g.Visibility), g.Rated, g.Imported, g.JoinCodeHash, matchmakingKey, orNull(g.RematchOfID), orNull(g.PlayedOn))...)
}

// queueSwap is the compare-and-swap. If the version has moved on, the CASE gives NULL, which the column refuses:
// that fails the rest of the batch with it, with no round trip to find out.
func queueSwap(b *pgx.Batch, g *match.Game) {
	b.Queue(`
		UPDATE games SET
			version = CASE WHEN version = $24 THEN $2::integer END,
			status = $3, first_seat = $4, reason = $5, rematch_game_id = $6,
			expires_at = $7, started_at = $8, finished_at = $9,
			ply = $10, position = $11, turn = $12, turn_started_at = $13,
			move_counts = $14, stalls = $15, best_distances = $16, time_left_ms = $17, due_at = $18,
			bot_due_at = $19, bot_thinks = $20, abort_reason = $21, aborted_by_seat = $22, ply_band = $23
		WHERE id = $1`,
		append(snapshotArgs(g), g.SavedVersion())...)
}

// queueSeats writes the seats. It keeps a stored label, which only the deletion of an account changes.
func queueSeats(b *pgx.Batch, g *match.Game) {
	for i, s := range g.Seats {
		colors := column(s.Colors, func(c *match.Color) string { return string(*c) })
		progress := g.State.Seats[i]
		b.Queue(`
			INSERT INTO seats (game_id, seat, player_id, bot_level, label, colors, state, home, out_reason, rank)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
			ON CONFLICT (game_id, seat) DO UPDATE SET
				player_id = $3, colors = $6, state = $7, home = $8, out_reason = $9, rank = $10`,
			g.ID, i, orNull(orZero(s.Player).ID), orNull(s.BotLevel), orNull(s.Label), colors,
			string(g.SeatState(engine.Seat(i))), progress.Home, orNull(string(progress.Out)), orNull(progress.Rank))
	}
}

func queueEvent(b *pgx.Batch, g *match.Game, e match.Event) {
	if m := e.Move; m != nil {
		b.Queue(`INSERT INTO moves (game_id, version, ply, seat, corner, path, played_at, checkpoint) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
			g.ID, e.Version, m.Ply, int(m.Seat), int(m.Corner), convert[int16](m.Path), m.PlayedAt, writeCheckpoint(e.Checkpoint))
		return
	}
	b.Queue(`INSERT INTO events (game_id, version, type, at, seat, player_id, reason, holes) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
		g.ID, e.Version, string(e.Type), e.At, seatOrNull(e.Seat), orNull(e.PlayerID), orNull(e.Reason), convert[int16](e.Holes))
}
