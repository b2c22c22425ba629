package citus

import (
	"cmp"
	"context"
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// shard is a range of hashes, and the worker that holds the games in it.
type shard struct {
	LastHash int32
	Worker   int32
}

// readShards learns where the shards are, which a rebalance changes. Stale knowledge costs only speed.
func (c *Cluster) readShards(ctx context.Context) error {
	shards, err := db.List(ctx, c.db, pgx.RowToStructByPos[shard], `
		SELECT shardmaxvalue::integer, groupid FROM pg_dist_shard JOIN pg_dist_placement USING (shardid)
		WHERE logicalrelid = to_regclass('games') ORDER BY 1`)
	if len(shards) > 0 {
		c.shards.Store(&shards)
	}
	return err
}

// NodeOf returns the number of the worker that holds a game.
func (c *Cluster) NodeOf(game uuid.UUID) int32 {
	shards := *c.shards.Load()
	i, _ := slices.BinarySearchFunc(shards, hashUUID(game), func(s shard, hash int32) int { return cmp.Compare(s.LastHash, hash) })
	return shards[i].Worker
}

// idOnEachWorker returns ids that no game has. A statement about one of them goes to its worker alone.
func (c *Cluster) idOnEachWorker() map[int32]uuid.UUID {
	ids, workers := map[int32]uuid.UUID{}, map[int32]bool{}
	for _, s := range *c.shards.Load() {
		workers[s.Worker] = true
	}
	for n := uint32(0); len(ids) < len(workers) && n < 1<<16; n++ { // bounded, as a shard that isolates one game has one hash
		var id uuid.UUID
		binary.BigEndian.PutUint32(id[12:], n)
		ids[c.NodeOf(id)] = id
	}
	return ids
}

// hashUUID is PostgreSQL's uuid_hash on a little-endian machine, by which Citus shards: Jenkins's lookup3 of 16 bytes.
func hashUUID(id uuid.UUID) int32 {
	const seed = 0x9e3779b9 + 16 + 3923095
	word := func(i int) uint32 { return binary.LittleEndian.Uint32(id[4*i:]) }
	v := [3]uint32{seed + word(0), seed + word(1), seed + word(2)}
	for i, turn := range []int{4, 6, 8, 16, 19, 4} {
		a, b, c := &v[i%3], &v[(i+1)%3], &v[(i+2)%3]
		*a = (*a - *c) ^ bits.RotateLeft32(*c, turn)
		*c += *b
	}
	v[0] += word(3)
	for i, turn := range []int{14, 11, 25, 16, 4, 14, 24} {
		c, b := &v[(i+2)%3], &v[(i+1)%3]
		*c = (*c ^ *b) - bits.RotateLeft32(*b, turn)
	}
	return int32(v[2])
}
