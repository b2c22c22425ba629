package archive

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/picture"
	"github.com/sternhalma/sternhalma/internal/player"
)

// An animation takes far longer to draw than a large read does, so it has a queue of its own, and one core at most.
const (
	animationsAtOnce  = 1
	animationsWaiting = 100
	animationsCached  = 16
)

// animationKey changes whenever a game's animation does, so a cached one is never stale.
type animationKey struct {
	game        uuid.UUID
	fingerprint int64
	lastPicture [sha256.Size]byte // has the names, whose change may leave an old game's fingerprint as it was
}

// Animation returns a game so far as an animated GIF. The caller must not change the result.
func (s *Archive) Animation(ctx context.Context, c player.Caller, id uuid.UUID) ([]byte, error) {
	g, err := s.Games.Get(ctx, c, id)
	if err != nil {
		return nil, err
	}
	key := animationKey{id, g.Fingerprint(), sha256.Sum256(picture.SVG(g, g.Frame()))}
	if file, ok := s.animations.Get(key); ok {
		return file, nil
	}
	if err := s.animating.Enter(ctx); err != nil {
		return nil, err
	}
	defer s.animating.Leave()
	if file, ok := s.animations.Get(key); ok { // drawn for someone ahead in the queue
		return file, nil
	}
	events, err := s.Games.History(ctx, g)
	if err != nil {
		return nil, err
	}
	frames, err := g.Replay(events)
	if err != nil {
		return nil, fmt.Errorf("replay game %s: %w", id, err)
	}
	file, err := picture.GIF(g, frames)
	if err != nil {
		return nil, fmt.Errorf("animate game %s: %w", id, err)
	}
	s.animations.Add(key, file)
	return file, nil
}
