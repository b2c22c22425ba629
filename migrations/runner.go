package migrations

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/golang-migrate/migrate/v4"
	migratedb "github.com/golang-migrate/migrate/v4/database"
	migratepgx "github.com/golang-migrate/migrate/v4/database/pgx/v5"
	"github.com/golang-migrate/migrate/v4/source"
	"github.com/golang-migrate/migrate/v4/source/iofs"
	"github.com/jackc/pgerrcode"
)

// runner drives golang-migrate while holding its lock.
type runner struct {
	db     *database
	source source.Driver
	driver migratedb.Driver
	// version is where the schema stands.
	version uint
}

// withRunner waits for other replicas, however long they take, and then calls
// use with the schema to itself.
func withRunner(ctx context.Context, db *database, files fs.FS, latest uint, use func(*runner) error) error {
	src, err := iofs.New(files, ".")
	if err != nil {
		return err
	}
	driver, err := migratepgx.WithInstance(db.DB, &migratepgx.Config{SchemaName: db.schema})
	if err != nil {
		return withoutQuery(err)
	}
	defer driver.Close()
	if err := driver.Lock(); err != nil {
		return withoutQuery(err)
	}
	defer driver.Unlock() //nolint:errcheck // closing the connection unlocks too

	version, dirty, err := db.version(ctx)
	if err != nil {
		return err
	}
	r := &runner{db: db, source: src, driver: driver, version: version}
	if dirty && version <= latest {
		if err := r.resolveDirty(ctx, latest); err != nil {
			return fmt.Errorf("resolve interrupted migration %d: %w", version, err)
		}
	}
	return use(r)
}

// stepTo takes one migration at a time, because golang-migrate leaks the
// goroutines that read ahead when a longer run fails.
func (r *runner) stepTo(target uint) error {
	m, err := migrate.NewWithInstance("iofs", r.source, "pgx5", &atomicDriver{Driver: r.driver, db: r.db})
	if err != nil {
		return err
	}
	for ; r.version < target; r.version++ {
		if err := m.Steps(1); err != nil {
			return fmt.Errorf("apply migration %d: %w", r.version+1, withoutQuery(err))
		}
	}
	for ; r.version > target; r.version-- {
		if err := m.Steps(-1); err != nil {
			return fmt.Errorf("undo migration %d: %w", r.version, withoutQuery(err))
		}
	}
	return nil
}

// resolveDirty finds where the schema really stands, and records that. The flag
// says only that a step to r.version began: from below or from above, and it
// may or may not have committed.
func (r *runner) resolveDirty(ctx context.Context, latest uint) error {
	highest := min(r.version+1, latest)
	for r.version = max(r.version, 1) - 1; r.version < highest; r.version++ {
		applied, err := r.isApplied(ctx, r.version+1)
		if err != nil {
			return err
		}
		if !applied {
			break
		}
	}
	_, err := r.db.ExecContext(ctx, r.db.recordVersion(r.version))
	return err
}

// isApplied rehearses a migration, to see whether what it creates is there.
func (r *runner) isApplied(ctx context.Context, version uint) (bool, error) {
	file, _, err := r.source.ReadUp(version)
	if err != nil {
		return false, err
	}
	defer file.Close()
	statements, err := io.ReadAll(file)
	if err != nil {
		return false, err
	}
	tx, err := r.db.BeginTx(ctx, nil)
	if err != nil {
		return false, err
	}
	_, err = tx.ExecContext(ctx, string(statements))
	switch sqlState(err) {
	case pgerrcode.DuplicateTable, pgerrcode.DuplicateColumn, pgerrcode.DuplicateObject, pgerrcode.DuplicateFunction:
		return true, tx.Rollback()
	default:
		return false, errors.Join(err, tx.Rollback())
	}
}

// atomicDriver makes a migration and the record of its version one transaction.
// golang-migrate would use three: flag the version dirty, run, clear the flag.
type atomicDriver struct {
	migratedb.Driver
	db     *database
	target uint
}

// Lock does nothing, since withRunner holds the lock across all the steps.
func (*atomicDriver) Lock() error   { return nil }
func (*atomicDriver) Unlock() error { return nil }

// SetVersion only notes the version, for Run to record.
func (d *atomicDriver) SetVersion(version int, _ bool) error {
	d.target = uint(max(version, 0))
	return nil
}

// Run sends everything as one query, which PostgreSQL runs as one transaction.
func (d *atomicDriver) Run(migration io.Reader) error {
	return d.Driver.Run(io.MultiReader(strings.NewReader(d.db.recordVersion(d.target)), migration))
}

// withoutQuery drops golang-migrate's wrapping, which quotes a whole file.
func withoutQuery(err error) error {
	if wrapped, ok := errors.AsType[migratedb.Error](err); ok {
		return wrapped.OrigErr
	}
	if wrapped, ok := errors.AsType[*migratedb.Error](err); ok {
		return wrapped.OrigErr
	}
	return err
}
