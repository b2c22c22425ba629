package main

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/sternhalma/sternhalma/internal/platform/localpg"
)

type postgresCommand struct {
	DataDir string `env:"STERNHALMA_DATA_DIR" placeholder:"DIR" help:"Where the built-in PostgreSQL keeps its files, as for serve."`
}

// Run prints the database's URL on standard output.
func (c *postgresCommand) Run(ctx context.Context) error {
	server, err := localpg.Start(ctx, localpg.Config{Dir: c.DataDir, Logger: slog.Default()})
	if err != nil {
		return err
	}
	fmt.Println(server.URL())
	<-ctx.Done()
	return server.Stop()
}
