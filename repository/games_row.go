package repository

import (
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/history"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// gameRow is a game's row. Its three parts say when a column is written. Every statement that reads or writes a whole game
// is derived from it, so a new column needs only its field here, and a line each to fill it and to read it.
// If the game's events determine the column, have [game.Game.Verify] compare it. After a change to progress,
// "go test ./repository -run Statement -update" rewrites testdata/move.sql.
type gameRow struct {
	ID uuid.UUID `sql:"id uuid"`
	gameSettings
	lifecycle
	progress
}

// gameSettings are written once.
type gameSettings struct {
	CreatorID uuid.UUID `sql:"creator_id uuid"`
	CreatedAt time.Time `sql:"created_at timestamptz"`
	ruleColumns
	StartPosition    string     `sql:"start_position text"`
	CoinToss         bool       `sql:"coin_toss boolean"`
	TurnSeconds      *int       `sql:"turn_seconds integer"`
	InitialSeconds   *int       `sql:"initial_seconds integer"`
	IncrementSeconds *int       `sql:"increment_seconds integer"`
	FirstMoveSeconds *int       `sql:"first_move_seconds integer"`
	HolidaySeconds   *int       `sql:"holiday_seconds integer"`
	Visibility       string     `sql:"visibility text"`
	Rated            bool       `sql:"rated boolean"`
	Takebacks        bool       `sql:"takebacks boolean"`
	RematchOfID      *uuid.UUID `sql:"rematch_of_id uuid"`
	ByInvitation     bool       `sql:"by_invitation boolean"`
	Imported         bool       `sql:"imported boolean"`
	PlayedOn         *time.Time `sql:"played_on date"`
	ExpiresIn        *int       `sql:"expires_in integer"`
	AbortsOnDecline  bool       `sql:"aborts_on_decline boolean"`
	MatchmakingKey   *string    `sql:"matchmaking_key text"`
	TournamentID     *uuid.UUID `sql:"tournament_id uuid"`
	TournamentRound  *int       `sql:"tournament_round smallint"`
	Renames          int        `sql:"renames integer"` // but a change of name adds to it
}

// lifecycle is written by every commit but that of an ordinary move.
type lifecycle struct {
	Status        string     `sql:"status text"`
	Kind          *int       `sql:"kind smallint"` // until it is over
	FirstSeat     *int       `sql:"first_seat smallint"`
	Reason        *string    `sql:"reason text"`
	AbortReason   *string    `sql:"abort_reason text"`
	AbortedBySeat *int       `sql:"aborted_by_seat smallint"`
	RematchGameID *uuid.UUID `sql:"rematch_game_id uuid"`
	PairedGameID  *uuid.UUID `sql:"paired_game_id uuid"`
	ExpiresAt     *time.Time `sql:"expires_at timestamptz"`
	StartedAt     *time.Time `sql:"started_at timestamptz"`
	FinishedAt    *time.Time `sql:"finished_at timestamptz"`

	JoinCodeHash      []byte  `sql:"join_code_hash bytea"`
	JoinCodesReplaced int     `sql:"join_codes_replaced integer"`
	RoomCode          *string `sql:"room_code text"`
	RoomNetwork       *int32  `sql:"room_network integer"`
	Revision          int     `sql:"revision integer"`
	Hidden            bool    `sql:"hidden boolean"`
	offerColumns
}

// progress is what a move changes, so every commit writes it. The arrays have an element for each seat.
type progress struct {
	Version       int        `sql:"version integer"`
	HistoryHash   int64      `sql:"history_hash bigint"`
	Ply           int        `sql:"ply integer"`
	PlyBand       int        `sql:"ply_band smallint"`
	Position      string     `sql:"position text"`
	Turn          *int       `sql:"turn smallint"`
	TurnStartedAt *time.Time `sql:"turn_started_at timestamptz"`
	MoveCounts    []int16    `sql:"move_counts smallint[]"`
	Stalls        []int16    `sql:"stalls smallint[]"`
	BestDistances []int16    `sql:"best_distances smallint[]"`
	TimeLeftMs    []int64    `sql:"time_left_ms bigint[]"`
	DueAt         *time.Time `sql:"due_at timestamptz"`
	BotDueAt      *time.Time `sql:"bot_due_at timestamptz"`
	BotThinks     bool       `sql:"bot_thinks boolean"`
	BotAwaited    bool       `sql:"bot_awaited boolean"`

	LastMoveVersion int    `sql:"last_move_version integer"`
	LastMove        []byte `sql:"last_move bytea"`
}

func settingsOf(g *game.Game) gameSettings {
	seconds := func(d time.Duration) *int { return db.OrNull(int(d / time.Second)) }
	c := g.Clock
	s := gameSettings{
		CreatorID: g.CreatorID, CreatedAt: g.CreatedAt, ruleColumns: ruleColumns(g.Rules), StartPosition: g.Start.String(), CoinToss: g.CoinToss,
		TurnSeconds: seconds(c.Turn), InitialSeconds: seconds(c.Initial), IncrementSeconds: seconds(c.Increment),
		FirstMoveSeconds: seconds(g.FirstMoveLimit), HolidaySeconds: seconds(g.Tournament.HolidayLimit),
		Visibility: string(g.Visibility), Rated: g.Rated, Takebacks: g.Takebacks, RematchOfID: db.OrNull(g.RematchOfID),
		Imported: g.Imported, PlayedOn: db.OrNull(g.PlayedOn), ExpiresIn: seconds(g.ExpiresIn), AbortsOnDecline: g.AbortsOnDecline,
		TournamentID: db.OrNull(g.Tournament.ID), TournamentRound: db.OrNull(g.Tournament.Round), ByInvitation: g.ByInvitation,
	}
	if g.Matchmaking {
		s.MatchmakingKey = new(matchmakingKey(g))
	}
	return s
}

func lifecycleOf(g *game.Game) lifecycle {
	var kind *int
	if !g.Over() {
		kind = new(kindOf(g))
	}
	var room game.Room
	if g.Status == game.Waiting {
		room = g.Room
	}
	return lifecycle{
		Status: string(g.Status), Kind: kind, FirstSeat: seatOrNull(g.FirstSeat), Reason: db.OrNull(string(g.State.Ending)),
		AbortReason: db.OrNull(g.AbortReason), AbortedBySeat: seatOrNull(g.AbortedBy), RematchGameID: db.OrNull(g.RematchID),
		ExpiresAt: db.OrNull(g.ExpiresAt), StartedAt: db.OrNull(g.StartedAt), FinishedAt: db.OrNull(g.FinishedAt),
		JoinCodeHash: g.JoinCodeHash, JoinCodesReplaced: g.JoinCodesReplaced, Revision: g.Revision, Hidden: g.Hidden,
		RoomCode: db.OrNull(room.Code), RoomNetwork: db.OrNull(room.Network), PairedGameID: db.OrNull(g.PairedID),
		offerColumns: offerColumnsOf(g),
	}
}

func progressOf(g *game.Game) progress {
	p := progress{
		Version: g.Version, HistoryHash: g.HistoryHash(),
		Ply: g.State.Ply, PlyBand: plyBand(g.State.Ply), Position: g.State.Position.String(),
		Turn: seatOrNull(g.State.Turn), TurnStartedAt: db.OrNull(g.TurnStartedAt), DueAt: db.OrNull(g.DueAt()),
		BotThinks: g.BotToMove() > game.QuickBotLevel, BotAwaited: g.PersonRacing(),
	}
	if g.LastMove != nil {
		p.LastMoveVersion, p.LastMove = g.LastMoveVersion, history.EncodeMove(g.LastMoveVersion, g.LastMove)
	}
	if g.BotToMove() > 0 {
		p.BotDueAt = p.TurnStartedAt
	}
	for i, s := range g.State.Seats[:len(g.Seats)] {
		p.MoveCounts, p.Stalls = append(p.MoveCounts, int16(s.Moves)), append(p.Stalls, int16(s.Stalls))
		p.BestDistances = append(p.BestDistances, int16(s.BestDistance))
		p.TimeLeftMs = append(p.TimeLeftMs, g.Seats[i].TimeLeft.Milliseconds())
	}
	return p
}

// game returns the game that the row holds. With an error, which means damage, only its id and time of creation are sure.
func (r *gameRow) game(seats []seatRow) (g *game.Game, err error) {
	seconds := func(n *int) time.Duration { return time.Duration(db.OrZero(n)) * time.Second }
	g = &game.Game{
		ID: r.ID, Version: r.Version, Revision: r.Revision, Renames: r.Renames,
		Origin: game.Origin{
			CreatorID: r.CreatorID, CreatedAt: r.CreatedAt, RematchOfID: db.OrZero(r.RematchOfID), ByInvitation: r.ByInvitation,
			Tournament:  game.TournamentRound{ID: db.OrZero(r.TournamentID), Round: db.OrZero(r.TournamentRound), HolidayLimit: seconds(r.HolidaySeconds)},
			Matchmaking: r.MatchmakingKey != nil, Imported: r.Imported, PlayedOn: db.OrZero(r.PlayedOn), FirstMoveLimit: seconds(r.FirstMoveSeconds),
		},
		Settings: game.Settings{
			Rules:    engine.Rules(r.ruleColumns),
			Clock:    game.Clock{Turn: seconds(r.TurnSeconds), Initial: seconds(r.InitialSeconds), Increment: seconds(r.IncrementSeconds)},
			CoinToss: r.CoinToss, Visibility: game.Visibility(r.Visibility), Rated: r.Rated, Takebacks: r.Takebacks,
		},
		Wait: game.Wait{ExpiresIn: seconds(r.ExpiresIn), AbortsOnDecline: r.AbortsOnDecline},
		Access: game.Access{
			JoinCodeHash: r.JoinCodeHash, JoinCodesReplaced: r.JoinCodesReplaced, Hidden: r.Hidden,
			Room: game.Room{Code: db.OrZero(r.RoomCode), Network: db.OrZero(r.RoomNetwork)},
		},
		Lifecycle: game.Lifecycle{
			Status: game.Status(r.Status), ExpiresAt: db.OrZero(r.ExpiresAt), StartedAt: db.OrZero(r.StartedAt), FinishedAt: db.OrZero(r.FinishedAt),
			AbortReason: db.OrZero(r.AbortReason), AbortedBy: seatOrNone(r.AbortedBySeat), RematchID: db.OrZero(r.RematchGameID),
			PairedID: db.OrZero(r.PairedGameID),
		},
		Progress: game.Progress{
			FirstSeat: seatOrNone(r.FirstSeat), TurnStartedAt: db.OrZero(r.TurnStartedAt), TakenBackVersion: db.OrZero(r.TakenBackVersion),
			State: engine.State{Ply: r.Ply, Turn: seatOrNone(r.Turn), Ending: engine.Ending(db.OrZero(r.Reason))},
		},
		Offer:   r.offer(),
		Changes: game.Changes{SavedHash: r.HistoryHash, SavedRevision: r.Revision},
	}
	if g.Start, err = engine.ParsePosition(r.StartPosition); err != nil {
		return g, err
	}
	if g.State.Position, err = engine.ParsePosition(r.Position); err != nil {
		return g, err
	}
	if g.LastMoveVersion = r.LastMoveVersion; r.LastMove != nil {
		if g.LastMove, err = history.DecodeMove(history.Place{Version: r.LastMoveVersion, Ply: r.Ply}, r.LastMove); err != nil {
			return g, err
		}
	}
	if n := g.Rules.Layout.Seats(); len(seats) != n || min(len(r.MoveCounts), len(r.Stalls), len(r.BestDistances), len(r.TimeLeftMs)) != n {
		return g, fmt.Errorf("its seats do not fit layout %q", g.Rules.Layout)
	}
	for i, s := range seats {
		g.Seats = append(g.Seats, s.seat(time.Duration(r.TimeLeftMs[i])*time.Millisecond))
		g.State.Seats[i] = engine.SeatState{
			Home: s.Home, Out: engine.Ending(db.OrZero(s.OutReason)), Rank: db.OrZero(s.Rank),
			Moves: int(r.MoveCounts[i]), Stalls: int(r.Stalls[i]), BestDistance: int(r.BestDistances[i]),
		}
	}
	return g, nil
}

func seatOrNull(seat engine.Seat) *int {
	if seat == engine.NoSeat {
		return nil
	}
	return new(int(seat))
}

func seatOrNone(seat *int) engine.Seat {
	if seat == nil {
		return engine.NoSeat
	}
	return engine.Seat(*seat)
}
