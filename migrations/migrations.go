// Package migrations holds the database schema, as embedded golang-migrate
// files, and applies it.
//
// Every function takes a postgres:// URL or a key=value connection string, and
// works on the first schema of its search_path. No error shows the password.
//
// Each file commits in one transaction with the record of its version, so an
// interrupted run leaves the schema at a whole version. Files are numbered from
// 1 without gaps. Every up file creates something, without IF NOT EXISTS: that
// is how a dirty flag left by golang-migrate's own command is resolved.
package migrations

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
)

//go:embed *.sql
var embedded embed.FS

// Up applies the migrations that the database lacks. Any number of replicas may
// call it at once. A schema that is newer than this program is left alone, as
// migrations only add.
//
// With nothing to apply it only reads. It keeps nothing in its session, and so
// works through a pooler such as PgBouncer.
func Up(ctx context.Context, databaseURL string) error {
	return up(ctx, embedded, databaseURL)
}

// To migrates up or down to the given version. Going down drops data, and
// version 0 drops all of it.
func To(ctx context.Context, databaseURL string, version uint) error {
	return to(ctx, embedded, databaseURL, version)
}

// Version returns the version that the database records, which is 0 before the
// first migration. It changes nothing.
func Version(ctx context.Context, databaseURL string) (uint, error) {
	var version uint
	err := withDatabase(ctx, databaseURL, func(db *database) (err error) {
		version, _, err = db.version(ctx)
		return err
	})
	return version, err
}

func up(ctx context.Context, files fs.FS, databaseURL string) error {
	latest, err := latestVersion(files)
	if err != nil {
		return err
	}
	return withDatabase(ctx, databaseURL, func(db *database) error {
		version, dirty, err := db.version(ctx)
		if err != nil || version > latest || (version == latest && !dirty) {
			return err
		}
		return stepTo(ctx, db, files, latest, func(current uint) (uint, error) {
			// A newer replica may have had the lock first.
			return max(current, latest), nil
		})
	})
}

func to(ctx context.Context, files fs.FS, databaseURL string, version uint) error {
	latest, err := latestVersion(files)
	if err != nil {
		return err
	}
	if version > latest {
		return fmt.Errorf("there is no schema version %d: the latest is %d", version, latest)
	}
	return withDatabase(ctx, databaseURL, func(db *database) error {
		return stepTo(ctx, db, files, latest, func(current uint) (uint, error) {
			if current > latest {
				return 0, fmt.Errorf("the schema is at version %d, and this program knows only %d: use a newer one",
					current, latest)
			}
			return version, nil
		})
	})
}

func latestVersion(files fs.FS) (uint, error) {
	names, err := fs.Glob(files, "*.up.sql")
	return uint(len(names)), err
}
