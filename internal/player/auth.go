package player

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/platform/cache"
	"github.com/sternhalma/sternhalma/internal/platform/storage"
)

const (
	// callerLifetime is the longest that a replica trusts a token without asking the database,
	// and so the longest that a revoked token works, or a ban does not, on other replicas.
	callerLifetime = 2 * time.Second
	// A token's last use is stored when it is this far out of date, and then in the background, so that no request waits for it.
	useLag = 10 * time.Minute
)

// Auth checks bearer tokens.
type Auth struct {
	Store Store

	seen    func(player uuid.UUID)
	callers cache.Cache[[sha256.Size]byte, Caller]
	used    sync.Map // its keys are the ids of the tokens whose use is yet to be stored
}

// NewAuth returns an Auth that calls seen, which must not block, for each request with a valid token.
func NewAuth(store Store, seen func(player uuid.UUID)) *Auth {
	a := &Auth{Store: store, seen: seen}
	a.callers.Lifetime = callerLifetime
	return a
}

// Authenticate returns the holder of a token, who may be banned, or deleted by a [Players.Delete] that has yet to finish.
func (s *Auth) Authenticate(ctx context.Context, secret Secret) (c Caller, err error) {
	hash := secret.Hash()
	c, generation, ok := s.callers.Get(hash)
	if !ok {
		if c, err = s.Store.Holder(ctx, secret); errors.Is(err, storage.ErrNotFound) {
			return Caller{}, ErrBadToken
		} else if err != nil {
			return Caller{}, err
		}
		s.callers.Put(hash, c, generation)
		if s.Store.Now().Sub(c.LastUsedAt) > useLag {
			s.used.Store(c.TokenID, nil)
		}
	}
	c.Secret = secret
	s.seen(c.ID)
	return c, nil
}

// Recheck checks that a caller who has been waiting still holds a valid token, if they came with one, and is not banned.
func (s *Auth) Recheck(ctx context.Context, c Caller) (err error) {
	if c.Secret != "" {
		c, err = s.Authenticate(ctx, c.Secret)
	}
	return cmp.Or(c.Refusal(), err)
}

// Revoked returns 1 for each of the tokens that is revoked or a banned player's, and sees to it that [Auth.Recheck] refuses them.
func (s *Auth) Revoked(ctx context.Context, tokens []uuid.UUID) (map[uuid.UUID]int64, error) {
	revoked, err := s.Store.RevokedTokens(ctx, tokens)
	if len(revoked) > 0 {
		s.callers.Clear()
	}
	return revoked, err
}

// StoreTokenUse stores the use of the tokens that have been used since the last call.
func (s *Auth) StoreTokenUse(ctx context.Context) error {
	var used []uuid.UUID
	for id := range s.used.Range {
		s.used.Delete(id)
		used = append(used, id.(uuid.UUID))
	}
	for ids := range slices.Chunk(used, 1000) {
		if err := s.Store.TouchTokens(ctx, ids); err != nil {
			return err
		}
	}
	return nil
}
