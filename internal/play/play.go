// Package play is the one way to change a game: load it, let package match decide, commit, and announce.
// Moves are made here. The lobby, offers, clocks, bots and followers are the packages below, and build on it.
package play

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/account"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/platform/cache"
	"github.com/sternhalma/sternhalma/internal/platform/jobs"
	"github.com/sternhalma/sternhalma/internal/play/uptime"
	"github.com/sternhalma/sternhalma/internal/storage"
)

// cacheLifetime is the longest that a move's reply can show a name that was changed on another replica.
const cacheLifetime = 5 * time.Second

// ErrNoGame is the answer for a game that is absent, or private to others.
var ErrNoGame = fault.New(fault.NotFound,
	"There is no such game. Check the id; a private game needs a player's token, or its join_code to join.")

// Store keeps games.
type Store interface {
	Now() time.Time
	Game(ctx context.Context, id uuid.UUID) (*match.Game, error)
	UnfinishedGames(ctx context.Context, player uuid.UUID) ([]*match.Game, error)
	Marks(ctx context.Context, games []uuid.UUID) (map[uuid.UUID]int64, error)
	Moves(ctx context.Context, game uuid.UUID, after, through int) ([]match.Move, error)
	WithdrawnMoves(ctx context.Context, game uuid.UUID, ply int) ([]match.Move, error)
	IdempotencyRecord(ctx context.Context, player uuid.UUID, operation, key string) (storage.IdempotencyRecord, error)
	Commit(ctx context.Context, c storage.Commit) error
	// Confirm returns once what can be read of a game is as safe from a failover as a commit is.
	Confirm(ctx context.Context, game uuid.UUID) error
}

// Config is what games need. Set every field; JobsOf may grow until the games are first used.
type Config struct {
	Store  Store
	Uptime *uptime.Monitor
	// JobsOf each return jobs that a game's unsaved events cause, which are stored in the same commit.
	JobsOf []func(*match.Game) []jobs.Job
	// Committed is called after each commit, while the games still hold its events. It must not block.
	Committed func(storage.Commit)
	// Late is told how long after a deadline it was applied.
	Late func(time.Duration)
}

// Games reads and changes games.
type Games struct {
	Config

	cache cache.Cache[uuid.UUID, *match.Game] // of active games, as this replica last saw them
}

// New returns the games of one replica.
func New(cfg Config) *Games {
	return &Games{Config: cfg, cache: cache.Cache[uuid.UUID, *match.Game]{Lifetime: cacheLifetime}}
}

// Get returns a game that the caller may see.
func (p *Games) Get(ctx context.Context, c account.Caller, id uuid.UUID) (*match.Game, error) {
	g, err := p.Load(ctx, id)
	if err == nil && !g.VisibleTo(c.ID) {
		return nil, ErrNoGame
	}
	return g, err
}

// Load reads any game from the database.
func (p *Games) Load(ctx context.Context, id uuid.UUID) (*match.Game, error) {
	g, err := p.Store.Game(ctx, id)
	if errors.Is(err, storage.ErrNotFound) {
		return nil, ErrNoGame
	}
	return g, err
}

// Latest is [Games.Load] for a reader who expects at least a version, does not change the game, and may well move next.
// If the cache has that, it reads only the game's mark, to confirm it.
func (p *Games) Latest(ctx context.Context, id uuid.UUID, version int) (*match.Game, error) {
	g, generation, ok := p.cache.Get(id)
	if ok && g.Version >= version {
		if marks, err := p.Store.Marks(ctx, []uuid.UUID{id}); err != nil || marks[id] == g.Mark() {
			return g, err
		}
	}
	g, err := p.Load(ctx, id)
	if err == nil {
		p.remember(g, generation)
	}
	return g, err
}

func (p *Games) remember(g *match.Game, generation cache.Generation) {
	if g.Status == match.Active {
		p.cache.Put(g.ID, g.Clone(), generation)
	} else {
		p.cache.Delete(g.ID)
	}
}

// ForgetNames makes a change of name show on this replica at once.
func (p *Games) ForgetNames() { p.cache.Clear() }
