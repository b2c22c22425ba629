package game

import (
	"context"
	"errors"
	"log/slog"
)

// SkipDamaged lets a list go on without the games that cannot be read, and tells the operator of them.
func SkipDamaged(ctx context.Context, log *slog.Logger, err error) error {
	if _, ok := errors.AsType[DamageError](err); ok {
		log.ErrorContext(ctx, "left a game out of a list; run sternhalma verify", "error", err)
		return nil
	}
	return err
}
