package server

import (
	"context"
	"log/slog"
	"time"

	"github.com/sternhalma/sternhalma/internal/platform/due"
	"github.com/sternhalma/sternhalma/repository"
)

// watchStandbys logs when a failover could begin to lose acknowledged moves, and when that ends.
func watchStandbys(ctx context.Context, repo *repository.DB, log *slog.Logger) {
	was := false
	due.Repeat(ctx, log, 10*time.Second, "check the database's standbys", func(ctx context.Context) error {
		is, err := repo.CommitsAsynchronously(ctx)
		if err != nil || is == was {
			return err
		}
		if was = is; is {
			log.WarnContext(ctx, "the database has standbys but commits without them, so a failover can lose acknowledged moves; "+
				"set synchronous_standby_names, and leave synchronous_commit on")
		} else {
			log.InfoContext(ctx, "the database no longer commits ahead of its standbys")
		}
		return nil
	})
}
