// Package play is the one way to change a game: [Games.Update] loads it, lets package game decide, commits, and announces.
// The lobby, offers, clocks and bots all go that way, and followers wait for what it announces.
package play

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/cache"
	"github.com/sternhalma/sternhalma/internal/platform/jobs"
	"github.com/sternhalma/sternhalma/internal/platform/storage"
	"github.com/sternhalma/sternhalma/internal/platform/wake"
	"github.com/sternhalma/sternhalma/internal/player"
)

// cacheLifetime is the longest that a move's reply can show a name that was changed on another replica.
const cacheLifetime = 5 * time.Second

// ErrNoGame is the answer for a game that is absent, or private to others.
var ErrNoGame = fault.New(fault.NotFound,
	"There is no such game. Check the id; a private game needs a player's token, or its join_code to join.")

// Config is what games need. Set every field but ShortestOutage.
type Config struct {
	Store Store
	Hub   *wake.Hub
	Queue *jobs.Queue
	// Hooks are all that follows from a game's events, besides the game itself.
	Hooks []Hook
	// ShortestOutage is the shortest gap in service that clocks are not charged for. Zero means 2 seconds.
	ShortestOutage time.Duration
	// Late is told how long after it was due each piece of work was done: a "clock" or a "bot".
	Late   func(work string, by time.Duration)
	Logger *slog.Logger
}

// Hook is how a feature reacts to a game's events, such as its end.
type Hook struct {
	// Jobs returns the work that a game's unsaved events cause. It is stored in their commit, so it is never lost.
	Jobs func(*game.Game) []jobs.Job
	// AfterCommit, if set, runs before anyone is told of the commit. It may do a job early, and leaves a failure to the queue.
	AfterCommit func(context.Context, *game.Game)
}

// Games reads and changes games.
type Games struct {
	Config

	Uptime *Uptime
	Bots   *Bots

	cache cache.Cache[uuid.UUID, *game.Game] // of active games, as this replica last saw them
}

// New returns the games of one replica.
func New(cfg Config) *Games {
	p := &Games{Config: cfg, Uptime: newUptime(cfg.Store, cfg.ShortestOutage)}
	p.Bots, p.cache.Lifetime = newBots(p), cacheLifetime
	return p
}

// Get returns a game that the caller may see.
func (p *Games) Get(ctx context.Context, c player.Caller, id uuid.UUID) (*game.Game, error) {
	g, err := p.Load(ctx, id)
	if err == nil && !g.VisibleTo(c.ID) {
		return nil, ErrNoGame
	}
	return g, err
}

// Load reads any game from the database.
func (p *Games) Load(ctx context.Context, id uuid.UUID) (*game.Game, error) {
	g, err := p.Store.Game(ctx, id)
	if errors.Is(err, storage.ErrNotFound) {
		return nil, ErrNoGame
	}
	return g, err
}

// Latest is [Games.Load] for a reader who expects at least a version, does not change the game, and may well move next.
// If the cache has that, it reads only the game's fingerprint, to confirm it.
func (p *Games) Latest(ctx context.Context, id uuid.UUID, version int) (*game.Game, error) {
	g, generation, ok := p.cache.Get(id)
	if ok && g.Version >= version {
		if stored, err := p.Store.Fingerprints(ctx, []uuid.UUID{id}); err != nil || stored[id] == g.Fingerprint() {
			return g, err
		}
	}
	g, err := p.Load(ctx, id)
	if err == nil {
		p.remember(g, generation)
	}
	return g, err
}

func (p *Games) remember(g *game.Game, generation cache.Generation) {
	if g.Status == game.Active {
		p.cache.Put(g.ID, g.Clone(), generation)
	} else {
		p.cache.Delete(g.ID)
	}
}

// ForgetNames makes a change of name show on this replica at once.
func (p *Games) ForgetNames() { p.cache.Clear() }
