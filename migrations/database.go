package migrations

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	migratepgx "github.com/golang-migrate/migrate/v4/database/pgx/v5"
	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/sternhalma/sternhalma/internal/platform/pgurl"
)

// database is the schema being migrated.
type database struct {
	*sql.DB
	name, schema string
	role         string
	mayCreate    bool // whether the role may create tables in the schema
}

// withDatabase connects for the length of a call to use.
func withDatabase(ctx context.Context, databaseURL string, use func(*database) error) error {
	cfg, err := pgurl.Parse(databaseURL)
	if err != nil {
		return err
	}
	// Prepared statements do not survive every pooler.
	cfg.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeExec
	// Something that is not PostgreSQL may accept the connection, and never answer.
	cfg.ConnConfig.Config = *pgurl.Bounded(&cfg.ConnConfig.Config)

	hosts := pgurl.NewHosts(&cfg.ConnConfig.Config)
	defer hosts.Close()
	chooseHost := stdlib.OptionBeforeConnect(func(ctx context.Context, conn *pgx.ConnConfig) error { return hosts.Choose(ctx, &conn.Config) })

	db := &database{DB: stdlib.OpenDB(*cfg.ConnConfig, chooseHost)}
	defer db.Close()
	err = db.QueryRowContext(ctx, `
		SELECT current_database(), coalesce(current_schema(), ''), current_user,
			coalesce(has_schema_privilege(current_schema(), 'CREATE'), false)`).Scan(&db.name, &db.schema, &db.role, &db.mayCreate)
	switch {
	case pgconn.Timeout(err):
		err = fmt.Errorf("%w; if the database is only slow to connect to, raise connect_timeout in its URL", err)
	case err != nil:
	case db.schema == "":
		err = fmt.Errorf("the search_path names no schema that exists and that the role %s may use: "+
			"create one, or grant the role USAGE and CREATE on it", db.role)
	default:
		err = db.advise(use(db))
	}
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// advise adds a remedy to an error that the role's privileges caused, or the operator's own views and foreign keys.
func (db *database) advise(err error) error {
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok && pgErr.Code == pgerrcode.DependentObjectsStillExist {
		return fmt.Errorf("%w; drop these objects and try again: %s", err, strings.ReplaceAll(pgErr.Detail, "\n", ", "))
	}
	if sqlState(err) != pgerrcode.InsufficientPrivilege {
		return err
	}
	if db.mayCreate {
		return fmt.Errorf("%w; the tables in schema %s belong to another role than %s: if they are Sternhalma's, "+
			"run sternhalma migrate as their owner, and let this role read and write them and their sequences", err, db.schema, db.role)
	}
	return fmt.Errorf("%w; have the owner of database %s run GRANT CREATE ON SCHEMA %s TO %s in it, "+
		"or run sternhalma migrate as that owner and let this role read and write the tables and sequences",
		err, db.name, pgx.Identifier{db.schema}.Sanitize(), pgx.Identifier{db.role}.Sanitize())
}

func (db *database) versionTable() string {
	return pgx.Identifier{db.schema, migratepgx.DefaultMigrationsTable}.Sanitize()
}

// peek reads the record without taking a lock.
func (db *database) peek(ctx context.Context, h series) (record, error) {
	// One snapshot, as a migration may commit between two reads.
	tx, err := db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return record{}, err
	}
	defer tx.Rollback() //nolint:errcheck // it has only read
	return db.readRecord(ctx, tx, h)
}

// recordVersion returns SQL that records a clean version. For version 0 it makes the table if need be, and marks it as ours.
func (db *database) recordVersion(version uint) string {
	if version == 0 {
		return fmt.Sprintf(`CREATE TABLE IF NOT EXISTS %s (version bigint PRIMARY KEY, dirty boolean NOT NULL);
			DELETE FROM %[1]s;
			COMMENT ON TABLE %[1]s IS '%s'`, db.versionTable(), ownComment)
	}
	return fmt.Sprintf("DELETE FROM %s; INSERT INTO %[1]s (version, dirty) VALUES (%d, false)", db.versionTable(), version)
}

func sqlState(err error) string {
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		return pgErr.Code
	}
	return ""
}
