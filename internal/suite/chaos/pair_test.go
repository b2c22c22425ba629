//go:build unix && long

package chaos

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/platform/localpg"
	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

// pair is a primary and its streaming standby. Its methods do what an operator or Patroni would.
type pair struct {
	t           *testing.T
	nodes       [2]*postgres
	leader      int // the index of the primary
	synchronous bool
}

const (
	synchronous  = true
	asynchronous = false
)

func newPair(t *testing.T, cfg localpg.Config, synchronous bool) *pair {
	t.Helper()
	p := &pair{t: t, synchronous: synchronous}
	p.nodes[0] = newPostgres(t, cfg)
	p.primary().set("wal_keep_size", "256MB")
	cfg.Dir = pgtest.DataDir(t)
	p.nodes[1] = &postgres{t: t, cfg: cfg}
	t.Cleanup(p.nodes[1].cleanUp)
	p.rebuildStandby()
	return p
}

func (p *pair) primary() *postgres { return p.nodes[p.leader] }
func (p *pair) standby() *postgres { return p.nodes[1-p.leader] }

// behindProxies returns a new proxy for each node, and a URL that lists them both, starting with nodes[first].
func (p *pair) behindProxies(first int) (proxies [2]*proxy, url string) {
	proxies[first], url = p.nodes[first].behindProxy()
	proxies[1-first], _ = p.nodes[1-first].behindProxy()
	return proxies, strings.Replace(url, proxies[first].addr(), proxies[first].addr()+","+proxies[1-first].addr(), 1)
}

// crashPrimary kills the primary, which stays down.
func (p *pair) crashPrimary() {
	pg := p.primary()
	pg.write("standby.signal", "") // should localpg restart it before it is told to stop
	pg.kill()
	_ = pg.Stop() // it may report the signal
	pg.Server = nil
	pg.awaitExit()
}

// demote shuts the primary down, which sends the standby all its log, and starts it again as a standby.
func (p *pair) demote() {
	require.NoError(p.t, p.primary().Stop())
	p.primary().follow(p.standby())
}

// promote makes the standby the primary, and returns when it was told to. It commits alone until it has a standby.
func (p *pair) promote() time.Time {
	p.leader = 1 - p.leader
	ordered := time.Now()
	require.True(p.t, query(p.primary(), pgx.RowTo[bool], `SELECT pg_promote()`)[0])
	return ordered
}

// rebuildStandby replaces the standby, which is down, with a copy of the primary. One that crashed may have diverged.
func (p *pair) rebuildStandby() {
	t, from, to := p.t, p.primary(), p.standby()
	conn, err := pgx.Connect(t.Context(), from.URL())
	require.NoError(t, err)
	defer conn.Close(context.Background())
	_, err = conn.Exec(t.Context(), `SELECT pg_backup_start('standby', fast => true)`)
	require.NoError(t, err)
	require.NoError(t, os.RemoveAll(to.path()))
	require.NoError(t, copyCluster(from.path(), to.path()))
	var label string
	require.NoError(t, conn.QueryRow(t.Context(), `SELECT labelfile FROM pg_backup_stop(false)`).Scan(&label))
	to.write("backup_label", label)
	to.follow(from)
	p.awaitStandby()
}

// awaitStandby returns once the standby streams, has every commit so far, and, if it is to, confirms each new one.
func (p *pair) awaitStandby() {
	pg, state := p.primary(), "async"
	await(p.t, "the standby streams", func() bool { return pg.count(`pg_stat_replication WHERE state = 'streaming'`) == 1 })
	if p.synchronous {
		pg.set("synchronous_standby_names", "*")
		state = "sync"
	}
	await(p.t, "the standby is "+state, func() bool { return pg.count(`pg_stat_replication WHERE sync_state = '`+state+`'`) == 1 })
	written := query(pg, pgx.RowTo[string], `SELECT pg_current_wal_flush_lsn()::text`)[0]
	await(p.t, "the standby has caught up", func() bool { return pg.count(`pg_stat_replication WHERE flush_lsn >= '`+written+`'`) == 1 })
}

// cutReplication leaves the standby running, but with no more of the primary's log.
func (p *pair) cutReplication() {
	p.standby().set("primary_conninfo", "")
	await(p.t, "the standby has hung up", func() bool { return p.primary().count(`pg_stat_replication`) == 0 })
}

// follow starts a stopped node as a standby of another.
func (pg *postgres) follow(primary *postgres) {
	from := primary.address()
	pg.write("postgresql.auto.conf", fmt.Sprintf(`
		primary_conninfo = 'host=%s port=%d user=%s'
		wal_keep_size = '256MB'
		wal_retrieve_retry_interval = '100ms'
	`, from.Host, from.Port, from.User))
	pg.write("standby.signal", "")
	pg.start()
}

// copyCluster copies a running cluster without its log, which the copy will stream.
func copyCluster(from, to string) error {
	return filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		name := strings.TrimPrefix(path, from)
		switch {
		case err != nil:
		case entry.IsDir():
			err = errors.Join(os.Mkdir(to+name, 0o700), giveToOwnerOf(from, to+name))
		case !strings.HasPrefix(name, "/pg_wal/") && !slices.Contains([]string{"/postmaster.pid", "/backup_label.old"}, name):
			var content []byte
			if content, err = os.ReadFile(path); err == nil {
				err = errors.Join(os.WriteFile(to+name, content, 0o600), giveToOwnerOf(from, to+name))
			}
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil // it was removed meanwhile, as the log will show
		}
		return err
	})
}

// giveToOwnerOf matters under root, when PostgreSQL runs as another user.
func giveToOwnerOf(cluster, path string) error {
	info, err := os.Stat(cluster)
	if err != nil {
		return err
	}
	return os.Chown(path, int(info.Sys().(*syscall.Stat_t).Uid), -1)
}
