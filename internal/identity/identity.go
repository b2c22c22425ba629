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
	"github.com/sternhalma/sternhalma/internal/search"
	"github.com/sternhalma/sternhalma/internal/storage"
)

// callerLifetime is the longest that a replica trusts a token without asking the database,
// and so the longest that a revoked token works on other replicas.
const callerLifetime = 2 * time.Second

var errBadToken = fault.New(fault.Unauthenticated,
	"The token is unknown or has been revoked. POST /v1/tokens signs in again; POST /v1/players makes a new player.")

// Store keeps accounts and tokens.
type Store interface {
	Now() time.Time
	CreateAccount(ctx context.Context, a account.Account, t account.Token, secret account.Secret) error
	Account(ctx context.Context, id uuid.UUID) (account.Account, error)
	AccountByUsername(ctx context.Context, username string) (account.Account, error)
	SearchPlayers(ctx context.Context, prefix string, after search.NameCursor, limit int) ([]search.FoundPlayer, error)
	UpdateAccount(ctx context.Context, was, is account.Account) error
	DeleteAccount(ctx context.Context, id uuid.UUID) error
	CreateToken(ctx context.Context, a account.Account, t account.Token, secret account.Secret) error
	Bearer(ctx context.Context, secret account.Secret) (player match.Player, tokenID uuid.UUID, err error)
	Tokens(ctx context.Context, player uuid.UUID, after search.Cursor, limit int) ([]account.Token, error)
	RevokedTokens(ctx context.Context, tokens []uuid.UUID) (map[uuid.UUID]int64, error)
	DeleteToken(ctx context.Context, player, id uuid.UUID) error
}

// Players is one replica's view of who is who.
type Players struct {
	store       Store
	withdraw    func(ctx context.Context, player uuid.UUID) error
	forgetNames func()
	passwords   *account.Hasher
	callers     cache.Cache[[sha256.Size]byte, account.Caller]
}

// New needs a way to take a player out of their games, and one to clear what else holds names.
func New(store Store, withdraw func(ctx context.Context, player uuid.UUID) error, forgetNames func()) *Players {
	s := &Players{store: store, withdraw: withdraw, forgetNames: forgetNames, passwords: account.NewHasher()}
	s.callers.Lifetime = callerLifetime
	return s
}

// Authenticate returns the holder of a token.
func (s *Players) Authenticate(ctx context.Context, secret account.Secret) (c account.Caller, err error) {
	hash := secret.Hash()
	c, generation, ok := s.callers.Get(hash)
	if !ok {
		if c.Player, c.TokenID, err = s.store.Bearer(ctx, secret); errors.Is(err, storage.ErrNotFound) {
			return account.Caller{}, errBadToken
		} else if err != nil {
			return account.Caller{}, err
		}
		s.callers.Put(hash, c, generation)
	}
	c.Secret = secret
	return c, nil
}

// Recheck checks that a caller who has been waiting still holds a valid token, if they came with one.
func (s *Players) Recheck(ctx context.Context, c account.Caller) (err error) {
	if c.Secret != "" {
		_, err = s.Authenticate(ctx, c.Secret)
	}
	return err
}

// Revoked returns 1 for each of the tokens that is revoked, and sees to it that [Players.Recheck] refuses them.
func (s *Players) Revoked(ctx context.Context, tokens []uuid.UUID) (map[uuid.UUID]int64, error) {
	revoked, err := s.store.RevokedTokens(ctx, tokens)
	if len(revoked) > 0 {
		s.callers.Clear()
	}
	return revoked, err
}

// forgetPlayers makes a change to tokens or names take effect on this replica at once.
func (s *Players) forgetPlayers() {
	s.callers.Clear()
	s.forgetNames()
}
