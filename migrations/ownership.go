package migrations

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	migratepgx "github.com/golang-migrate/migrate/v4/database/pgx/v5"
)

// ErrForeign means that the schema is in use by another program. Nothing was changed.
var ErrForeign = errors.New("this is another program's database")

// ownComment on the version table says whose it is while no migration is applied.
const ownComment = "Sternhalma"

// record is what the version table says. The zero value is an empty schema.
type record struct {
	version uint
	dirty   bool
}

// catalog is what a schema holds.
type catalog struct {
	tables []string // and views, but not those of extensions
	// columns are written "table.column type".
	columns []string
	// commented is set if the version table has ownComment.
	commented bool
}

func (c catalog) hasColumns(columns ...string) bool {
	return !slices.ContainsFunc(columns, func(column string) bool { return !slices.Contains(c.columns, column) })
}

// readCatalog asks pg_catalog, as information_schema hides the tables that the role may not use.
func (db *database) readCatalog(ctx context.Context, tx *sql.Tx) (c catalog, err error) {
	rows, err := tx.QueryContext(ctx, `
		SELECT relname, concat(relname, '.', attname, ' ', format_type(atttypid, NULL)),
			coalesce(CASE relname WHEN 'schema_migrations' THEN obj_description(t.oid, 'pg_class') END, '')
		FROM pg_class t
		JOIN pg_namespace n ON n.oid = relnamespace
		LEFT JOIN pg_attribute ON attrelid = t.oid AND attnum > 0 AND NOT attisdropped
		WHERE nspname = $1 AND relkind IN ('r', 'p', 'v', 'm', 'f')
			AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = t.oid AND deptype = 'e')
		ORDER BY relname`, db.schema)
	if err != nil {
		return c, err
	}
	defer rows.Close()
	for rows.Next() {
		var table, column, comment string
		if err := rows.Scan(&table, &column, &comment); err != nil {
			return c, err
		}
		c.tables, c.columns = append(c.tables, table), append(c.columns, column)
		c.commented = c.commented || table == migratepgx.DefaultMigrationsTable && comment == ownComment
	}
	c.tables = slices.Compact(c.tables)
	return c, rows.Err()
}

// readRecord reads the version table, unless it is another program's. Many tools name theirs schema_migrations, and
// all that use golang-migrate give it the same columns, so only what stands beside it tells whose it is.
func (db *database) readRecord(ctx context.Context, tx *sql.Tx, h series) (r record, err error) {
	table := migratepgx.DefaultMigrationsTable
	c, err := db.readCatalog(ctx, tx)
	if err != nil || !slices.Contains(c.tables, table) {
		return r, err
	}
	if !c.hasColumns(table+".version bigint", table+".dirty boolean") {
		return r, db.foreign("its " + table + " table was made by another tool")
	}
	// golang-migrate writes -1 while it undoes the first migration.
	err = tx.QueryRowContext(ctx, "SELECT greatest(version, 0), dirty FROM "+db.versionTable()).Scan(&r.version, &r.dirty)
	empty := errors.Is(err, sql.ErrNoRows)
	switch {
	case err != nil && !empty:
		return r, err
	case c.hasColumns(h.signature...),
		c.commented && (empty || r.dirty && r.version <= 1),
		empty && len(c.tables) == 1:
		return r, nil
	case empty:
		return r, db.foreign("it has other tables, and an empty " + table + " table that Sternhalma did not make")
	default:
		return r, db.foreign(fmt.Sprintf("its %s table is at version %d, but Sternhalma's tables are not there", table, r.version))
	}
}

var createdTable = regexp.MustCompile(`(?m)^CREATE (?:TABLE|VIEW) (\w+)`)

// requireRoom refuses to begin where a later migration would find its table's name taken.
func (db *database) requireRoom(ctx context.Context, tx *sql.Tx, h series) error {
	c, err := db.readCatalog(ctx, tx)
	if err != nil {
		return err
	}
	var taken []string
	for _, name := range h.upFiles() {
		text, err := fs.ReadFile(h.files, name)
		if err != nil {
			return err
		}
		for _, created := range createdTable.FindAllStringSubmatch(string(text), -1) {
			if slices.Contains(c.tables, created[1]) {
				taken = append(taken, created[1])
			}
		}
	}
	if taken != nil {
		return db.foreign("it has tables under names that Sternhalma needs: " + strings.Join(taken, ", "))
	}
	return nil
}

func (db *database) foreign(evidence string) error {
	return fmt.Errorf("%w (%s, schema %s), and was left as it is: %s", ErrForeign, db.name, db.schema, evidence)
}
