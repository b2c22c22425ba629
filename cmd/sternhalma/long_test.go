//go:build long

package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/platform/localpg"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
	"github.com/sternhalma/sternhalma/migrations"
)

func TestAServerStartsAndPlaysWhenConnectingTakesTwoSeconds(t *testing.T) {
	t.Parallel()
	srv := apitest.Spawn(t, "--database-url", pgtest.SlowToConnect(t, pgtest.URL(t), 2*time.Second))
	ada := srv.Player("Ada")
	ada.PlayAny(ada.StartGame(passAndPlay).ID)
	for _, reply := range apitest.Together(32, func(int) apitest.Reply { return ada.Get("/readyz") }) {
		reply.Want(http.StatusOK)
	}
}

func TestABanOnTheBuiltInDatabaseReachesOpenPollsAndCanBeLiftedWhileTheServerIsStopped(t *testing.T) {
	t.Parallel()
	dir := pgtest.DataDir(t)
	srv, admin := apitest.Spawn(t, "--data-dir", dir, "--metrics-addr", "127.0.0.1:0"), operator{t, []string{"--data-dir", dir}}
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	played, watched := ada.StartGame(nil, bo), ada.CreateGame(nil)
	var (
		ofAda, ofBo apitest.Reply
		polls       sync.WaitGroup
	)
	defer polls.Wait()
	poll := func(reply *apitest.Reply, p *apitest.Player, game client.Game) {
		polls.Go(func() {
			var err error
			*reply, err = p.Try(http.MethodGet, fmt.Sprintf("/v1/games/%s/events?after=%d&wait=60", game.ID, game.Version), nil)
			assert.NoError(t, err)
		})
	}
	poll(&ofAda, ada, played)
	poll(&ofBo, bo, watched)
	awaitWaiting(t, srv, 2)

	assert.Regexp(t, `Banned +yes`, admin.do("ban", "bo"))
	polls.Wait()
	ofBo.Problem(http.StatusForbidden, "banned")
	assert.NotEmpty(t, apitest.JSON[client.EventPage](ofAda, http.StatusOK).Events)
	assert.Equal(t, []int{0}, ada.Game(played.ID).Result.Winners)

	srv.Stop()
	assert.Regexp(t, `Banned +no`, admin.do("unban", bo.ID))
	assert.NoFileExists(t, dir+"/postgres/postmaster.pid", "PostgreSQL stops with the command")
	srv.Restart()
	bo.Get("/v1/me").Want(http.StatusOK)
}

func TestImportAddsPublicGamesBesideAServerOnTheBuiltInDatabase(t *testing.T) {
	t.Parallel()
	dir := pgtest.DataDir(t)
	anyone := apitest.Spawn(t, "--data-dir", dir).Anonymous()
	assert.Equal(t, summary(2, 0, 0), sternhalma(t, "import", "--data-dir", dir, "--public", fileOf(t, numberedRecords(2))).output(t))

	games := listed(anyone)
	require.Len(t, games, 2)
	assert.True(t, games[0].Imported)
	assert.Equal(t, "finished", games[0].Status)
	assert.NotContains(t, string(anyone.Get("/v1/players/"+games[0].CreatorID+"/stats").Want(http.StatusOK).Body), `"two"`)
	assert.NotContains(t, string(anyone.Get("/v1/player-search?name=arch").Want(http.StatusOK).Body), games[0].CreatorID)
	assert.Contains(t, sternhalma(t, "verify", "--data-dir", dir).output(t), "Games checked: 2.")
}

func TestADataDirectoryIsSharedWithVerifyAndMigrateButNotWithASecondServer(t *testing.T) {
	t.Parallel()
	dir := pgtest.DataDir(t)
	srv := apitest.Spawn(t, "--data-dir", dir)
	ada := srv.Player("Ada")
	game := ada.StartGame(passAndPlay)
	const sound = "Games checked: 1. Differing from their history: 0.\n"

	second := sternhalma(t, "serve", "--addr", "127.0.0.1:0", "--data-dir", dir)
	assert.Contains(t, second.complaint(t), "another sternhalma server is using the data directory "+dir)
	assert.Equal(t, sound, sternhalma(t, "verify", "--data-dir", dir).output(t))
	assert.Contains(t, sternhalma(t, "migrate", "--data-dir", dir).output(t), "The schema is at version")
	ada.PlayAny(game.ID)

	srv.Stop()
	assert.NoFileExists(t, dir+"/postgres/postmaster.pid", "PostgreSQL stops with the server")
	assert.Equal(t, sound, sternhalma(t, "verify", "--data-dir", dir).output(t))
}

func TestAWrongDatabaseURLIsReportedWithoutItsPassword(t *testing.T) {
	t.Parallel()
	nowhere := pgtest.DataDir(t) // it holds no socket
	good := pgtest.URL(t)
	for _, url := range []string{
		"postgres://ada:hunter2@/games?host=" + nowhere,
		"postgres://ada:hunter2@/games?sslmode=perhaps&host=" + nowhere,
		"postgres://ada:hunter2%zz@/games?host=" + nowhere,
		"postgres://ada@/games?password=hunter2&port=none&host=" + nowhere,
		"mysql://ada:hunter2@/games",
		"user=ada password=hunter2 host=" + nowhere,
		"user=ada password = hunter2 port=none host=" + nowhere,
	} {
		for _, urls := range [][2]string{{url, good}, {good, url}} {
			result := sternhalma(t, "serve", "--addr", "127.0.0.1:0", "--database-url", urls[0], "--direct-database-url", urls[1])
			assert.Contains(t, result.complaint(t), "database")
			assert.NotContains(t, result.stderr, "hunter2")
		}
		for _, command := range [][]string{{"serve", "--addr", "127.0.0.1:0"}, {"migrate"}, {"verify"}} {
			result := sternhalma(t, append(command, "--database-url", url)...)
			assert.Contains(t, result.complaint(t), "database")
			assert.NotContains(t, result.stderr, "hunter2")
		}
	}
}

// awaitWaiting returns once a server's metrics count so many open polls.
func awaitWaiting(t *testing.T, srv *apitest.Server, polls int) {
	t.Helper()
	logged := regexp.MustCompile(`serving metrics and pprof","addr":"(.+?)"`).FindStringSubmatch(srv.Logs())
	require.NotNil(t, logged)
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		reply, err := http.Get("http://" + logged[1] + "/metrics")
		require.NoError(c, err)
		defer reply.Body.Close()
		metrics, err := io.ReadAll(reply.Body)
		require.NoError(c, err)
		assert.Contains(c, string(metrics), fmt.Sprintf("sternhalma_waiting_requests %d\n", polls))
	}, apitest.Timeout, 10*time.Millisecond)
}

func TestTheDocumentedRestoreWorksWithANewerPgRestoreAndIsAllOrNothing(t *testing.T) {
	t.Parallel()
	source := apitest.Start(t)
	playFirstGame(t, source)
	target, err := localpg.Start(t.Context(), localpg.Config{Dir: pgtest.DataDir(t), Volatile: true})
	require.NoError(t, err)
	defer func() { assert.NoError(t, target.Stop()) }()
	conn, err := pgx.Connect(t.Context(), target.URL())
	require.NoError(t, err)
	defer conn.Close(t.Context())
	var programs, schema string
	require.NoError(t, conn.QueryRow(t.Context(), "SELECT setting FROM pg_config WHERE name = 'BINDIR'").Scan(&programs))
	require.NoError(t, source.DB.Pool.QueryRow(t.Context(), "SELECT current_schema()").Scan(&schema))
	_, err = conn.Exec(t.Context(), "ALTER DATABASE postgres SET search_path = "+schema)
	require.NoError(t, err)

	// Only the test's schema is dumped, and pg_restore begins as that of version 17 does.
	const preamble = `set -eo pipefail
		pg_dump() { command pg_dump --schema "$SCHEMA" "$@"; }
		pg_restore() { echo 'SET transaction_timeout = 0;'; command pg_restore "$@"; }
		`
	onlyForPgx := regexp.MustCompile(`(search_path|pool_\w+)=\w+&?`)
	dir, blocks := t.TempDir(), codeBlocks(t, "docs/backups.md", "A PostgreSQL of yours", "sh")
	run := func(script string) outcome {
		cmd := exec.Command("bash", "-c", preamble+script)
		cmd.Dir, cmd.Env = dir, apitest.Command(t).Env
		cmd.Env = append(cmd.Env, "SCHEMA="+schema, "NEW_URL="+target.URL(),
			"URL="+strings.TrimRight(onlyForPgx.ReplaceAllString(source.DB.URL, ""), "?&"),
			"PATH="+filepath.Dir(apitest.Command(t).Path)+":"+programs+":"+os.Getenv("PATH"))
		return finish(t, cmd)
	}

	run(blocks[0] + "mv sternhalma.dump whole; head -c $(($(wc -c < whole) - 20)) whole > sternhalma.dump").output(t)
	require.NotZero(t, run(blocks[1]).code)
	assert.Contains(t, run("mv whole sternhalma.dump\n"+blocks[1]).output(t), "Games checked: 1. Differing from their history: 0.\n")
}

func TestMigrateGoesUpAndDownAndSaysWhereItStopped(t *testing.T) {
	t.Parallel()
	db, latest := apitest.NewDatabase(t), int(migrations.Latest())
	migrate := func(flags ...string) outcome {
		return sternhalma(t, append([]string{"migrate", "--database-url", db.URL}, flags...)...)
	}

	for _, step := range []struct {
		flags           []string
		version, tables int
	}{
		{nil, latest, 2},
		{nil, latest, 2},
		{[]string{"--to", "1", "--drop-data"}, 1, 1},
		{[]string{"--to", "0", "--drop-data"}, 0, 0},
		{nil, latest, 2},
	} {
		assert.Equal(t, fmt.Sprintf("The schema is at version %d.\n", step.version), migrate(step.flags...).output(t))
		assert.Equal(t, step.tables, db.Count(`pg_tables WHERE schemaname = current_schema() AND tablename IN ('players', 'games')`))
	}
	assert.Contains(t, migrate("--to", "1").complaint(t), "--drop-data")
	assert.Contains(t, migrate("--to", "9999").complaint(t), "9999")
}
