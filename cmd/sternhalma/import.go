package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"sync"

	"github.com/sternhalma/sternhalma/internal/archive"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/localpg"
	"github.com/sternhalma/sternhalma/internal/record"
	"github.com/sternhalma/sternhalma/migrations"
)

const standardInput = "-"

type importCommand struct {
	Database databaseFlags `embed:""`

	Public  bool     `help:"Show the games in searches and the explorer. Otherwise they are unlisted, and only their ids lead to them."`
	IDs     bool     `name:"ids" help:"Print the id of each game, whether it was added or there already."`
	Charset string   `default:"utf-8" help:"The files' encoding, such as windows-1252 or gbk. A byte-order mark overrides it."`
	Files   []string `arg:"" name:"file" help:"Files of records or exports, which may be gzipped, or - for standard input."`
}

func (c *importCommand) Run(ctx context.Context) error {
	charset, err := record.ParseCharset(c.Charset)
	if err != nil {
		return fmt.Errorf("--charset: %w", err)
	}
	size, err := sizeOf(c.Files)
	if err != nil {
		return err
	}
	return c.Database.withShared(ctx, localpg.Config{}, func(url string) error {
		if err := prepareSchema(ctx, url); err != nil {
			return err
		}
		store, svc, err := openService(ctx, url, slog.Default())
		if err != nil {
			return err
		}
		defer store.Close()

		// The hub keeps each commit's announcement until it is sent. All other background work is left to a server.
		var hub sync.WaitGroup
		defer hub.Wait()
		announcing, stop := context.WithCancel(ctx)
		defer stop()
		hub.Go(func() { svc.Games.Hub.Run(announcing) })

		loader := &archive.Loader{Store: store.Archive, Games: svc.Games, Visibility: game.Unlisted, Charset: charset}
		if c.Public {
			loader.Visibility = game.Public
		}
		return c.loadAll(ctx, loader, newImportProgress(size))
	})
}

// sizeOf checks that each file is there, and returns their bytes, or -1 if a pipe leaves that unknown.
func sizeOf(files []string) (size int64, err error) {
	known := true
	for _, name := range files {
		info, err := os.Stat(name)
		if name == standardInput {
			info, err = os.Stdin.Stat()
		}
		if err != nil {
			return 0, err
		}
		if info.IsDir() {
			return 0, fmt.Errorf("%s is a directory; name the files in it", name)
		}
		size, known = size+info.Size(), known && info.Mode().IsRegular()
	}
	if !known {
		return -1, nil
	}
	return size, nil
}

// prepareSchema sets up an empty database, and leaves the upgrade of one that is in use to its operator.
func prepareSchema(ctx context.Context, url string) error {
	if version, err := migrations.Version(ctx, url); err != nil || version > 0 {
		return err
	}
	return migrations.Up(ctx, url)
}

func (c *importCommand) loadAll(ctx context.Context, loader *archive.Loader, progress *importProgress) (err error) {
	for _, name := range c.Files {
		if err = c.load(ctx, loader, name, progress); err != nil {
			break
		}
	}
	progress.hide()
	fmt.Printf("Games added: %d. There already: %d. Refused: %d.\n", progress.added, progress.present, progress.refused)
	if progress.added > 0 && !c.Public && !c.IDs {
		fmt.Fprintln(os.Stderr, "The new games are unlisted. The same command with --ids prints their ids.")
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return errors.New("interrupted; run the same command again to go on")
	case err != nil:
		return fmt.Errorf("%w; run the same command again to go on", err)
	case progress.refused > 0:
		return errors.New("some games were refused")
	}
	return nil
}

func (c *importCommand) load(ctx context.Context, loader *archive.Loader, name string, progress *importProgress) error {
	var file io.Reader = os.Stdin
	if name == standardInput {
		name = "stdin"
	} else {
		opened, err := os.Open(name) //nolint:gosec // the operator chooses it
		if err != nil {
			return err
		}
		defer opened.Close()
		file = opened
	}
	before := progress.games()
	err := loader.Load(ctx, io.TeeReader(file, progress), func(o archive.Outcome) {
		if o.Refusal != "" {
			progress.printf("%s:%d: %s\n", name, o.Line, o.Refusal)
		} else if c.IDs {
			progress.printf("%s:%d: game %s\n", name, o.Line, o.ID)
		}
		progress.count(o)
	})
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if progress.games() == before {
		progress.printf("%s has no games\n", name)
	}
	return nil
}
