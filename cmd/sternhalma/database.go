package main

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"

	"github.com/sternhalma/sternhalma/internal/localpg"
)

type databaseFlags struct {
	DatabaseURL       string `env:"STERNHALMA_DATABASE_URL" placeholder:"URL" help:"The PostgreSQL to use; DATABASE_URL works too. Without one, a built-in PostgreSQL runs in the data directory."`
	DirectDatabaseURL string `env:"STERNHALMA_DIRECT_DATABASE_URL" placeholder:"URL" help:"If --database-url is a pooler such as PgBouncer, PostgreSQL itself: to hear from other replicas at once, and to migrate."`
	DataDir           string `env:"STERNHALMA_DATA_DIR" placeholder:"DIR" help:"Where the built-in PostgreSQL keeps its files. The default is in the user's data folder, or under /var/lib for root."`
}

// with calls use with the database's URL. If that is the built-in one, it runs for just that long.
func (f databaseFlags) with(ctx context.Context, log *slog.Logger, use func(url string) error) error {
	if url := cmp.Or(f.DatabaseURL, os.Getenv("DATABASE_URL")); url != "" {
		return use(url)
	}
	builtIn, err := localpg.Start(ctx, localpg.Config{Dir: f.DataDir, Logger: log})
	if err != nil {
		return err
	}
	log.InfoContext(ctx, "running the built-in PostgreSQL", "url", builtIn.URL())
	return errors.Join(use(builtIn.URL()), builtIn.Stop())
}

// withShared is like with, but bypasses a pooler, and shares the built-in database if a server is running it.
func (f databaseFlags) withShared(ctx context.Context, use func(url string) error) error {
	if f.DirectDatabaseURL != "" {
		return use(f.DirectDatabaseURL)
	}
	err := f.with(ctx, slog.New(slog.DiscardHandler), use)
	if !errors.Is(err, localpg.ErrInUse) {
		return err
	}
	url, err := localpg.Attach(f.DataDir)
	if err != nil {
		return err
	}
	return use(url)
}
