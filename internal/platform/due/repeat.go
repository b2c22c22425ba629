package due

import (
	"context"
	"log/slog"
	"time"
)

// Repeat does a chore now, and then at intervals, until the context ends. Of a run of failures it logs the first.
func Repeat(ctx context.Context, log *slog.Logger, every time.Duration, name string, chore func(context.Context) error) {
	for failing := false; ; {
		err := chore(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			log.WarnContext(ctx, "could not "+name, "error", err)
		}
		failing = err != nil
		select {
		case <-time.After(every):
		case <-ctx.Done():
			return
		}
	}
}
