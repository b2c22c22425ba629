package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/sternhalma/sternhalma/internal/platform/localpg"
	"github.com/sternhalma/sternhalma/internal/platform/pgurl"
	"github.com/sternhalma/sternhalma/internal/server"
	"github.com/sternhalma/sternhalma/migrations"
	"github.com/sternhalma/sternhalma/repository"
)

type databaseFlags struct {
	DatabaseURL       string `env:"STERNHALMA_DATABASE_URL" placeholder:"URL" help:"The PostgreSQL to use; DATABASE_URL works too. Without one, a built-in PostgreSQL runs in the data directory."`
	DirectDatabaseURL string `env:"STERNHALMA_DIRECT_DATABASE_URL" placeholder:"URL" help:"If --database-url is a pooler such as PgBouncer, PostgreSQL itself: to hear from other replicas at once, and to migrate."`
	DataDir           string `env:"STERNHALMA_DATA_DIR" placeholder:"DIR" help:"Where the built-in PostgreSQL keeps its files. The default is in the user's data folder, or under /var/lib for root."`
}

// urlSetting is a database URL, and the flag or variable that gave it.
type urlSetting struct{ url, source string }

// settingOf works out whether a URL came from the flag or the variable. The parser does not say, so it compares values.
func settingOf(url, flag, variable string) urlSetting {
	if url == os.Getenv(variable) {
		return urlSetting{url, variable}
	}
	return urlSetting{url, flag}
}

// external returns the setting of an external database. Its URL is empty if the built-in database is to be used.
func (f databaseFlags) external() urlSetting {
	if f.DatabaseURL == "" {
		return urlSetting{os.Getenv("DATABASE_URL"), "DATABASE_URL"}
	}
	return settingOf(f.DatabaseURL, "--database-url", "STERNHALMA_DATABASE_URL")
}

func (f databaseFlags) direct() urlSetting {
	return settingOf(f.DirectDatabaseURL, "--direct-database-url", "STERNHALMA_DIRECT_DATABASE_URL")
}

// checkAndLog checks the URL, and logs where it leads.
func (c urlSetting) checkAndLog(ctx context.Context) error {
	cfg, err := pgurl.Parse(c.url)
	if err != nil {
		return fmt.Errorf("%s: %w", c.source, err)
	}
	slog.InfoContext(ctx, "using a database", "database", pgurl.Describe(&cfg.ConnConfig.Config), "from", c.source)
	return nil
}

func (c urlSetting) with(ctx context.Context, use func(url string) error) error {
	if err := c.checkAndLog(ctx); err != nil {
		return err
	}
	err := use(c.url)
	if errors.Is(err, migrations.ErrForeign) {
		return fmt.Errorf("%w; set %s to an empty database, or leave it out to use the built-in one", err, c.source)
	}
	return err
}

// with calls use with the database's URL. If that is the built-in one, it runs for just that long.
func (f databaseFlags) with(ctx context.Context, builtIn localpg.Config, use func(url string) error) error {
	if external := f.external(); external.url != "" {
		if f.DataDir != "" {
			slog.WarnContext(ctx, "the data directory is not used, as there is a database URL", "from", external.source)
		}
		return external.with(ctx, use)
	}
	return withBuiltIn(ctx, f.DataDir, builtIn, use)
}

func withBuiltIn(ctx context.Context, dir string, builtIn localpg.Config, use func(url string) error) error {
	builtIn.Dir, builtIn.Logger = dir, slog.Default()
	server, err := localpg.Start(ctx, builtIn)
	if err != nil {
		return err
	}
	slog.InfoContext(ctx, "running the built-in PostgreSQL", "url", server.URL())
	return errors.Join(use(server.URL()), server.Stop())
}

// withShared is like with, but bypasses a pooler, and shares the built-in database if a server is running it.
func (f databaseFlags) withShared(ctx context.Context, builtIn localpg.Config, use func(url string) error) error {
	if direct := f.direct(); direct.url != "" {
		return direct.with(ctx, use)
	}
	if f.external().url != "" {
		return f.with(ctx, builtIn, use)
	}
	return withSharedBuiltIn(ctx, f.DataDir, builtIn, use)
}

func withSharedBuiltIn(ctx context.Context, dir string, builtIn localpg.Config, use func(url string) error) error {
	err := withBuiltIn(ctx, dir, builtIn, use)
	if !errors.Is(err, localpg.ErrInUse) {
		return err
	}
	url, err := localpg.Attach(dir)
	if err != nil {
		return err
	}
	slog.InfoContext(ctx, "sharing a server's built-in PostgreSQL", "url", url)
	return use(url)
}

// openService returns the features for a command, and their store to close. Its changes queue the same jobs as a server's,
// webhooks included. The service is not run, so those jobs are left to a server.
func openService(ctx context.Context, url string, log *slog.Logger) (*repository.DB, *server.Service, error) {
	if err := requireSchema(ctx, url); err != nil {
		return nil, nil, err
	}
	store, err := repository.Open(ctx, url)
	if err != nil {
		return nil, nil, err
	}
	types, err := store.Webhooks.WebhookTypes(ctx)
	if err != nil {
		store.Close()
		return nil, nil, err
	}
	return store, server.NewService(store, server.ServiceConfig{Logger: log, WebhookTypes: types}), nil
}

// requireSchema refuses a database that is empty or of another release, for a command that does not migrate.
func requireSchema(ctx context.Context, url string) error {
	switch version, err := migrations.Version(ctx, url); {
	case err != nil:
		return err
	case version == 0:
		return errors.New("this database has no Sternhalma tables; check --database-url or --data-dir")
	case version < migrations.Latest():
		return fmt.Errorf("the schema is at version %d, and this program reads %d; run sternhalma migrate first", version, migrations.Latest())
	case version > migrations.Latest():
		return fmt.Errorf("the schema is at version %d, and this program knows only %d: use a newer one", version, migrations.Latest())
	}
	return nil
}
