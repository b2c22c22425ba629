package migrations

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	migratepgx "github.com/golang-migrate/migrate/v4/database/pgx/v5"
	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
)

// database is the schema being migrated.
type database struct {
	*sql.DB
	name, schema string
}

// withDatabase connects for the length of a call to use.
func withDatabase(ctx context.Context, databaseURL string, use func(*database) error) error {
	// The pool's parser, so that a URL with pool_* settings works here too.
	cfg, err := pgxpool.ParseConfig(databaseURL)
	if err != nil {
		// The error quotes the URL, and cannot always find the password in a malformed one.
		return errors.New("the database URL is not valid: it should look like " +
			"postgres://user:password@host:5432/database, and any files that it names must be readable")
	}
	// Prepared statements do not survive every pooler.
	cfg.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeExec
	// Something that is not PostgreSQL may accept the connection, and never answer.
	cfg.ConnConfig.ConnectTimeout = cmp.Or(cfg.ConnConfig.ConnectTimeout, 5*time.Second)

	db := stdlib.OpenDB(*cfg.ConnConfig)
	defer db.Close()
	var (
		name   string
		schema sql.NullString
	)
	switch err = db.QueryRowContext(ctx, "SELECT current_database(), current_schema()").Scan(&name, &schema); {
	case err != nil:
	case !schema.Valid:
		err = errors.New("no schema in the database's search_path exists")
	default:
		err = use(&database{DB: db, name: name, schema: schema.String})
	}
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func (db *database) versionTable() string {
	return pgx.Identifier{db.schema, migratepgx.DefaultMigrationsTable}.Sanitize()
}

// version reads golang-migrate's record without taking its lock.
func (db *database) version(ctx context.Context) (version uint, dirty bool, err error) {
	return scanVersion(db.QueryRowContext(ctx, db.versionQuery()))
}

func (db *database) versionQuery() string {
	// golang-migrate writes -1 while it undoes the first migration.
	return "SELECT greatest(version, 0), dirty FROM " + db.versionTable()
}

func scanVersion(row *sql.Row) (version uint, dirty bool, err error) {
	err = row.Scan(&version, &dirty)
	if errors.Is(err, sql.ErrNoRows) || sqlState(err) == pgerrcode.UndefinedTable {
		return 0, false, nil
	}
	return version, dirty, err
}

// recordVersion returns SQL that records a clean version.
func (db *database) recordVersion(version uint) string {
	statements := "DELETE FROM " + db.versionTable() + ";"
	if version > 0 {
		statements += fmt.Sprintf("INSERT INTO %s (version, dirty) VALUES (%d, false);", db.versionTable(), version)
	}
	return statements
}

func sqlState(err error) string {
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		return pgErr.Code
	}
	return ""
}
