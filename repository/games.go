package repository

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/search"
)

// selectGames begins a query for whole games. It goes on with a relation of games rows named g, and then joinLastMove.
// A game and its seats come from one statement, so they are always of the same version.
const selectGames = `
SELECT g.id, g.creator_id, g.created_at,
       g.layout, g.board, g.extended_jumps, g.target_lock, g.anti_spoiling, g.stall_limit, g.play_on, g.turn_limit,
       g.start_position, g.coin_toss, g.turn_seconds, g.initial_seconds, g.increment_seconds,
       g.visibility, g.rated, g.imported, g.join_code_hash, g.matchmaking_key IS NOT NULL,
       g.status, g.first_seat, g.reason, coalesce(g.abort_reason, ''), g.rematch_of_id, g.rematch_game_id, g.expires_at, g.started_at, g.finished_at,
       g.version, g.ply, g.position, g.turn, g.turn_started_at,
       g.aborted_by_seat, g.played_on, g.renames,
       array_remove(g.move_counts, NULL), array_remove(g.stalls, NULL), array_remove(g.best_distances, NULL), array_remove(g.time_left_ms, NULL),
       m.seat, m.corner, array_remove(m.path, NULL), m.played_at,
       (SELECT json_agg(s ORDER BY s.seat) FROM (
            SELECT s.seat, s.player_id, p.name, p.deleted_at IS NOT NULL AS deleted,
                   s.bot_level, s.label, s.colors, s.state, s.home, s.out_reason, s.rank
            FROM seats s
            -- The LIMIT keeps this a look-up by key. As a plain join, a small players table is scanned for each game.
            LEFT JOIN LATERAL (SELECT name, deleted_at FROM players WHERE id = s.player_id LIMIT 1) p ON true
            WHERE s.game_id = g.id) s)
FROM `

const joinLastMove = ` LEFT JOIN moves m ON m.game_id = g.id AND m.ply = g.ply `

// Game returns a game's snapshot, or ErrNotFound. Its cost does not depend on the length of the game.
func (s *Store) Game(ctx context.Context, id uuid.UUID) (*match.Game, error) {
	return s.game(ctx, `g.id = $1`, id)
}

func (s *Store) game(ctx context.Context, condition string, arg any) (*match.Game, error) {
	damage := match.DamageError{}
	g, err := one(ctx, s, scanGame(damage), selectGames+`games g`+joinLastMove+`WHERE `+condition, arg)
	if err = cmp.Or(err, damage.OrNil()); err != nil {
		return nil, err
	}
	return g, nil
}

// sound drops the damaged games from a list.
func sound(games []*match.Game, damage match.DamageError) []*match.Game {
	return slices.DeleteFunc(games, func(g *match.Game) bool { return damage[g.ID] != nil })
}

// WaitingMatch returns the matchmaking game that waits with these settings, or ErrNotFound. The database lets
// only one wait at a time: of two callers who open one at once, one gets ErrConflict, and then finds the other's.
func (s *Store) WaitingMatch(ctx context.Context, settings match.Settings) (*match.Game, error) {
	g, err := s.game(ctx, `g.matchmaking_key = $1 AND g.status = 'waiting'`, settings.MatchmakingKey())
	if damage, ok := errors.AsType[match.DamageError](err); ok {
		// It would stand in the way of every caller with these settings.
		_, err = s.exec(ctx, `UPDATE games SET matchmaking_key = NULL WHERE id = ANY ($1)`, slices.Collect(maps.Keys(damage)))
		return nil, cmp.Or(err, ErrNotFound)
	}
	return g, err
}

// UnfinishedGames returns the waiting and active games that a player takes part in and has not left, newest first.
// With a match.DamageError it returns the sound ones.
func (s *Store) UnfinishedGames(ctx context.Context, player uuid.UUID) ([]*match.Game, error) {
	damage := match.DamageError{}
	games, err := list(ctx, s, scanGame(damage), selectGames+`participants own JOIN games g ON g.id = own.game_id`+joinLastMove+
		`WHERE own.player_id = $1 AND own.unfinished AND NOT own.has_left ORDER BY own.created_at DESC, own.game_id DESC`, player)
	return sound(games, damage), cmp.Or(err, damage.OrNil())
}

// LeaveGame takes a game out of a player's inbox and their limit of games. The game does not change.
func (s *Store) LeaveGame(ctx context.Context, player, game uuid.UUID) error {
	_, err := s.exec(ctx, `UPDATE participants SET has_left = true WHERE game_id = $1 AND player_id = $2 AND NOT has_left`, game, player)
	return err
}

// ImportsSince returns the games that a player has imported since a time, newest first.
func (s *Store) ImportsSince(ctx context.Context, player uuid.UUID, since time.Time) ([]search.Import, error) {
	return list(ctx, s, pgx.RowToStructByPos[search.Import], `
		SELECT p.created_at, p.final_ply FROM participants p JOIN games g ON g.id = p.game_id
		WHERE p.player_id = $1 AND p.created_at > $2 AND p.side IS NULL AND g.imported ORDER BY p.created_at DESC`, player, since)
}

// GameIDs returns the ids of all games, in order, a page at a time. The first page is after uuid.Nil.
func (s *Store) GameIDs(ctx context.Context, after uuid.UUID, limit int) ([]uuid.UUID, error) {
	return list(ctx, s, pgx.RowTo[uuid.UUID], `SELECT id FROM games WHERE id > $1 ORDER BY id LIMIT $2`, after, limit)
}

// CountGames returns the number of games stored.
func (s *Store) CountGames(ctx context.Context) (int, error) {
	return one(ctx, s, pgx.RowTo[int], `SELECT count(*) FROM games`)
}

// gameRow holds the columns of selectGames that cannot be scanned straight into a game.
type gameRow struct {
	start, position                                 string
	turnSeconds, initialSeconds, incrementSeconds   *int
	firstSeat, turn, abortedBy                      *int
	playedOn                                        *time.Time
	reason                                          *string
	rematchOfID, rematchID                          *uuid.UUID
	expiresAt, startedAt, finishedAt, turnStartedAt *time.Time
	moveCounts, stalls, bestDistances               []int16
	timeLeftMs                                      []int64
	lastMove                                        moveRow
	seats                                           []seatRow
}

type seatRow struct {
	PlayerID  *uuid.UUID      `json:"player_id"`
	Name      string          `json:"name"`
	Deleted   bool            `json:"deleted"`
	BotLevel  int             `json:"bot_level"`
	Label     string          `json:"label"`
	Colors    []match.Color   `json:"colors"`
	State     match.SeatState `json:"state"`
	Home      bool            `json:"home"`
	OutReason engine.Ending   `json:"out_reason"`
	Rank      int             `json:"rank"`
}

// scanGame returns a scanner that notes damage and goes on. Of a damaged game, only the id and the time of creation are sure.
func scanGame(damage match.DamageError) pgx.RowToFunc[*match.Game] {
	return func(row pgx.CollectableRow) (*match.Game, error) { return scanGameRow(row, damage) }
}

func scanGameRow(row pgx.CollectableRow, damage match.DamageError) (*match.Game, error) {
	var (
		g     match.Game
		r     gameRow
		rules = &g.Rules
	)
	err := row.Scan(&g.ID, &g.CreatorID, &g.CreatedAt,
		&rules.Layout, &rules.Board, &rules.ExtendedJumps, &rules.TargetLock, &rules.AntiSpoiling,
		&rules.StallLimit, &rules.PlayOn, &rules.TurnLimit,
		&r.start, &g.CoinToss, &r.turnSeconds, &r.initialSeconds, &r.incrementSeconds,
		&g.Visibility, &g.Rated, &g.Imported, &g.JoinCodeHash, &g.Matchmaking,
		&g.Status, &r.firstSeat, &r.reason, &g.AbortReason, &r.rematchOfID, &r.rematchID, &r.expiresAt, &r.startedAt, &r.finishedAt,
		&g.Version, &g.State.Ply, &r.position, &r.turn, &r.turnStartedAt,
		&r.abortedBy, &r.playedOn, &g.Renames,
		&r.moveCounts, &r.stalls, &r.bestDistances, &r.timeLeftMs,
		&r.lastMove.seat, &r.lastMove.corner, &r.lastMove.path, &r.lastMove.playedAt,
		&r.seats)
	if err != nil {
		return nil, err
	}
	if err := r.fill(&g); err != nil {
		damage[g.ID] = err
	}
	return &g, nil
}

func (r *gameRow) fill(g *match.Game) (err error) {
	if g.Start, err = engine.ParsePosition(r.start); err != nil {
		return err
	}
	if g.State.Position, err = engine.ParsePosition(r.position); err != nil {
		return err
	}
	g.Clock = match.Clock{Turn: seconds(r.turnSeconds), Initial: seconds(r.initialSeconds), Increment: seconds(r.incrementSeconds)}
	g.FirstSeat, g.State.Turn = seatOrNone(r.firstSeat), seatOrNone(r.turn)
	g.State.Ending = engine.Ending(orZero(r.reason))
	g.RematchOfID, g.RematchID = orZero(r.rematchOfID), orZero(r.rematchID)
	g.ExpiresAt, g.StartedAt, g.FinishedAt = orZero(r.expiresAt), orZero(r.startedAt), orZero(r.finishedAt)
	g.TurnStartedAt, g.PlayedOn, g.AbortedBy = orZero(r.turnStartedAt), orZero(r.playedOn), seatOrNone(r.abortedBy)
	r.lastMove.ply = &g.State.Ply
	g.LastMove = r.lastMove.move()

	n := g.Rules.Layout.Seats()
	if len(r.seats) != n || min(len(r.moveCounts), len(r.stalls), len(r.bestDistances), len(r.timeLeftMs)) != n {
		return fmt.Errorf("its seats do not fit layout %q", g.Rules.Layout)
	}
	g.Seats = make([]match.Seat, n)
	for i, s := range r.seats {
		g.Seats[i] = match.Seat{
			Invited: s.State == match.Invited, BotLevel: s.BotLevel, Label: s.Label, Colors: s.Colors,
			TimeLeft: time.Duration(r.timeLeftMs[i]) * time.Millisecond,
		}
		if s.PlayerID != nil {
			g.Seats[i].Player = &match.Player{ID: *s.PlayerID, Name: s.Name, Deleted: s.Deleted}
		}
		g.State.Seats[i] = engine.SeatState{
			Home: s.Home, Out: s.OutReason, Rank: s.Rank,
			Moves: int(r.moveCounts[i]), Stalls: int(r.stalls[i]), BestDistance: int(r.bestDistances[i]),
		}
	}
	return g.Loaded()
}
