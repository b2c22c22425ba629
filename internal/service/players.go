package service

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/account"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/repository"
)

// Session is a player with a new token.
type Session struct {
	Profile account.Profile
	Secret  account.Secret
}

// CreatePlayer makes a guest.
func (s *Service) CreatePlayer(ctx context.Context, name string) (Session, error) {
	name, err := match.CleanName("name", name)
	if err != nil {
		return Session{}, err
	}
	session := Session{
		Profile: account.Profile{Player: match.Player{ID: uuid.New(), Name: name}, CreatedAt: s.Now()},
		Secret:  account.NewSecret(),
	}
	return session, s.store.CreatePlayer(ctx, session.Profile, account.Token{ID: uuid.New()}, session.Secret)
}

// Player returns a player's public profile.
func (s *Service) Player(ctx context.Context, id uuid.UUID) (account.Profile, error) {
	p, err := s.store.Player(ctx, id)
	if errors.Is(err, repository.ErrNotFound) {
		return p, fault.New(fault.NotFound, "There is no such player. Check the id.")
	}
	return p, err
}
