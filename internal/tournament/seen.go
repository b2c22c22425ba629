package tournament

import (
	"context"
	"sync"
	"time"

	"github.com/google/uuid"
)

// sightings are the players' latest requests that are yet to be stored.
type sightings struct {
	storing sync.Mutex // so that StoreSightings also waits for those that another call has taken

	mu sync.Mutex
	at map[uuid.UUID]time.Time
}

// Saw notes that a player has made a request, and so is not absent from the rounds that have begun. It waits for no database.
func (s *Tournaments) Saw(player uuid.UUID) { s.seen.note(player, s.Store.Now()) }

func (s *sightings) note(player uuid.UUID, at time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.at == nil {
		s.at = map[uuid.UUID]time.Time{}
	}
	if at.After(s.at[player]) {
		s.at[player] = at
	}
}

func (s *sightings) take() (taken map[uuid.UUID]time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	taken, s.at = s.at, nil
	return taken
}

// StoreSightings stores all that [Tournaments.Saw] has noted. Call it often, as any replica may be the one to judge an absence.
func (s *Tournaments) StoreSightings(ctx context.Context) error {
	s.seen.storing.Lock()
	defer s.seen.storing.Unlock()
	taken := s.seen.take()
	if len(taken) == 0 {
		return nil
	}
	err := s.Store.MarkSeen(ctx, taken)
	if err != nil {
		for player, at := range taken {
			s.seen.note(player, at)
		}
	}
	return err
}
