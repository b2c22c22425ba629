package identity

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/account"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/search"
	"github.com/sternhalma/sternhalma/internal/storage"
)

// Details are what a player asks to be known by. An empty field is one that they did not send.
type Details struct {
	Name     string
	Username string
	Password string
}

// Create makes a guest, or with a username and a password, a player who can sign in.
func (s *Players) Create(ctx context.Context, d Details, device string) (Session, error) {
	token, err := s.newToken(device)
	if err != nil {
		return Session{}, err
	}
	blank := account.Account{Profile: account.Profile{Player: match.Player{ID: uuid.New()}, CreatedAt: token.CreatedAt}}
	a, err := s.withDetails(ctx, blank, d)
	if err != nil {
		return Session{}, err
	}
	secret := account.NewSecret()
	return Session{Profile: a.Profile, Secret: secret}, s.store.CreateAccount(ctx, a, token, secret)
}

// withDetails returns the account with the fields that were sent.
func (s *Players) withDetails(ctx context.Context, a account.Account, d Details) (_ account.Account, err error) {
	if d.Name != "" || a.Name == "" { // a name that is kept may date from laxer rules
		if a.Name, err = match.CleanName("name", d.Name); err != nil {
			return a, err
		}
	}
	a.Username = cmp.Or(d.Username, a.Username)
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

// Player returns a player's public profile.
func (s *Players) Player(ctx context.Context, id uuid.UUID) (account.Profile, error) {
	a, err := s.store.Account(ctx, id)
	if errors.Is(err, storage.ErrNotFound) {
		err = fault.New(fault.NotFound, "There is no such player. Check the id.")
	}
	return a.Profile, err
}

// ByUsername returns the one player with a username, or none.
func (s *Players) ByUsername(ctx context.Context, username string) ([]account.Profile, error) {
	a, err := s.accountByUsername(ctx, username)
	if errors.Is(err, storage.ErrNotFound) {
		return nil, nil
	}
	return []account.Profile{a.Profile}, err
}

// Search returns a page of the players who have sat in a public game, and whose name or username starts so.
func (s *Players) Search(ctx context.Context, prefix string, after search.NameCursor, limit int) (search.Page[search.FoundPlayer], error) {
	prefix, err := match.CleanName("name", prefix)
	if err != nil {
		return search.Page[search.FoundPlayer]{}, err
	}
	found, err := s.store.SearchPlayers(ctx, prefix, after, limit+1)
	return search.PageOf(found, limit), err
}

// accountByUsername takes a username as it was typed, where a phone may have added a space.
func (s *Players) accountByUsername(ctx context.Context, username string) (account.Account, error) {
	username = strings.TrimSpace(username)
	if strings.ContainsFunc(username, func(r rune) bool { return r < '!' || r > '~' }) {
		return account.Account{}, storage.ErrNotFound // and PostgreSQL would refuse some such text
	}
	return s.store.AccountByUsername(ctx, username)
}

// Update changes the caller's name or credentials.
func (s *Players) Update(ctx context.Context, c account.Caller, d Details, currentPassword string) (account.Profile, error) {
	defer s.forgetPlayers()
	return storage.RetryOnConflict(func() (account.Profile, error) {
		was, err := s.store.Account(ctx, c.ID)
		if err != nil {
			return account.Profile{}, err
		}
		if was.Deleted {
			return account.Profile{}, errBadToken
		}
		if err := s.mayChangeCredentials(ctx, was, d, currentPassword); err != nil {
			return account.Profile{}, err
		}
		is, err := s.withDetails(ctx, was, d)
		if err != nil {
			return account.Profile{}, err
		}
		return is.Profile, s.store.UpdateAccount(ctx, was, is)
	})
}

func (s *Players) mayChangeCredentials(ctx context.Context, a account.Account, d Details, current string) error {
	sameUsername := d.Username == "" || d.Username == a.Username
	if a.PasswordHash == "" || sameUsername && d.Password == "" {
		return nil
	}
	proofs := []string{current}
	if sameUsername {
		proofs = append(proofs, d.Password) // a repeat after a lost reply asks for the password that is set already
	}
	for _, password := range proofs {
		if password == "" {
			continue
		}
		if ok, err := s.passwords.Matches(ctx, a.PasswordHash, password); ok || err != nil {
			return err
		}
	}
	if current == "" {
		return fault.BadField("current_password", fault.Required, "send this to change a username or a password")
	}
	return fault.New(fault.Forbidden, "current_password is wrong.")
}

// Delete takes the caller out of their games, and then deletes the account. In that order, an interruption
// leaves a valid token to try again with; and if they gain a game in between, it starts again.
func (s *Players) Delete(ctx context.Context, c account.Caller) error {
	defer s.forgetPlayers()
	ctx = context.WithoutCancel(ctx) // hanging up must not leave it half done
	_, err := storage.RetryOnConflict(func() (none struct{}, err error) {
		if err := s.withdraw(ctx, c.ID); err != nil {
			return none, err
		}
		return none, s.store.DeleteAccount(ctx, c.ID)
	})
	return err
}
