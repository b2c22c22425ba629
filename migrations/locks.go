package migrations

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"strings"
	"time"

	migratedb "github.com/golang-migrate/migrate/v4/database"
	migratepgx "github.com/golang-migrate/migrate/v4/database/pgx/v5"
	"github.com/jackc/pgerrcode"
)

const (
	// lockTimeout bounds a migration's wait for a table, during which every other query of it queues behind. It is under
	// PostgreSQL's deadlock_timeout, so that in a deadlock the migration gives way.
	lockTimeout = 200 * time.Millisecond
	// Between two tries a migration pauses, twice as long each time.
	firstPause, longestPause = 100 * time.Millisecond, 2 * time.Second
	remindEvery              = 30 * time.Second
)

// lock waits for all others who migrate, however long they take, and then limits the transaction's waits for tables.
// The locks belong to the transaction: those of a session would be left behind in a pooler.
func (db *database) lock(ctx context.Context, tx *sql.Tx) error {
	// The first timeout frees the locks of a replica that is cut off.
	statements := []string{"SET LOCAL idle_in_transaction_session_timeout = '1min'", "SET LOCAL lock_timeout = 0"}
	// golang-migrate derives its key from the database's name, as the first release does. Its command uses the URL's path.
	for _, name := range []string{db.name, "/" + db.name} {
		key, err := migratedb.GenerateAdvisoryLockId(name, db.schema, migratepgx.DefaultMigrationsTable)
		if err != nil {
			return err
		}
		statements = append(statements, "SELECT pg_advisory_xact_lock("+key+")")
	}
	statements = append(statements, fmt.Sprintf("SET LOCAL lock_timeout = %d", lockTimeout.Milliseconds()))
	_, err := tx.ExecContext(ctx, strings.Join(statements, ";"))
	return err
}

// retryWhileBusy runs a transaction again for as long as it finds a table in use, or until the context ends.
func retryWhileBusy(ctx context.Context, transaction func() error) error {
	var reminded time.Time
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		err := transaction()
		if state := sqlState(err); state != pgerrcode.LockNotAvailable && state != pgerrcode.DeadlockDetected {
			return err
		}
		if time.Since(reminded) > remindEvery {
			reminded = time.Now()
			slog.WarnContext(ctx, "a migration needs a table that a long transaction holds, such as pg_dump's; trying again", "error", err)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}
