package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/sternhalma/sternhalma/internal/archive"
	"github.com/sternhalma/sternhalma/internal/platform/localpg"
	"github.com/sternhalma/sternhalma/internal/platform/pgurl"
	"github.com/sternhalma/sternhalma/internal/server"
)

type verifyCommand struct {
	Database databaseFlags `embed:""`
}

func (c *verifyCommand) Run(ctx context.Context) error {
	return c.Database.withShared(ctx, localpg.Config{MustExist: true}, func(url string) error {
		store, svc, err := openService(ctx, pgurl.ForReading(url), slog.Default())
		if err != nil {
			return err
		}
		defer store.Close()
		return verify(ctx, svc)
	})
}

// verify prints each game that differs from its history, and the count, on standard output, and progress on standard error.
func verify(ctx context.Context, svc *server.Service) error {
	var (
		checked, differing int
		shown              time.Time
	)
	err := svc.Archive.Verify(ctx, func(v archive.Verdict) {
		checked = v.Done
		if v.Problem != nil {
			differing++
			fmt.Printf("game %s: %v\n", v.GameID, v.Problem)
		}
		if time.Since(shown) >= time.Second || v.Done == v.Total {
			shown = time.Now()
			fmt.Fprintf(os.Stderr, "checked %d of %d games (%d%%)\n", v.Done, v.Total, 100*v.Done/v.Total)
		}
	})
	if err != nil {
		return err
	}
	fmt.Printf("Games checked: %d. Differing from their history: %d.\n", checked, differing)
	if differing > 0 {
		return errors.New("some games differ from their history")
	}
	return nil
}
