package main

import (
	"context"
	"fmt"

	"github.com/sternhalma/sternhalma/internal/platform/localpg"
	"github.com/sternhalma/sternhalma/migrations"
	"github.com/sternhalma/sternhalma/repository"
)

type migrateCommand struct {
	Database databaseFlags `embed:""`

	Distribute bool  `xor:"goal" help:"Also shard the tables by game, over the workers of a Citus cluster. Stop the servers first."`
	To         *uint `xor:"goal" placeholder:"VERSION" help:"Go up or down to this version, not the latest."`
	DropData   bool  `help:"Allow --to an older version, which drops the data that newer ones hold. Going to 0 drops it all."`
}

func (c *migrateCommand) Run(ctx context.Context) error {
	return c.Database.withShared(ctx, localpg.Config{MustExist: c.DropData}, func(url string) error {
		if err := c.migrate(ctx, url); err != nil {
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

func (c *migrateCommand) migrate(ctx context.Context, url string) error {
	if c.To == nil {
		return c.up(ctx, url)
	}
	version, err := migrations.Version(ctx, url)
	if err != nil {
		return err
	}
	if *c.To < version && !c.DropData {
		return fmt.Errorf("going down from version %d to %d drops data; add --drop-data if you mean that", version, *c.To)
	}
	return migrations.To(ctx, url, *c.To)
}

func (c *migrateCommand) up(ctx context.Context, url string) error {
	up := migrations.Up
	if c.Distribute {
		up = migrations.Distribute
	}
	if err := up(ctx, url); err != nil {
		return err
	}
	// On a cluster, opening creates a function, which the role that serves may not be allowed to.
	store, err := repository.Open(ctx, url)
	if err == nil {
		store.Close()
	}
	return err
}
