// Package identity says who is calling: it signs players up and in, checks their tokens, and changes or deletes accounts.
package identity

import (
	"context"
	"crypto/sha256"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/account"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/platform/cache"
	"github.com/sternhalma/sternhalma/internal/platform/idtoken"
	"github.com/sternhalma/sternhalma/internal/search"
	"github.com/sternhalma/sternhalma/internal/storage"
)

// callerLifetime is the longest that a replica trusts a token without asking the database,
// and so the longest that a revoked token works, or a ban does not, on other replicas.
const callerLifetime = 2 * time.Second

// ErrBadToken refuses a bearer token that is dead.
var ErrBadToken = fault.New(fault.Unauthenticated,
	"The token is unknown or has been revoked. POST /v1/tokens signs in again; POST /v1/players makes a new player.")

// Store keeps accounts and tokens.
type Store interface {
	Now() time.Time
	// CreateLinkedAccount takes a nil identity for an account without one.
	CreateLinkedAccount(ctx context.Context, a account.Account, i *account.Identity, t account.Token, secret account.Secret) error
	Account(ctx context.Context, id uuid.UUID) (account.Account, error)
	AccountByUsername(ctx context.Context, username string) (account.Account, error)
	SearchPlayers(ctx context.Context, prefix string, engine *bool, after search.NameCursor, limit int) ([]search.FoundPlayer, error)
	UpdateAccount(ctx context.Context, was, is account.Account) error
	UpdateAccountAndSignOut(ctx context.Context, was, is account.Account, keptToken uuid.UUID) error
	RecoverAccount(ctx context.Context, was, is account.Account) error
	DeleteAccount(ctx context.Context, id uuid.UUID) error
	FinishDeletion(ctx context.Context, id uuid.UUID) error
	CountGuess(ctx context.Context, player uuid.UUID, source account.Source, g account.Guess) (wait time.Duration, err error)

	UseIDToken(ctx context.Context, digest [sha256.Size]byte, expiresAt time.Time) (firstUsedAt time.Time, err error)
	AccountByIdentity(ctx context.Context, i account.Identity) (account.Account, error)
	Identities(ctx context.Context, player uuid.UUID) ([]account.Identity, error)
	LinkIdentity(ctx context.Context, a account.Account, i account.Identity, admit func(linked int) error) error
	UnlinkIdentity(ctx context.Context, player, id uuid.UUID, admit func(a account.Account, left int) error) error

	CreateToken(ctx context.Context, a account.Account, t account.Token, secret account.Secret) error
	Holder(ctx context.Context, secret account.Secret) (account.Caller, error)
	TouchTokens(ctx context.Context, tokens []uuid.UUID) error
	Tokens(ctx context.Context, player uuid.UUID, after search.Cursor, limit int) ([]account.Token, error)
	RevokedTokens(ctx context.Context, tokens []uuid.UUID) (map[uuid.UUID]int64, error)
	DeleteToken(ctx context.Context, player, id uuid.UUID) error
	DeleteOtherTokens(ctx context.Context, player, kept uuid.UUID) error
}

// Config is what accounts need. Set every field but Issuers.
type Config struct {
	Store Store
	// Issuers are those whose ID tokens count. Nil means none.
	Issuers *idtoken.Verifier
	// Withdraw takes a player out of all that they are playing.
	Withdraw func(ctx context.Context, player uuid.UUID) error
	// ForgetNames clears what else holds names.
	ForgetNames func()
	// Seen is told of each request with a valid token, and must not block.
	Seen func(player uuid.UUID)
}

// Players is one replica's view of who is who.
type Players struct {
	Config

	passwords *account.Hasher
	callers   cache.Cache[[sha256.Size]byte, account.Caller]
	used      usedTokens
}

// New returns the players of one replica.
func New(cfg Config) *Players {
	s := &Players{Config: cfg, passwords: account.NewHasher()}
	s.callers.Lifetime = callerLifetime
	return s
}

// Authenticate returns the holder of a token, who may be banned, or deleted by a [Players.Delete] that has yet to finish.
func (s *Players) Authenticate(ctx context.Context, secret account.Secret) (c account.Caller, err error) {
	hash := secret.Hash()
	c, generation, ok := s.callers.Get(hash)
	if !ok {
		if c, err = s.Store.Holder(ctx, secret); errors.Is(err, storage.ErrNotFound) {
			return account.Caller{}, ErrBadToken
		} else if err != nil {
			return account.Caller{}, err
		}
		s.callers.Put(hash, c, generation)
		if s.Store.Now().Sub(c.LastUsedAt) > useLag {
			s.used.add(c.TokenID)
		}
	}
	c.Secret = secret
	s.Seen(c.ID)
	return c, nil
}

// Recheck checks that a caller who has been waiting still holds a valid token, if they came with one, and is not banned.
func (s *Players) Recheck(ctx context.Context, c account.Caller) (err error) {
	if c.Secret != "" {
		c, err = s.Authenticate(ctx, c.Secret)
	}
	switch {
	case c.Deleted:
		return ErrBadToken
	case c.Banned:
		return match.ErrBanned
	}
	return err
}

// Revoked returns 1 for each of the tokens that is revoked or a banned player's, and sees to it that [Players.Recheck] refuses them.
func (s *Players) Revoked(ctx context.Context, tokens []uuid.UUID) (map[uuid.UUID]int64, error) {
	revoked, err := s.Store.RevokedTokens(ctx, tokens)
	if len(revoked) > 0 {
		s.callers.Clear()
	}
	return revoked, err
}

// forgetPlayers makes a change to tokens or names take effect on this replica at once.
func (s *Players) forgetPlayers() {
	s.callers.Clear()
	s.ForgetNames()
}
