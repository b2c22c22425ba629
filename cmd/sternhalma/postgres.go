package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/sternhalma/sternhalma/internal/platform/localpg"
)

type postgresCommand struct {
	DataDir string   `env:"STERNHALMA_DATA_DIR" placeholder:"DIR" help:"Where the built-in PostgreSQL keeps its files, as for serve."`
	Program []string `arg:"" optional:"" passthrough:"partial" help:"A program of that PostgreSQL to run on it, such as pg_dump, pg_restore or psql, and its arguments. A server may be running."`
}

// Run runs the program. Without one, it prints the database's URL on standard output and waits.
func (c *postgresCommand) Run(ctx context.Context) error {
	if len(c.Program) > 0 {
		// A mistyped directory must not give a backup of an empty database.
		cfg := localpg.Config{MustExist: c.Program[0] != "pg_restore"}
		return withSharedBuiltIn(ctx, c.DataDir, cfg, func(string) error { return c.runProgram(ctx) })
	}
	server, err := localpg.Start(ctx, localpg.Config{Dir: c.DataDir, Logger: slog.Default()})
	if err != nil {
		return err
	}
	fmt.Println(server.URL())
	<-ctx.Done()
	return server.Stop()
}

// runProgram takes the program from the database's own installation, as a pg_dump refuses a newer server.
func (c *postgresCommand) runProgram(ctx context.Context) error {
	bin, env, err := localpg.Clients(ctx, c.DataDir)
	if err != nil {
		return err
	}
	// It is not tied to the context: an interrupt at the terminal reaches it too, and psql only cancels its query.
	cmd := exec.CommandContext(context.WithoutCancel(ctx), filepath.Join(bin, c.Program[0]), c.Program[1:]...) //nolint:gosec // the operator's own command
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = env, os.Stdin, os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w", c.Program[0], err)
	}
	return nil
}
