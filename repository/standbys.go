package repository

import (
	"context"
)

// commitsOutrunStandbys needs no privilege. A standby shows as a WAL sender outside any database or, while it is down, as a slot.
// Backups stream the log too, but can never be promoted.
const commitsOutrunStandbys = `
	SELECT (current_setting('synchronous_standby_names') = '' OR current_setting('synchronous_commit') IN ('off', 'local')) AND (
		EXISTS (
			SELECT FROM pg_stat_replication r JOIN pg_stat_activity a USING (pid)
			WHERE a.datid IS NULL AND r.application_name NOT IN ('pg_basebackup', 'pg_receivewal'))
		OR EXISTS (SELECT FROM pg_replication_slots WHERE slot_type = 'physical' AND NOT active))`

// CommitsAsynchronously reports whether the database has standbys but waits for none, so that a failover could lose
// acknowledged writes. On a Citus cluster, it reports whether any node that answers does so.
func (d *DB) CommitsAsynchronously(ctx context.Context) (bool, error) {
	return d.backend.AnyNode(ctx, commitsOutrunStandbys)
}
