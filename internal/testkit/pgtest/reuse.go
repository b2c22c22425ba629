package pgtest

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

// spares are migrated schemas that no test is using. Emptying one costs far less than copying a database, let alone migrating.
var spares struct {
	sync.Mutex

	schemas []migrated
}

type migrated struct {
	url   string
	shape string    // as the migrations left it
	conn  *pgx.Conn // stays open, since a new one must load every table's description
	drop  func() error
}

// MigratedURL is like [URL], but the schema has been through migrate, which must leave its tables empty. Every call with one
// template name must migrate alike, and a package may use only one name. When the test ends the schema is emptied for another,
// unless the test has failed or altered it.
//
// The schema may be in a copy of a template database, where tables have the same OIDs as in all other copies.
func MigratedURL(tb testing.TB, template string, migrate func(databaseURL string)) string {
	tb.Helper()
	m, reused := takeSpare()
	tb.Cleanup(func() {
		if tb.Failed() || m.empty() != nil {
			require.NoError(tb, m.remove())
			return
		}
		spares.Lock()
		defer spares.Unlock()
		spares.schemas = append(spares.schemas, m)
	})
	if reused {
		return m.url
	}
	if base, external := baseURL(tb, sharedURL); external {
		// Its user may lack CREATEDB, and Citus would not know a new database.
		s := createSchema(tb, base)
		m.url, m.drop = s.url(), s.drop
		migrate(m.url)
	} else {
		m.url, m.drop = cloneTemplate(tb, base, template, migrate)
	}
	var err error
	m.conn, err = connect(tb.Context(), m.url)
	require.NoError(tb, err)
	require.NoError(tb, m.conn.QueryRow(tb.Context(), describe).Scan(&m.shape, nil))
	return m.url
}

// cloneTemplate copies a database of the shared cluster. The first test to ask for it, in whichever package, migrates it.
func cloneTemplate(tb testing.TB, base, template string, migrate func(string)) (databaseURL string, drop func() error) {
	tb.Helper()
	schemaIn := func(database string) schema {
		return schema{base: strings.Replace(base, "/postgres?", "/"+database+"?", 1), name: template}
	}
	name := newName()
	clone := func() error {
		return execute(base, "CREATE DATABASE "+name+" TEMPLATE "+template+" STRATEGY FILE_COPY")
	}
	require.NoError(tb, inTurn(base, func() error {
		if err := clone(); !hasCode(err, pgerrcode.InvalidCatalogName) {
			return err
		}
		unfinished := newName()
		s := schemaIn(unfinished)
		require.NoError(tb, execute(base, "CREATE DATABASE "+unfinished+" STRATEGY FILE_COPY"))
		require.NoError(tb, execute(s.base, "CREATE SCHEMA "+s.name))
		migrate(s.url())
		require.NoError(tb, execute(base, "ALTER DATABASE "+unfinished+" RENAME TO "+template))
		return clone()
	}))
	return schemaIn(name).url(), func() error { return execute(base, "DROP DATABASE "+name+" WITH (FORCE)") }
}

// remove undoes as much as was made.
func (m *migrated) remove() (err error) {
	if m.conn != nil {
		_ = m.conn.Close(context.Background()) // the test may have ended its session
	}
	if m.drop != nil {
		err = m.drop()
	}
	return err
}

func takeSpare() (m migrated, ok bool) {
	spares.Lock()
	defer spares.Unlock()
	if ok = len(spares.schemas) > 0; ok {
		m, spares.schemas = spares.schemas[0], spares.schemas[1:]
	}
	return m, ok
}

func dropSpares() (err error) {
	for m, ok := takeSpare(); ok; m, ok = takeSpare() {
		err = errors.Join(err, m.remove())
	}
	return err
}

// describe returns a text that any change to the schema alters, since that rewrites a row of the catalog. It also returns
// the statements that empty the tables, newest first, as a foreign key points to an older one.
const describe = `
	WITH relations AS (SELECT oid, xmin, relname, relkind FROM pg_class WHERE relnamespace = current_schema()::regnamespace)
	SELECT concat_ws(' ',
			(SELECT string_agg(m::text, ',') FROM schema_migrations m),
			(SELECT string_agg(xmin::text, ',' ORDER BY oid) FROM relations),
			(SELECT string_agg(xmin::text, ',' ORDER BY attrelid, attnum) FROM pg_attribute WHERE attrelid IN (SELECT oid FROM relations)),
			(SELECT string_agg(xmin::text, ',' ORDER BY oid) FROM pg_trigger WHERE tgrelid IN (SELECT oid FROM relations)),
			(SELECT string_agg(xmin::text, ',' ORDER BY oid) FROM pg_constraint WHERE connamespace = current_schema()::regnamespace),
			(SELECT string_agg(oid::text, ',' ORDER BY oid) FROM pg_proc WHERE pronamespace = current_schema()::regnamespace)),
		(SELECT string_agg(format('DELETE FROM %I;', relname), '' ORDER BY oid DESC) FROM relations WHERE relkind = 'r' AND relname <> 'schema_migrations')`

func (m *migrated) empty() error {
	ctx, cancel := context.WithTimeout(context.Background(), statementTimeout)
	defer cancel()
	var shape, statements string
	if err := m.conn.QueryRow(ctx, describe).Scan(&shape, &statements); err != nil {
		return err
	} else if shape != m.shape {
		return errors.New("the test altered the schema")
	}
	_, err := m.conn.Exec(ctx, statements)
	return err
}
