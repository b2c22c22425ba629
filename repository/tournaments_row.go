package repository

import (
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/tournament"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// Tournaments keeps tournaments. Package tournament documents its methods.
type Tournaments struct{ *db.DB }

// tournamentRow is a tournament's row, of which only progress changes. The deletion of its creator may also empty its name.
type tournamentRow struct {
	ID           uuid.UUID          `sql:"id uuid"`
	CreatorID    uuid.UUID          `sql:"creator_id uuid"`
	CreatedAt    time.Time          `sql:"created_at timestamptz"`
	StartsAt     *time.Time         `sql:"starts_at timestamptz"`
	Name         string             `sql:"name text"`
	Format       string             `sql:"format text"`
	Visibility   string             `sql:"visibility text"`
	Settings     tournamentSettings `sql:"settings jsonb"`
	Simultaneous bool               `sql:"simultaneous boolean"`
	tournamentProgress
}

type tournamentProgress struct {
	Version      int        `sql:"version integer"`
	Status       string     `sql:"status text"`
	CancelReason *string    `sql:"cancel_reason text"`
	Players      int        `sql:"players smallint"`
	Round        int        `sql:"round smallint"`
	Rounds       *int       `sql:"rounds smallint"`
	StartedAt    *time.Time `sql:"started_at timestamptz"`
	FinishedAt   *time.Time `sql:"finished_at timestamptz"`
}

// tournamentSettings are those of its games, under the names of their columns.
type tournamentSettings struct {
	rules

	TurnSeconds      int  `json:"turn_seconds"`
	InitialSeconds   int  `json:"initial_seconds"`
	IncrementSeconds int  `json:"increment_seconds"`
	Rated            bool `json:"rated"`
}

// rules converts to engine.Rules, so a new option does not compile until it is here too.
type rules struct {
	Layout        engine.Layout `json:"layout"`
	Board         engine.Board  `json:"board"`
	ExtendedJumps bool          `json:"extended_jumps"`
	TargetLock    bool          `json:"target_lock"`
	AntiSpoiling  bool          `json:"anti_spoiling"`
	StallLimit    int           `json:"stall_limit"`
	PlayOn        bool          `json:"play_on"`
	TurnLimit     int           `json:"turn_limit"`
}

var rowColumns, progressColumns = db.ColumnsOf[tournamentRow](), db.ColumnsOf[tournamentProgress]()

func tournamentRowOf(t tournament.Summary) tournamentRow {
	seconds := func(d time.Duration) int { return int(d / time.Second) }
	return tournamentRow{
		ID: t.ID, CreatorID: t.CreatorID, CreatedAt: t.CreatedAt, StartsAt: db.OrNull(t.StartsAt), Name: t.Name,
		Format: string(t.Format), Visibility: string(t.Visibility), Simultaneous: t.Simultaneous,
		Settings: tournamentSettings{rules(t.Rules), seconds(t.Clock.Turn), seconds(t.Clock.Initial), seconds(t.Clock.Increment), t.Rated},
		tournamentProgress: tournamentProgress{
			Version: t.Version, Status: string(t.Status), CancelReason: db.OrNull(t.CancelReason), Players: t.Players,
			Round: t.Round, Rounds: db.OrNull(t.Rounds), StartedAt: db.OrNull(t.StartedAt), FinishedAt: db.OrNull(t.FinishedAt),
		},
	}
}

func (r *tournamentRow) summary() tournament.Summary {
	seconds := func(n int) time.Duration { return time.Duration(n) * time.Second }
	s := r.Settings
	return tournament.Summary{
		Plan: tournament.Plan{
			Name: r.Name, Format: tournament.Format(r.Format), Rules: engine.Rules(s.rules), Rated: s.Rated, Visibility: game.Visibility(r.Visibility),
			Clock:        game.Clock{Turn: seconds(s.TurnSeconds), Initial: seconds(s.InitialSeconds), Increment: seconds(s.IncrementSeconds)},
			Simultaneous: r.Simultaneous, StartsAt: db.OrZero(r.StartsAt), Rounds: db.OrZero(r.Rounds),
		},
		ID: r.ID, CreatorID: r.CreatorID, Version: r.Version, Status: tournament.Status(r.Status), CancelReason: db.OrZero(r.CancelReason),
		Players: r.Players, Round: r.Round, CreatedAt: r.CreatedAt, StartedAt: db.OrZero(r.StartedAt), FinishedAt: db.OrZero(r.FinishedAt),
	}
}
