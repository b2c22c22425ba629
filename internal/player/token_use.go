package player

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"
)

// A token's last use is stored when it is this far out of date, and then in the background, so that no request waits for it.
const useLag = 10 * time.Minute

// usedTokens are those whose use is yet to be stored.
type usedTokens struct {
	mu  sync.Mutex
	ids map[uuid.UUID]bool
}

func (u *usedTokens) add(id uuid.UUID) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.ids == nil {
		u.ids = map[uuid.UUID]bool{}
	}
	u.ids[id] = true
}

func (u *usedTokens) take() []uuid.UUID {
	u.mu.Lock()
	defer u.mu.Unlock()
	defer clear(u.ids)
	return slices.Collect(maps.Keys(u.ids))
}

// StoreTokenUse stores the use of the tokens that have been used since the last call.
func (s *Auth) StoreTokenUse(ctx context.Context) error {
	for ids := range slices.Chunk(s.used.take(), 1000) {
		if err := s.Store.TouchTokens(ctx, ids); err != nil {
			return err
		}
	}
	return nil
}
