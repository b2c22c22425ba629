package player

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/jobs"
	"github.com/sternhalma/sternhalma/internal/platform/storage"
)

// Details are what a player asks to be known by. An empty field is one that they did not send.
type Details struct {
	AppData

	Name     string
	Username string
	Password string

	Invisible *bool
	// Email is empty to remove the player's, and Language is that of the mail to a new one. Only [Players.Update] reads them.
	Email    *string
	Language string
}

// Create makes a guest, or with a username and a password, a player who can sign in.
func (s *Players) Create(ctx context.Context, d Details, engine bool, device string) (Session, error) {
	token, err := s.newToken(device)
	if err != nil {
		return Session{}, err
	}
	a := newAccount(token)
	a.Engine = engine
	a, err = s.withDetails(ctx, a, d)
	if err != nil {
		return Session{}, err
	}
	secret := NewSecret()
	if err = s.Store.CreateAccount(ctx, a, nil, token, secret); err == nil && d.Password != "" {
		s.trustAddress(ctx, a.ID)
	}
	return Session{Profile: a.Profile, Secret: secret}, err
}

func newAccount(first Token) Account {
	return Account{Profile: Profile{Player: game.Player{ID: uuid.New()}, CreatedAt: first.CreatedAt}}
}

// withDetails returns the account with the fields that were sent.
func (s *Players) withDetails(ctx context.Context, a Account, d Details) (_ Account, err error) {
	if d.Name != "" || a.Name == "" && !a.Deleted { // a name that is kept may date from laxer rules
		if a.Name, err = game.CleanName("name", d.Name); err != nil {
			return a, err
		}
	}
	a.Username = cmp.Or(d.Username, a.Username)
	a.Invisible = *cmp.Or(d.Invisible, &a.Invisible)
	a.Metadata, a.Settings = cmp.Or(d.Metadata, a.Metadata), cmp.Or(d.Settings, a.Settings)
	switch hasPassword := d.Password != "" || a.PasswordHash != ""; {
	case hasPassword && a.Username == "":
		return a, fault.BadField("username", fault.Required, "a password needs a username")
	case !hasPassword && a.Username != "":
		return a, fault.BadField("password", fault.Required, "a username needs a password")
	case d.Password != "":
		a.PasswordHash, err = s.passwords.Hash(ctx, d.Password)
	}
	return a, err
}

// Account returns a player's account, deleted or not, or [ErrNoPlayer].
func (s *Players) Account(ctx context.Context, id uuid.UUID) (Account, error) {
	a, err := s.Store.Account(ctx, id)
	if errors.Is(err, storage.ErrNotFound) {
		err = ErrNoPlayer
	}
	return a, err
}

// Player returns a player's profile. That of a banned player has no metadata.
func (s *Players) Player(ctx context.Context, id uuid.UUID) (Profile, error) {
	a, err := s.Account(ctx, id)
	if a.Banned {
		a.Metadata = ""
	}
	return a.Profile, err
}

// ByUsername returns the one player with a username, or none.
func (s *Players) ByUsername(ctx context.Context, username string) ([]Profile, error) {
	a, err := s.accountByUsername(ctx, username)
	if errors.Is(err, storage.ErrNotFound) || a.Banned {
		return nil, nil
	}
	return []Profile{a.Profile}, err
}

// accountByUsername takes a username as it was typed, where a phone may have added a space.
func (s *Players) accountByUsername(ctx context.Context, username string) (Account, error) {
	username = strings.TrimSpace(username)
	if strings.ContainsFunc(username, func(r rune) bool { return r < '!' || r > '~' }) {
		return Account{}, storage.ErrNotFound // and PostgreSQL would refuse some such text
	}
	return s.Store.AccountByUsername(ctx, username)
}

// Update changes the caller's name or credentials. A new password revokes their other tokens.
func (s *Players) Update(ctx context.Context, c Caller, d Details, currentPassword string) (Account, error) {
	defer s.clearCaches()
	return storage.RetryOnConflict(func() (Account, error) {
		was, err := s.ownAccount(ctx, c)
		if err != nil {
			return Account{}, err
		}
		changes := d
		if isSet, err := s.mayChangeCredentials(ctx, c, was, d, currentPassword); err != nil {
			return Account{}, err
		} else if isSet {
			changes.Password = ""
		}
		is, err := s.withDetails(ctx, was, changes)
		if err != nil {
			return Account{}, err
		}
		if was.NameLocked && (is.Name != was.Name || is.Username != was.Username && was.Username != "") {
			return Account{}, fault.New(fault.Forbidden, "The operator has locked this account's name and username.")
		}
		address, err := s.admitEmail(ctx, is, d)
		if err != nil {
			return Account{}, err
		}
		switch err = s.Store.UpdateAccount(ctx, was, is, c.TokenID); {
		case errors.Is(err, storage.ErrNotFound):
			err = ErrBadToken
		case err == nil && changes.Password != "":
			s.trustAddress(ctx, c.ID)
		}
		if err == nil && d.Email != nil {
			err = s.changeEmail(ctx, is, address, d.Language)
		}
		return is, err
	})
}

func (s *Players) ownAccount(ctx context.Context, c Caller) (Account, error) {
	a, err := s.Store.Account(ctx, c.ID)
	return a, cmp.Or(a.Refusal(), err)
}

// mayChangeCredentials also reports whether the password that is asked for is known to be set already.
func (s *Players) mayChangeCredentials(ctx context.Context, c Caller, a Account, d Details, current string) (isSet bool, _ error) {
	switch sameUsername := d.Username == "" || d.Username == a.Username; {
	case a.PasswordHash == "":
		return false, nil
	case !sameUsername:
		_, err := s.requirePassword(ctx, c, a, current, "", "change a username")
		return d.Password == current, err
	case d.Password == "" && d.Email != nil: // or whoever stole a token could have a reset mailed to themselves
		_, err := s.requirePassword(ctx, c, a, current, "", "change an email address")
		return false, err
	case d.Password == "":
		return false, nil
	case s.Store.Now().Before(c.MayResetUntil):
		// The cache may be behind an operator who has just recovered the account, so this asks the database.
		if c, err := s.Store.Holder(ctx, c.Secret); err == nil && !c.MayResetUntil.IsZero() {
			return false, nil
		}
	}
	return s.requirePassword(ctx, c, a, current, d.Password, "change a password, or sign in with a new ID token first")
}

// Delete deletes an account, and then takes the player out of their games. In that order they can gain no game in between,
// and the news of a game's end, which is the last that its followers hear, no longer names them.
// Their tokens go last, so that they can repeat a deletion that is interrupted.
func (s *Players) Delete(ctx context.Context, id uuid.UUID) error {
	ctx = context.WithoutCancel(ctx) // hanging up must not leave it half done
	if _, err := storage.RetryOnConflict(func() (any, error) { return nil, s.Store.DeleteAccount(ctx, id) }); err != nil {
		return err
	}
	s.clearCaches()
	return s.finishDeletion(ctx, id)
}

func (s *Players) finishDeletion(ctx context.Context, id uuid.UUID) error {
	defer s.callers.Clear()
	Audit(ctx, s.Logger, "delete", id)
	if err := s.Withdraw(ctx, id); err != nil {
		return err
	}
	return s.Store.FinishDeletion(ctx, id)
}

// DeletionJobs returns the kind of job that finishes a deletion which was interrupted, and not repeated.
func (s *Players) DeletionJobs() jobs.Kind {
	return jobs.Kind{Name: DeletionJob, PollEvery: time.Minute, Do: func(ctx context.Context, j jobs.Job) error {
		return s.finishDeletion(ctx, j.OwnerID)
	}}
}
