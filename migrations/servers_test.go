//go:build long

package migrations

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// repeat runs a statement as an idle replica would, until stop is called.
func (f fixture) repeat(statement string) (stop func()) {
	f.t.Helper()
	f.exec(statement)
	conn, err := pgx.Connect(f.t.Context(), f.url)
	require.NoError(f.t, err)
	ctx, cancel := context.WithCancel(f.t.Context())
	var replica sync.WaitGroup
	replica.Go(func() {
		defer conn.Close(context.Background())
		for ; ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
			_, err := conn.Exec(context.Background(), statement)
			assert.NoError(f.t, err)
		}
	})
	stop = func() { cancel(); replica.Wait() }
	f.t.Cleanup(stop)
	return stop
}

func TestTheSchemaIsNotChangedWhileAReplicaOfAnEarlierReleaseIsAlive(t *testing.T) {
	t.Parallel()
	for release, c := range map[string]struct {
		schema    uint
		whileIdle string
	}{
		"1.0": {4, `UPDATE games SET due_at = now() WHERE due_at < now()`},
		"1.1": {14, `INSERT INTO heartbeat (alive_at) VALUES (now()) ON CONFLICT (only_row) DO UPDATE SET alive_at = now()`},
	} {
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t)
			require.NoError(t, To(t.Context(), f.url, c.schema))
			stop := f.repeat(c.whileIdle)

			require.ErrorContains(t, Up(t.Context(), f.url), "stop every replica")
			require.ErrorContains(t, To(t.Context(), f.url, 0), "stop every replica")
			f.requireClean(c.schema)

			stop()
			require.NoError(t, Up(t.Context(), f.url))
			f.requireClean(Latest())
		})
	}
}

func TestAHeartbeatFromAClockThatWasAheadIsNoReplica(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	require.NoError(t, To(t.Context(), f.url, 14))
	f.exec(`INSERT INTO heartbeat (alive_at) VALUES (now() + interval '1 hour')`)

	require.NoError(t, Up(t.Context(), f.url))
}
