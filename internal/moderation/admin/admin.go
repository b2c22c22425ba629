// Package admin is what an operator can do, through the API or from a terminal. It logs each change.
//
// An action is logged once it has succeeded. If that write fails, so does the call, and a repeat logs it.
package admin

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/account"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/search"
	"github.com/sternhalma/sternhalma/internal/storage"
)

// logLifetime is how long an action stays in the log.
const logLifetime = 400 * 24 * time.Hour

// Store keeps the reports and the log, and reads all that there is about a player.
type Store interface {
	RatingStore

	Now() time.Time
	Account(ctx context.Context, id uuid.UUID) (account.Account, error)
	AccountByUsername(ctx context.Context, username string) (account.Account, error)
	PlayersNamed(ctx context.Context, prefix string, limit int) ([]search.FoundPlayer, error)
	Identities(ctx context.Context, player uuid.UUID) ([]account.Identity, error)
	Tokens(ctx context.Context, player uuid.UUID, after search.Cursor, limit int) ([]account.Token, error)
	SearchGames(ctx context.Context, q search.Query) ([]*match.Game, error)

	Reports(ctx context.Context, f account.ReportFilter, after search.Cursor, limit int) ([]account.Report, error)
	ResolveReport(ctx context.Context, id uuid.UUID, resolved bool) error
	LogAction(ctx context.Context, a account.Action) error
	Actions(ctx context.Context, after search.Cursor, limit int) ([]account.Action, error)
	PruneActions(ctx context.Context, before time.Time) error
}

// Accounts changes accounts without asking for proof. Package identity documents its methods.
type Accounts interface {
	Override(ctx context.Context, id uuid.UUID, o account.Override) error
	Delete(ctx context.Context, id uuid.UUID) error
	TokenFor(ctx context.Context, id uuid.UUID, device string) (account.Session, error)
	TokenForExternal(ctx context.Context, externalID, name, device string) (account.Session, error)
}

// Admin is an operator's hand. Set every field.
type Admin struct {
	Store    Store
	Accounts Accounts
	Games    *play.Games
	Logger   *slog.Logger
	// Source is what the log says of where its actions come from: "api" or "command".
	Source string
}

func (a *Admin) log(ctx context.Context, target uuid.UUID, names ...string) error {
	for _, name := range names {
		id, err := uuid.NewV7() // which keeps the actions of one millisecond in order
		if err == nil {
			err = a.Store.LogAction(context.WithoutCancel(ctx), account.Action{ID: id, CreatedAt: a.Store.Now(), TargetID: target, Name: name, Source: a.Source})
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
func (a *Admin) Log(ctx context.Context, after search.Cursor, limit int) (search.Page[account.Action], error) {
	actions, err := a.Store.Actions(ctx, after, limit+1)
	return search.PageOf(actions, limit), err
}

// PruneLog forgets the oldest actions.
func (a *Admin) PruneLog(ctx context.Context) error {
	return a.Store.PruneActions(ctx, a.Store.Now().Add(-logLifetime))
}

// Reports returns a page of reports, newest first.
func (a *Admin) Reports(ctx context.Context, f account.ReportFilter, after search.Cursor, limit int) (search.Page[account.Report], error) {
	reports, err := a.Store.Reports(ctx, f, after, limit+1)
	return search.PageOf(reports, limit), err
}

// Resolve marks a report as dealt with, or opens it again.
func (a *Admin) Resolve(ctx context.Context, id uuid.UUID, resolved bool) (account.Report, error) {
	err := a.Store.ResolveReport(ctx, id, resolved)
	if errors.Is(err, storage.ErrNotFound) {
		err = fault.New(fault.NotFound, "There is no such report. Check the id.")
	}
	if err != nil {
		return account.Report{}, err
	}
	if err := a.log(ctx, id, either(resolved, "resolve", "reopen")); err != nil {
		return account.Report{}, err
	}
	reports, err := a.Store.Reports(ctx, account.ReportFilter{ID: id}, search.Cursor{}, 1)
	if err != nil {
		return account.Report{}, err
	}
	return reports[0], nil // none is ever deleted
}
