package moderation

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/archive"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/platform/paging"
	"github.com/sternhalma/sternhalma/internal/platform/storage"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/player"
	"github.com/sternhalma/sternhalma/internal/rating"
	"github.com/sternhalma/sternhalma/internal/tournament"
)

// LogLifetime is how long an action stays in the log.
const LogLifetime = 400 * 24 * time.Hour

// Admin is what an operator can do, through the API or from a terminal. Set every field.
//
// An action is logged once it has succeeded. If that write fails, so does the call, and a repeat logs it.
type Admin struct {
	Store   Store
	Players *player.Players
	Games   *play.Games
	Archive *archive.Archive
	Ratings *rating.Ratings

	Messages    Messages
	Tournaments *tournament.Tournaments
	Logger      *slog.Logger
	// Source is what the log says of where its actions come from: "api" or "command".
	Source string
}

// Action is an entry in the log of what operators have done. openapi.yaml lists the names and the sources.
type Action struct {
	ID        uuid.UUID
	CreatedAt time.Time
	TargetID  uuid.UUID
	Name      string
	Source    string
}

func (a *Admin) log(ctx context.Context, target uuid.UUID, names ...string) error {
	for _, name := range names {
		player.Audit(ctx, a.Logger, name, target)
		id, err := uuid.NewV7() // which keeps the actions of one millisecond in order
		if err == nil {
			err = a.Store.LogAction(context.WithoutCancel(ctx), Action{ID: id, CreatedAt: a.Store.Now(), TargetID: target, Name: name, Source: a.Source})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// either returns the name of the action that sets a switch, or clears it.
func either(on bool, set, cleared string) string {
	if on {
		return set
	}
	return cleared
}

// Log returns a page of the log, newest first.
func (a *Admin) Log(ctx context.Context, after paging.Cursor, limit int) (paging.Page[Action], error) {
	actions, err := a.Store.Actions(ctx, after, limit+1)
	return paging.Cut(actions, limit), err
}

// Reports returns a page of reports, newest first.
func (a *Admin) Reports(ctx context.Context, f ReportFilter, after paging.Cursor, limit int) (paging.Page[Report], error) {
	reports, err := a.Store.Reports(ctx, f, after, limit+1)
	return paging.Cut(reports, limit), err
}

// Resolve marks a report as dealt with, or opens it again.
func (a *Admin) Resolve(ctx context.Context, id uuid.UUID, resolved bool) (Report, error) {
	err := a.Store.ResolveReport(ctx, id, resolved)
	if errors.Is(err, storage.ErrNotFound) {
		err = fault.New(fault.NotFound, "There is no such report. Check the id.")
	}
	if err != nil {
		return Report{}, err
	}
	if err := a.log(ctx, id, either(resolved, "resolve", "reopen")); err != nil {
		return Report{}, err
	}
	reports, err := a.Store.Reports(ctx, ReportFilter{ID: id}, paging.Cursor{}, 1)
	if err != nil {
		return Report{}, err
	}
	return reports[0], nil // none is ever deleted
}

// RebuildRatings is [rating.Ratings.Rebuild], logged.
func (a *Admin) RebuildRatings(ctx context.Context) (rating.Rebuilt, error) {
	rebuilt, err := a.Ratings.Rebuild(ctx)
	if err != nil {
		return rebuilt, err
	}
	return rebuilt, a.log(ctx, uuid.Nil, "rebuild_ratings")
}
