// Package citus is all that the repository does differently on a Citus cluster, where a game's rows are on one worker of several.
package citus

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// Cluster is a database whose schema is sharded by game. The repository's backend interface documents its methods.
type Cluster struct {
	db           *db.DB
	shards       atomic.Pointer[[]shard]
	workers      workers
	moveFunction function
}

// Open returns nil for a database that is not sharded. Otherwise it creates the function that stores moves, if that is missing.
func Open(ctx context.Context, d *db.DB, moves MoveSQL) (*Cluster, error) {
	installed, err := db.One(ctx, d, pgx.RowTo[bool], `SELECT to_regclass('pg_catalog.pg_dist_shard') IS NOT NULL`)
	if !installed {
		return nil, err
	}
	c := &Cluster{db: d, moveFunction: moves.function()}
	if err := c.readShards(ctx); err != nil {
		return nil, err
	} else if c.shards.Load() != nil {
		return c, c.installMoveFunction(ctx)
	}
	// A cluster's schema lacks some constraints, which only the code for a cluster makes up for.
	restored, err := db.One(ctx, d, pgx.RowTo[bool], `SELECT to_regclass('worker_heartbeats') IS NOT NULL`)
	if restored {
		err = errors.New("the database was restored from a Citus cluster's dump, and is not sharded yet: run sternhalma migrate --distribute")
	}
	return nil, err
}

// AnyNode asks the coordinator and every worker that answers.
func (c *Cluster) AnyNode(ctx context.Context, question string) (bool, error) {
	return db.One(ctx, c.db, pgx.RowTo[bool], `SELECT bool_or(result = 't') FROM run_command_on_all_nodes($1)`, question)
}

// DeleteJobs names the owners, so that only their shards are asked.
func (c *Cluster) DeleteJobs(ctx context.Context, ids, owners []uuid.UUID) error {
	return db.Exec(ctx, c.db, `DELETE FROM jobs WHERE id = ANY ($1) AND owner_id = ANY ($2)`, ids, owners)
}

// AllowsLateralLimit is false, as Citus plans one only where it is joined by game.
func (*Cluster) AllowsLateralLimit() bool { return false }
