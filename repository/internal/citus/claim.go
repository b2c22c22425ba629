package citus

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// Claim looks for rows without a lock, as Citus cannot lock them in several shards. The update then checks them again.
func (c *Cluster) Claim(ctx context.Context, claim db.Claim, limit int, lease time.Duration, visit func(pgx.CollectableRow) error) error {
	var keys, ids []uuid.UUID
	err := c.look(ctx, claim, limit, func(row pgx.CollectableRow) error {
		var key, id uuid.UUID
		err := row.Scan(&key, &id)
		keys, ids = append(keys, key), append(ids, id)
		return err
	})
	if len(ids) == 0 {
		return err
	}
	return db.Each(ctx, c.db, visit, claim.Update(claim.ShardKey+` = ANY ($2) AND id = ANY ($3) AND `+claim.Due), lease.Seconds(), keys, ids)
}

func (c *Cluster) look(ctx context.Context, claim db.Claim, limit int, visit func(pgx.CollectableRow) error) error {
	query := func(table string, arg func(i int) string) string {
		return fmt.Sprintf(`SELECT %s AS key, id FROM %s WHERE %s ORDER BY %s LIMIT %d`, claim.ShardKey, table, claim.Candidates(arg), claim.Order, limit)
	}
	down := c.workers.down(time.Now())
	if down == nil {
		return db.Each(ctx, c.db, visit, query(claim.Table, func(i int) string { return fmt.Sprint("$", 1+i) }), claim.WithArgs()...)
	}
	// A query over the table would fail or hang. This is far slower, but asks only the shards of the other workers.
	return db.Each(ctx, c.db, visit, `
		WITH asked AS (
			SELECT nodename, nodeport, 'SELECT json_agg(due) FROM (' ||
				string_agg('(' || replace($2, '{table}', shard_name(logicalrelid, shardid)) || ')', ' UNION ALL ') || ') due' AS command
			FROM pg_dist_shard JOIN pg_dist_placement USING (shardid) JOIN pg_dist_node USING (groupid)
			WHERE logicalrelid = $1::text::regclass AND noderole = 'primary' AND groupid <> ALL ($3) GROUP BY nodename, nodeport)
		SELECT key, id
		FROM (SELECT array_agg(nodename) hosts, array_agg(nodeport) ports, array_agg(command) commands FROM asked HAVING count(*) > 0) a,
			master_run_on_worker(hosts, ports, commands, true),
			json_to_recordset(CASE WHEN success THEN nullif(result, '')::json END) due (key uuid, id uuid)
		LIMIT $4`, claim.Table, query("{table}", func(i int) string { return db.Quote(claim.Args[i]) }), down, limit)
}
