package service

import (
	"context"
	"crypto/subtle"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/account"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/platform/wake"
	"github.com/sternhalma/sternhalma/repository"
)

// callerLifetime is the longest that a replica trusts a token without asking the database,
// and so the longest that a revoked token works on other replicas.
const callerLifetime = 2 * time.Second

var errBadToken = fault.New(fault.Unauthenticated,
	"The token is unknown or has been revoked. POST /v1/tokens signs in again; POST /v1/players makes a new player.")

// Caller is who makes a request. The zero Caller has no token.
type Caller struct {
	match.Player

	TokenID uuid.UUID
	secret  account.Secret
}

// Authenticate returns the holder of a token.
func (s *Service) Authenticate(ctx context.Context, secret account.Secret) (Caller, error) {
	hash := secret.Hash()
	c, era, ok := s.callers.get(hash)
	if !ok {
		player, tokenID, err := s.store.Bearer(ctx, secret)
		if errors.Is(err, repository.ErrNotFound) {
			return Caller{}, errBadToken
		} else if err != nil {
			return Caller{}, err
		}
		c = Caller{Player: player, TokenID: tokenID}
		s.callers.put(hash, c, era)
	}
	c.secret = secret
	return c, nil
}

// reauthenticate checks that a caller who has been waiting still holds a valid token.
func (s *Service) reauthenticate(ctx context.Context, c Caller) error {
	if c.secret == "" {
		return nil
	}
	_, err := s.Authenticate(ctx, c.secret)
	return err
}

// watch registers a caller's interest in a topic. The watch also wakes if their token is revoked.
func (s *Service) watch(c Caller, kind wake.Kind, id uuid.UUID) *wake.Watch {
	w := s.hub.Watch(kind, id)
	if c.TokenID != uuid.Nil {
		w.Also(wake.Token, c.TokenID)
	}
	return w
}

// revokedTokens gives the marks of the tokens that are waiting, and sees to it that those who wake are refused.
func (s *Service) revokedTokens(ctx context.Context, tokens []uuid.UUID) (map[uuid.UUID]int64, error) {
	revoked, err := s.store.RevokedTokens(ctx, tokens)
	if len(revoked) > 0 {
		s.callers.empty()
	}
	return revoked, err
}

// JoinCode returns the code of a waiting private game, if the caller's token created it.
func (c Caller) JoinCode(g *match.Game) string {
	if g.Status != match.Waiting || g.JoinCodeHash == nil || g.CreatorID != c.ID {
		return ""
	}
	if code := c.secret.JoinCode(g.ID); opens(code, g) {
		return code
	}
	return ""
}

func opens(code string, g *match.Game) bool {
	return subtle.ConstantTimeCompare(account.HashJoinCode(g.ID, code), g.JoinCodeHash) == 1
}

// forgetPlayers makes a change to tokens or names take effect on this replica at once.
func (s *Service) forgetPlayers() {
	s.callers.empty()
	s.snapshots.empty()
}
