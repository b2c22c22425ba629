package db

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// Claim says how to lease the rows of a table that are due. Its texts are SQL, without parameters unless they say so.
type Claim struct {
	Table string
	// ShardKey is the column that the table is sharded by. With id, it identifies a row.
	ShardKey   string
	Due, Order string
	// Set must make a row no longer due. It may use $1, the lease in seconds.
	Set       string
	Returning string
	// Among, if set, narrows the due rows to choose from. Each ? in it stands for the next of Args, and needs a cast.
	Among string
	Args  []string
}

// candidates returns the condition on the rows to choose from, with each of Args written as arg says.
func (c Claim) candidates(arg func(i int) string) string {
	among := cmp.Or(c.Among, "true")
	for i := range c.Args {
		among = strings.Replace(among, "?", arg(i), 1)
	}
	return c.Due + ` AND ` + among
}

func (c Claim) withArgs(first ...any) []any {
	for _, arg := range c.Args {
		first = append(first, arg)
	}
	return first
}

// Take leases up to limit rows, and scans them. No two callers get the same row.
func Take[T any](ctx context.Context, d *DB, scan pgx.RowToFunc[T], c Claim, limit int, leaseSeconds float64) ([]T, error) {
	update := `UPDATE ` + c.Table + ` SET ` + c.Set + ` WHERE `
	if !d.Sharded() {
		candidates := c.candidates(func(i int) string { return fmt.Sprint("$", 3+i) })
		return List(ctx, d, scan, update+`id = ANY (ARRAY(
			SELECT id FROM `+c.Table+` WHERE `+candidates+` ORDER BY `+c.Order+` LIMIT $2 FOR NO KEY UPDATE SKIP LOCKED))
			RETURNING `+c.Returning, c.withArgs(leaseSeconds, limit)...)
	}
	// Citus cannot lock rows in several shards. So this looks without a lock, and the update checks again.
	keys, ids, err := c.look(ctx, d, limit)
	if len(ids) == 0 {
		return nil, err
	}
	return List(ctx, d, scan, update+c.ShardKey+` = ANY ($2) AND id = ANY ($3) AND `+c.Due+` RETURNING `+c.Returning, leaseSeconds, keys, ids)
}

func (c Claim) look(ctx context.Context, d *DB, limit int) (keys, ids []uuid.UUID, err error) {
	collect := func(row pgx.CollectableRow) error {
		var key, id uuid.UUID
		err := row.Scan(&key, &id)
		keys, ids = append(keys, key), append(ids, id)
		return err
	}
	query := func(arg func(i int) string) string {
		return fmt.Sprintf(`SELECT %s AS key, id FROM {table} WHERE %s ORDER BY %s LIMIT %d`, c.ShardKey, c.candidates(arg), c.Order, limit)
	}
	away := d.awayWorkers()
	if away == nil {
		due := query(func(i int) string { return fmt.Sprint("$", 1+i) })
		err = Each(ctx, d, collect, strings.Replace(due, "{table}", c.Table, 1), c.withArgs()...)
		return keys, ids, err
	}
	// A query over the table would fail or hang. This is far slower, but asks only the shards of the other workers.
	err = Each(ctx, d, collect, `
		WITH asked AS (
			SELECT nodename, nodeport, 'SELECT json_agg(due) FROM (' ||
				string_agg('(' || replace($2, '{table}', shard_name(logicalrelid, shardid)) || ')', ' UNION ALL ') || ') due' AS command
			FROM pg_dist_shard JOIN pg_dist_placement USING (shardid) JOIN pg_dist_node USING (groupid)
			WHERE logicalrelid = $1::text::regclass AND noderole = 'primary' AND groupid <> ALL ($3) GROUP BY nodename, nodeport)
		SELECT key, id
		FROM (SELECT array_agg(nodename) hosts, array_agg(nodeport) ports, array_agg(command) commands FROM asked HAVING count(*) > 0) a,
			master_run_on_worker(hosts, ports, commands, true),
			json_to_recordset(CASE WHEN success THEN nullif(result, '')::json END) due (key uuid, id uuid)
		LIMIT $4`, c.Table, query(func(i int) string { return Quote(c.Args[i]) }), away, limit)
	return keys, ids, err
}

// QueueLock has a transaction take turns with all others that name the same thing, until it ends.
// On a cluster it involves no worker.
func QueueLock(b *pgx.Batch, name string) {
	b.Queue(`SELECT pg_advisory_xact_lock(hashtextextended(current_schema() || $1, 0))`, name)
}

// Quote returns a text as an SQL literal, for the names of the program's own that a [Claim] holds.
func Quote(text string) string {
	return `E'` + strings.NewReplacer(`'`, `''`, `\`, `\\`).Replace(text) + `'`
}
