//go:build unix && long

package chaos

import (
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/platform/localpg"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

// documented returns the group of a pattern's first match in a page of the docs.
func documented(t *testing.T, page, pattern string) string {
	t.Helper()
	text, err := os.ReadFile("../../../docs/" + page)
	require.NoError(t, err)
	found := regexp.MustCompile(pattern).FindSubmatch(text)
	require.NotNil(t, found, "%s has no %s", page, pattern)
	return string(found[1])
}

func TestTheDocumentedFailoverKeepsAMoveThatOnlyOneOfTwoStandbysHas(t *testing.T) {
	t.Parallel()
	quorum := documented(t, "clusters.md", `synchronous_standby_names = '(.*?)'`)
	received := documented(t, "clusters.md", `-c "(SELECT [^"]*pg_last_wal_receive_lsn[^"]*)"`)
	first := newPair(t, localpg.Config{Volatile: true}, asynchronous)
	db1, db2 := first.primary(), first.standby()
	first.cutReplication() // a pair expects to have the primary to itself
	db3 := &postgres{t: t, cfg: localpg.Config{Volatile: true, Dir: pgtest.DataDir(t)}}
	t.Cleanup(db3.cleanUp)
	(&pair{t: t, nodes: [2]*postgres{db1, db3}}).rebuildStandby()
	follow := func(standby *postgres, name string, primary *postgres) {
		standby.set("synchronous_standby_names", quorum)
		standby.set("primary_conninfo", primary.URL()+"&application_name="+name)
		await(t, name+" counts", func() bool {
			return primary.count(`pg_stat_replication WHERE sync_state = 'quorum' AND application_name = '`+name+`'`) == 1
		})
	}
	db1.set("synchronous_standby_names", quorum)
	follow(db2, "db2", db1)
	follow(db3, "db3", db1)
	route, url := db1.behindProxy()
	srv := apitest.Spawn(t, "--database-url", url)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	game := ada.StartGame(`{"first_seat": 0}`, bo).ID
	written := query(db1, pgx.RowTo[string], `SELECT pg_current_wal_flush_lsn()::text`)[0]
	await(t, "db2 has the tables, though no commit had to wait for it", func() bool {
		return query(db2, pgx.RowTo[bool], `SELECT pg_last_wal_replay_lsn() >= '`+written+`'`)[0]
	})

	db2.set("primary_conninfo", "")
	await(t, "db2 has hung up", func() bool { return db1.count(`pg_stat_replication`) == 1 })
	ada.PlayAny(game)
	first.crashPrimary()

	require.Zero(t, db2.count("moves"), "promoting db2 would lose the move")
	require.Greater(t, query(db3, pgx.RowTo[float64], received)[0], query(db2, pgx.RowTo[float64], received)[0])
	require.True(t, query(db3, pgx.RowTo[bool], `SELECT pg_promote()`)[0])
	follow(db2, "db2", db3)
	route.pointAt(db3.socket())
	awaitWrites(t, time.Now(), srv)
	assert.Equal(t, 2, bo.PlayAny(game).Game.Ply)
	await(t, "db2 has both moves", func() bool { return db2.count("moves") == 2 })
}

// commitsAsynchronously reads the gauge of a server that was spawned with --metrics-addr.
func commitsAsynchronously(t *testing.T, srv *apitest.Server) bool {
	t.Helper()
	var addr []string
	await(t, "the metrics' address is logged", func() bool {
		addr = regexp.MustCompile(`pprof","addr":"(.*?)"`).FindStringSubmatch(srv.Logs())
		return addr != nil
	})
	reply, err := http.Get("http://" + addr[1] + "/metrics")
	require.NoError(t, err)
	defer reply.Body.Close()
	text, err := io.ReadAll(reply.Body)
	require.NoError(t, err)
	require.Regexp(t, `\nsternhalma_database_asynchronous_commits [01]\n`, string(text))
	return strings.Contains(string(text), "\nsternhalma_database_asynchronous_commits 1\n")
}

func TestAServerSaysSoWhileCommitsWaitForNoneOfItsStandbys(t *testing.T) {
	t.Parallel()
	db := newPair(t, localpg.Config{Volatile: true}, asynchronous)
	pg := db.primary()
	query(pg, pgx.RowToMap, `CREATE ROLE ordinary LOGIN`)
	query(pg, pgx.RowToMap, `GRANT CREATE ON SCHEMA public TO ordinary`)
	srv := apitest.Spawn(t, "--database-url", pg.URL()+"&user=ordinary", "--metrics-addr", "127.0.0.1:0")
	expect := func(what string, want bool) {
		t.Helper()
		await(t, what, func() bool { return commitsAsynchronously(t, srv) == want })
	}
	expect("an asynchronous standby is noticed", true)
	await(t, "it is logged", func() bool { return strings.Contains(srv.Logs(), "a failover can lose acknowledged moves") })

	pg.set("synchronous_standby_names", "*")
	expect("commits wait", false)
	pg.set("synchronous_commit", "local")
	expect("commits that skip the wait are noticed", true)
	db.cutReplication()
	expect("a database without standbys is no cause for alarm", false)
	query(pg, pgx.RowToMap, `SELECT pg_create_physical_replication_slot('away')::text`)
	expect("a standby that is away is known by its slot", true)
}
