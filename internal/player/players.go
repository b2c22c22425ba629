// Package player says who is calling: it signs players up and in, checks their tokens, and changes, recovers or deletes accounts.
package player

import (
	"cmp"
	"context"
	"crypto/sha256"
	"log/slog"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/apple"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/mail"
	"github.com/sternhalma/sternhalma/internal/platform/idtoken"
	"github.com/sternhalma/sternhalma/internal/platform/jobs"
	"github.com/sternhalma/sternhalma/internal/platform/paging"
	"github.com/sternhalma/sternhalma/internal/platform/ratelimit"
)

// ErrBadToken refuses a bearer token that is unknown or revoked.
var ErrBadToken = fault.New(fault.Unauthenticated,
	"The token is unknown or has been revoked. POST /v1/tokens signs in again; POST /v1/players makes a new player.")

// Store keeps accounts and tokens.
type Store interface {
	EmailStore
	GrantStore

	Now() time.Time
	// CreateAccount takes a nil identity for an account without one.
	CreateAccount(ctx context.Context, a Account, i *Identity, t Token, secret Secret) error
	Account(ctx context.Context, id uuid.UUID) (Account, error)
	AccountByUsername(ctx context.Context, username string) (Account, error)
	SearchPlayers(ctx context.Context, prefix string, kinds []Kind, after NameCursor, limit int) ([]FoundPlayer, error)
	// UpdateAccount takes the token that asks for the change, which is uuid.Nil for the operator.
	UpdateAccount(ctx context.Context, was, is Account, byToken uuid.UUID) error
	DeleteAccount(ctx context.Context, id uuid.UUID) error
	FinishDeletion(ctx context.Context, id uuid.UUID) error
	CountGuess(ctx context.Context, player uuid.UUID, source Source, g Guess) (wait time.Duration, err error)

	UseIDToken(ctx context.Context, digest [sha256.Size]byte, expiresAt time.Time) (firstUsedAt time.Time, err error)
	AccountByIdentity(ctx context.Context, i Identity) (Account, error)
	Identities(ctx context.Context, player uuid.UUID) ([]Identity, error)
	LinkIdentity(ctx context.Context, a Account, i Identity, admit func(linked int) error) error
	UnlinkIdentity(ctx context.Context, player, id uuid.UUID, admit func(a Account, left int) error) error

	CreateToken(ctx context.Context, a Account, t Token, secret Secret) error
	Holder(ctx context.Context, secret Secret) (Caller, error)
	TouchTokens(ctx context.Context, tokens []uuid.UUID) error
	Tokens(ctx context.Context, player uuid.UUID, after paging.Cursor, limit int) ([]Token, error)
	RevokedTokens(ctx context.Context, tokens []uuid.UUID) (map[uuid.UUID]int64, error)
	DeleteToken(ctx context.Context, player, id uuid.UUID) error
	DeleteOtherTokens(ctx context.Context, player, kept uuid.UUID) error
}

// Config is what accounts need. Set every field but Issuers, Apple, Mail and HashMemoryKiB.
type Config struct {
	*Auth

	// Issuers are those whose ID tokens count. Nil means none.
	Issuers *idtoken.Verifier
	// Apple revokes grants at one of the issuers, and Mail sends codes. Either may be nil.
	Apple   *apple.Client
	Mail    *mail.Sender
	Buckets ratelimit.Store
	Queue   *jobs.Queue
	Logger  *slog.Logger
	// Withdraw takes a player out of all that they are playing.
	Withdraw func(ctx context.Context, player uuid.UUID) error
	// ForgetNames clears what else holds names.
	ForgetNames func()
	// HashMemoryKiB is the memory that a new password hash takes. Zero means 19 MiB. Less is safe only in tests.
	HashMemoryKiB uint32
}

// Players manages accounts and their tokens.
type Players struct {
	Config

	passwords *Hasher
}

// NewPlayers returns the players of one replica.
func NewPlayers(cfg Config) *Players {
	passwords := NewHasher()
	passwords.cost.memoryKiB = cmp.Or(cfg.HashMemoryKiB, defaultCost.memoryKiB)
	return &Players{Config: cfg, passwords: passwords}
}

// clearCaches makes a change to tokens or names take effect on this replica at once.
func (s *Players) clearCaches() {
	s.callers.Clear()
	s.ForgetNames()
}
