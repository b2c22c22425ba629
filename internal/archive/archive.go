// Package archive answers questions about games: searches, replays, records, exports, imports and standings.
package archive

import (
	"context"
	"log/slog"
	"runtime"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/account"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/platform/gate"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/search"
	"github.com/sternhalma/sternhalma/internal/storage"
)

// Store reads the archive.
type Store interface {
	Now() time.Time
	SearchGames(ctx context.Context, q search.Query) ([]*match.Game, error)
	CountGames(ctx context.Context) (int, error)
	GameIDs(ctx context.Context, after uuid.UUID, limit int) ([]uuid.UUID, error)
	Events(ctx context.Context, game uuid.UUID, after, through int) ([]match.Event, error)
	EventsAround(ctx context.Context, g *match.Game, fromPly, toPly int) ([]match.Event, error)
	Moves(ctx context.Context, game uuid.UUID, after, through int) ([]match.Move, error)
	MovesOf(ctx context.Context, games []*match.Game) ([][]match.Move, error)
	ImportsSince(ctx context.Context, player uuid.UUID, since time.Time) ([]search.Import, error)
	DeleteImport(ctx context.Context, g *match.Game) error
	PruneDeletedImports(ctx context.Context, before time.Time) error
	Results(ctx context.Context, player uuid.UUID, publicOnly bool) ([]search.Results, error)
	Standing(ctx context.Context, player uuid.UUID) (*search.Standing, error)
	Standings(ctx context.Context, board search.Board, after search.Place, limit int) ([]search.Standing, error)
	RatingChanges(ctx context.Context, player, viewer uuid.UUID, before, limit int) ([]search.RatingChange, error)
}

// Config is what the archive needs. Set every field.
type Config struct {
	Store Store
	Games *play.Games
	// Recheck refuses a caller whose token has been revoked, and Stopping reports a shutdown. Either ends an export.
	Recheck  func(context.Context, account.Caller) error
	Stopping func() bool
	Logger   *slog.Logger
}

// Archive is one replica's reader of the archive.
type Archive struct {
	Config

	// LargeReads bounds the reads whose cost grows with a game or a list. A caller holds it until the reply is rendered.
	LargeReads       *gate.Gate
	imports, exports *gate.Gate
}

// New returns an archive.
func New(cfg Config) *Archive {
	// Half of the cores; but enough that one slow read stops no other, and only a share of the default pool.
	largeReadsAtOnce := min(max(2, runtime.GOMAXPROCS(0)/2), 6)
	return &Archive{
		Config:     cfg,
		LargeReads: gate.New("reading the archive", largeReadsAtOnce, 500),
		imports:    gate.New("importing", importsAtOnce, importsWaiting),
		exports:    gate.New("exporting", maxExports, 0),
	}
}

// Search returns a page of the games that the caller may list.
func (s *Archive) Search(ctx context.Context, c account.Caller, q search.Query) (search.Page[*match.Game], error) {
	limit := q.Limit
	q.Viewer, q.Limit = c.ID, limit+1
	games, err := s.Store.SearchGames(ctx, q)
	return search.PageOf(games, limit), storage.SkipDamaged(ctx, s.Logger, err)
}

// Moves returns a game's moves after a ply.
func (s *Archive) Moves(ctx context.Context, c account.Caller, id uuid.UUID, after, limit int) (search.Page[match.Move], error) {
	if _, err := s.Games.Get(ctx, c, id); err != nil {
		return search.Page[match.Move]{}, err
	}
	moves, err := s.Store.Moves(ctx, id, after, after+limit+1)
	return search.PageOf(moves, limit), err
}
