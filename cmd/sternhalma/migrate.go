package main

import (
	"context"
	"fmt"

	"github.com/sternhalma/sternhalma/migrations"
)

type migrateCommand struct {
	Database databaseFlags `embed:""`

	To *uint `placeholder:"VERSION" help:"Go up or down to this version, not the latest. Going down drops data, and 0 drops it all."`
}

func (c *migrateCommand) Run(ctx context.Context) error {
	return c.Database.withShared(ctx, func(url string) (err error) {
		if c.To != nil {
			err = migrations.To(ctx, url, *c.To)
		} else {
			err = migrations.Up(ctx, url)
		}
		if err != nil {
			return err
		}
		version, err := migrations.Version(ctx, url)
		if err != nil {
			return err
		}
		fmt.Printf("The schema is at version %d.\n", version)
		return nil
	})
}
