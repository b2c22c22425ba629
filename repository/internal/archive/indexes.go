package archive

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/platform/jobs"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// searchIndexes are those that a migration builds only in a small database. In a large one it queues a job instead.
var searchIndexes = []struct{ name, definition string }{
	{"games_lifetimes", `games USING gist (` + lifetime + `) WHERE finished_at > created_at`},
	{"games_imports", `games (id) WHERE imported`},
	{"seats_of_bots", `seats (game_id) WHERE bot_level IS NOT NULL`},
}

// IndexJobs returns the kind of job that builds the missing indexes while play goes on.
func (s *Store) IndexJobs() jobs.Kind {
	return jobs.Kind{Name: "indexes", LookEvery: 15 * time.Second, Do: func(ctx context.Context, _ jobs.Job) error {
		for _, index := range searchIndexes {
			if err := s.buildIndex(ctx, index.name, index.definition); err != nil {
				return err
			}
		}
		return nil
	}}
}

func (s *Store) buildIndex(ctx context.Context, name, definition string) error {
	built, err := db.One(ctx, s.DB, pgx.RowTo[bool], `SELECT EXISTS (SELECT FROM pg_index WHERE indexrelid = to_regclass($1) AND indisvalid)`, name)
	if built || err != nil {
		return err
	}
	// An attempt that was interrupted has left an invalid index.
	if err := db.Maintain(ctx, s.DB, `DROP INDEX CONCURRENTLY IF EXISTS `+name); err != nil {
		return err
	}
	return db.Maintain(ctx, s.DB, `CREATE INDEX CONCURRENTLY `+name+` ON `+definition)
}
