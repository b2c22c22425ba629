package migrations

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// firstDistributed is the lowest version that a distributed schema can have.
const firstDistributed = 8

// shardedBy gives each table that Citus shards its column. All but idempotency_keys keep a game's rows on one worker.
// Players are copied to every worker, as games are read with their names. Other tables stay on the coordinator.
var shardedBy = []struct{ table, column string }{
	{"games", "id"}, {"seats", "game_id"}, {"history_chunks", "game_id"}, {"unconverted_events", "game_id"},
	{"moves", "game_id"}, {"withdrawn_moves", "game_id"}, {"events", "game_id"}, // which are tables below schema 22
	{"listings", "game_id"}, {"participants", "game_id"}, {"rating_changes", "game_id"}, {"deleted_imports", "game_id"},
	{"explored_games", "game_id"}, {"reviews", "game_id"}, {"reviewed_moves", "game_id"}, {"game_metadata", "game_id"},
	{"messages", "game_id"}, {"message_readers", "game_id"},
	{"jobs", "owner_id"}, {"worker_heartbeats", "id"}, {"idempotency_keys", "player_id"}, {"player_totals", "shard_key"},
}

// forCluster adds the table in which replicas record the time on each worker, and removes the constraints that span shards.
// Citus cannot enforce those. Instead, matchmaking locks its settings, a new room code locks that code, a player's limits lock
// the player's id, and a rematch is committed together with the old game's version.
const forCluster = `
	CREATE TABLE worker_heartbeats (id uuid PRIMARY KEY, alive_at timestamptz NOT NULL);
	DROP INDEX games_one_waiting_match;
	CREATE INDEX games_waiting_matches ON games (matchmaking_key) WHERE status = 'waiting' AND matchmaking_key IS NOT NULL`

// Distribute is [Up], and then shards the schema by game over the workers of a Citus cluster, all or nothing.
// The URL is the coordinator's. Stop the servers first. A schema that is distributed stays so through later migrations.
func Distribute(ctx context.Context, databaseURL string) error {
	if err := withDatabase(ctx, databaseURL, func(db *database) error { return db.requireCluster(ctx) }); err != nil {
		return err
	}
	if err := Up(ctx, databaseURL); err != nil {
		return err
	}
	return withDatabase(ctx, databaseURL, func(db *database) error {
		return retryWhileBusy(ctx, func() error {
			return withRunner(ctx, db, sternhalma, func(r *runner) error { return r.distribute(ctx) })
		})
	})
}

func (db *database) requireCluster(ctx context.Context) error {
	var installed, registered, hasWorker bool
	err := db.QueryRowContext(ctx, `SELECT EXISTS (SELECT FROM pg_extension WHERE extname = 'citus')`).Scan(&installed)
	if installed {
		err = db.QueryRowContext(ctx, `
			SELECT count(*) FILTER (WHERE groupid = 0) > 0, count(*) FILTER (WHERE groupid <> 0 AND isactive) > 0 FROM pg_dist_node`,
		).Scan(&registered, &hasWorker)
	}
	switch {
	case err != nil:
		return err
	case !installed:
		return fmt.Errorf("database %s does not have Citus: run CREATE EXTENSION citus in it, on the coordinator and each worker", db.name)
	case !registered:
		return errors.New("the workers do not know the coordinator: run SELECT citus_set_coordinator_host('HOST', PORT) on it")
	case !hasWorker:
		return errors.New("the cluster has no worker: run SELECT citus_add_node('HOST', PORT) on the coordinator")
	}
	return nil
}

// noteCluster finds out whether the schema is distributed, and if so prepares the transaction to change it.
func (r *runner) noteCluster(ctx context.Context) error {
	var installed bool
	if err := r.tx.QueryRowContext(ctx, `SELECT to_regclass('pg_catalog.pg_dist_partition') IS NOT NULL`).Scan(&installed); !installed {
		return err
	}
	var isWorker bool
	err := r.tx.QueryRowContext(ctx, `
		SELECT EXISTS (SELECT FROM pg_dist_partition WHERE logicalrelid = to_regclass($1)), groupid <> 0 FROM pg_dist_local_group`,
		pgx.Identifier{r.db.schema, "games"}.Sanitize()).Scan(&r.distributed, &isWorker)
	if err != nil {
		return err
	} else if isWorker {
		return errors.New("this is a worker of a Citus cluster: use the coordinator's URL")
	}
	// With several connections to a worker, one statement could not see what another had changed.
	return r.exec(ctx, `SET LOCAL citus.multi_shard_modify_mode = 'sequential'`)
}

func (r *runner) distribute(ctx context.Context) error {
	switch {
	case r.distributed:
		return nil
	case r.version != Latest():
		return fmt.Errorf("the schema is at version %d, and this program knows only %d: use a newer one", r.version, Latest())
	}
	if err := r.requireNoServer(ctx); err != nil {
		return err
	}
	if err := r.adaptToCluster(ctx); err != nil {
		return err
	}
	r.distributed = true
	// A table cannot be distributed while a foreign key ties it to one that is not.
	var dropKeys, addKeys string
	if err := r.tx.QueryRowContext(ctx, `
		SELECT string_agg(format('ALTER TABLE %s DROP CONSTRAINT %I;', conrelid::regclass, conname), ''),
			string_agg(format('ALTER TABLE %s ADD CONSTRAINT %I %s;', conrelid::regclass, conname, pg_get_constraintdef(oid)), '')
		FROM pg_constraint WHERE contype = 'f' AND confrelid IN ('players'::regclass, 'games'::regclass)`).Scan(&dropKeys, &addKeys); err != nil {
		return err
	}
	if err := r.exec(ctx, dropKeys+`SELECT create_reference_table('players'), truncate_local_data_after_distributing_table('players')`); err != nil {
		return fmt.Errorf("copy players to the workers: %w", err)
	}
	if err := r.shardTables(ctx); err != nil {
		return err
	}
	return r.exec(ctx, addKeys)
}

// adaptToCluster runs forCluster, unless the schema was restored from a cluster's dump and so has that already.
// Such a dump also brings the functions that store moves, as local ones. A server distributes only one that it has to create.
func (r *runner) adaptToCluster(ctx context.Context) error {
	var (
		restored      bool
		dropFunctions string
	)
	if err := r.tx.QueryRowContext(ctx, `
		SELECT to_regclass('worker_heartbeats') IS NOT NULL, coalesce(string_agg(format('DROP FUNCTION %s;', oid::regprocedure), ''), '')
		FROM pg_proc WHERE pronamespace = to_regnamespace(quote_ident(current_schema())) AND starts_with(proname, 'store_moves_')`,
	).Scan(&restored, &dropFunctions); err != nil {
		return err
	}
	if restored {
		return r.exec(ctx, dropFunctions)
	}
	return r.exec(ctx, forCluster)
}

// shardTables shards the tables that should be and are not, such as one that a migration has just made.
func (r *runner) shardTables(ctx context.Context) error {
	for _, t := range shardedBy {
		colocated := "games"
		if t.table == colocated {
			colocated = "none"
		}
		if _, err := r.tx.ExecContext(ctx, `
			SELECT create_distributed_table(t, $2, colocate_with => $3), truncate_local_data_after_distributing_table(t)
			FROM to_regclass($1) t JOIN pg_class ON oid = t AND relkind = 'r'
			WHERE NOT EXISTS (SELECT FROM pg_dist_partition WHERE logicalrelid = t AND partmethod = 'h')`,
			t.table, t.column, colocated); err != nil {
			return fmt.Errorf("shard %s: %w", t.table, err)
		}
	}
	return nil
}
