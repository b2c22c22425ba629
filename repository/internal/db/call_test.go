package db

import (
	"context"
	"io"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

func openForTest(t *testing.T, settings string) *DB {
	t.Helper()
	store, err := open(t.Context(), pgtest.SlowToConnect(t, pgtest.URL(t), 0)+settings)
	require.NoError(t, err)
	t.Cleanup(store.Close)
	return store
}

// forgetAnswers makes it long since the database last answered.
func (b *breaker) forgetAnswers() { b.lastAnswer.Store(int64(-time.Hour)) }

func TestAnOpenBreakerRefusesWithoutReachingTheDatabase(t *testing.T) {
	t.Parallel()
	ctx, store := t.Context(), openForTest(t, "")
	require.NoError(t, Exec(ctx, store, `CREATE SEQUENCE arrivals`))
	arrive := func() (int, error) { return One(ctx, store, pgx.RowTo[int], `SELECT nextval('arrivals')`) }

	store.breaker.forgetAnswers()
	require.Error(t, store.call(ctx, callTimeout, func(context.Context) error { return io.EOF }))
	require.True(t, store.BreakerOpen())

	// The database is in fact well, so a call that got past the breaker would succeed.
	before := store.pool.Stat()
	require.NoError(t, store.call(ctx, callTimeout, func(context.Context) error { // the one probe
		for range 100 {
			_, err := arrive()
			assert.True(t, fault.Is(err, fault.Unavailable), err)
		}
		return nil
	}))
	assert.Equal(t, before.AcquireCount(), store.pool.Stat().AcquireCount())
	assert.Equal(t, before.NewConnsCount(), store.pool.Stat().NewConnsCount())

	assert.False(t, store.BreakerOpen())
	first, err := arrive()
	require.NoError(t, err)
	assert.Equal(t, 1, first)
}

func TestAnErrorAboutAnotherNodeFailsOnlyItsOwnCall(t *testing.T) {
	t.Parallel()
	store := openForTest(t, "")
	store.breaker.forgetAnswers()
	err := Exec(t.Context(), store, `DO $$ BEGIN RAISE connection_failure; END $$`)
	assert.True(t, fault.Is(err, fault.Unavailable), err)
	assert.False(t, store.BreakerOpen())

	store.breaker.forgetAnswers()
	require.Error(t, Exec(t.Context(), store, `SELECT pg_terminate_backend(pg_backend_pid())`))
	assert.True(t, store.BreakerOpen())
}

func TestASessionThatTurnsReadOnlyIsReplaced(t *testing.T) {
	t.Parallel()
	ctx, store := t.Context(), openForTest(t, "&pool_max_conns=1")
	write := func(ctx context.Context) error { return Exec(ctx, store, `CREATE TABLE IF NOT EXISTS written ()`) }
	for name, notice := range map[string]func(context.Context) error{"a write": write, "a ping": store.Ping} {
		require.NoError(t, Exec(ctx, store, `SET default_transaction_read_only = on`))
		assert.True(t, fault.Is(notice(ctx), fault.Unavailable), name)
		assert.NoError(t, write(ctx), "after %s", name)
	}
}
