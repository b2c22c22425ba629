package migrations

import (
	"context"
	"errors"
	"time"
)

var errServerRunning = errors.New("a server is using the database, and would go wrong if the schema changed under it: " +
	"stop every replica, and try again")

// beforeHeartbeats is the schema of version 1.0, whose replicas write no heartbeat.
const beforeHeartbeats = 4

// requireNoServer refuses while any replica is alive. A replica reads the schema's version, and whether it is distributed, only when it starts.
func (r *runner) requireNoServer(ctx context.Context) error {
	look := r.seesHeartbeat
	if r.version == beforeHeartbeats {
		look = r.seesWriter
	} else if r.version < beforeHeartbeats {
		return nil // no release serves such a schema
	}
	running, err := look(ctx)
	if running {
		return errServerRunning
	}
	return err
}

// seesHeartbeat reports whether a replica has written the time since the transaction began, as each does twice a second.
func (r *runner) seesHeartbeat(ctx context.Context) (seen bool, err error) {
	// One that has only just been stopped gets 2 seconds to show that.
	if err := r.exec(ctx, `SELECT pg_sleep_until(least(alive_at, now()) + interval '2 seconds') FROM heartbeat`); err != nil {
		return false, err
	}
	err = r.tx.QueryRowContext(ctx, `SELECT EXISTS (SELECT FROM heartbeat WHERE alive_at BETWEEN now() AND clock_timestamp())`).Scan(&seen)
	return seen, err
}

// seesWriter locks games against writes for up to a second, and reports whether anyone comes to wait.
// Even an idle replica of version 1.0 does, as it claims deadlines every 300 ms.
func (r *runner) seesWriter(ctx context.Context) (seen bool, err error) {
	if err := r.exec(ctx, `LOCK TABLE games IN SHARE MODE`); err != nil {
		return false, err
	}
	for began := time.Now(); !seen && err == nil && time.Since(began) < time.Second; time.Sleep(20 * time.Millisecond) {
		err = r.tx.QueryRowContext(ctx, `
			SELECT EXISTS (
				SELECT FROM pg_locks WHERE relation = 'games'::regclass AND mode = 'RowExclusiveLock' AND NOT granted
				AND pg_backend_pid() = ANY (pg_blocking_pids(pid)))`).Scan(&seen)
	}
	return seen, err
}
