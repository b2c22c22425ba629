// Package archive answers questions about games: searches, replays, records, statistics, exports and imports.
package archive

import (
	"context"
	"log/slog"
	"time"

	"github.com/google/uuid"
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/gate"
	"github.com/sternhalma/sternhalma/internal/platform/paging"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/player"
)

// Store reads the archive.
type Store interface {
	Now() time.Time
	SearchGames(ctx context.Context, q Query) ([]*game.Game, error)
	CountGames(ctx context.Context) (int, error)
	GameIDs(ctx context.Context, after uuid.UUID, limit int) ([]uuid.UUID, error)
	ImportsSince(ctx context.Context, player uuid.UUID, since time.Time) ([]PastImport, error)
	AddCreator(ctx context.Context, id uuid.UUID, name string) error
	HasGame(ctx context.Context, id uuid.UUID) (bool, error)
	DeleteImport(ctx context.Context, g *game.Game) error
	Stats(ctx context.Context, player uuid.UUID, publicOnly bool) (Stats, error)
	Meetings(ctx context.Context, player, opponent uuid.UUID, publicOnly bool) ([]Meeting, error)
	GamesWithoutBests(ctx context.Context, after uuid.UUID) (found []uuid.UUID, next uuid.UUID, err error)
	StoreBests(ctx context.Context, games []map[uuid.UUID]Bests) error
}

// Config is what the archive needs. Set every field.
type Config struct {
	Store Store
	Games *play.Games
	Auth  *player.Auth
	// LargeReads bounds the reads whose cost grows with a game or a list. A caller holds it until the reply is rendered.
	LargeReads *gate.Gate
	Logger     *slog.Logger
}

// Archive is one replica's reader of the archive.
type Archive struct {
	Config

	imports, exports, animating *gate.Gate
	animations                  *lru.Cache[animationKey, []byte]
}

// New returns an archive.
func New(cfg Config) *Archive {
	animations, _ := lru.New[animationKey, []byte](animationsCached) // only a bad size fails
	return &Archive{
		Config:     cfg,
		imports:    gate.New("importing", importsAtOnce, importsWaiting),
		exports:    gate.New("exporting", maxExports, 0),
		animating:  gate.New("drawing animations", animationsAtOnce, animationsWaiting),
		animations: animations,
	}
}

// Search returns a page of the games that the caller may list.
func (s *Archive) Search(ctx context.Context, c player.Caller, q Query) (paging.Page[*game.Game], error) {
	q, err := q.checkOrder()
	if err != nil {
		return paging.Page[*game.Game]{}, err
	}
	limit := q.Limit
	q.Viewer, q.Limit = c.ID, limit+1
	games, err := s.Store.SearchGames(ctx, q)
	return paging.Cut(games, limit), game.SkipDamaged(ctx, s.Logger, err)
}

// Moves returns a game's moves after a ply.
func (s *Archive) Moves(ctx context.Context, c player.Caller, id uuid.UUID, after, limit int) (paging.Page[game.Move], error) {
	g, err := s.Games.Get(ctx, c, id)
	if err != nil {
		return paging.Page[game.Move]{}, err
	}
	moves, err := s.Games.Moves(ctx, g, after, after+limit+1)
	return paging.Cut(moves, limit), err
}
