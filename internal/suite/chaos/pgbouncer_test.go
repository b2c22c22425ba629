//go:build unix && long && pgbouncer

package chaos

import (
	"bufio"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/platform/localpg"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

// A few sessions, used in rotation, so that whatever a client leaves in one is soon met by another.
const bouncerConfig = `
[databases]
%[1]s = host=%[2]s port=%[3]d user=%[4]s
[pgbouncer]
unix_socket_dir = %[5]s
listen_port = 6432
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
logfile = %[5]s/log
`

// behindPgBouncer starts a pooler in transaction mode, on a Unix socket, and returns its URL.
func (pg *postgres) behindPgBouncer() string {
	t, db, dir := pg.t, pg.address(), pgtest.DataDir(pg.t)
	config := filepath.Join(dir, "pgbouncer.ini")
	require.NoError(t, os.WriteFile(config, fmt.Appendf(nil, bouncerConfig, db.Database, db.Host, db.Port, db.User, dir), 0o600))

	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		program = "/usr/sbin/pgbouncer" // Debian's, which is not on an ordinary user's PATH
	}
	cmd := exec.Command(program, config)
	cmd.Dir = dir
	if os.Geteuid() == 0 {
		// PgBouncer will not run as root, and only PostgreSQL's own user can reach the database's socket.
		info, err := os.Stat(db.Host)
		require.NoError(t, err)
		owner := info.Sys().(*syscall.Stat_t)
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: owner.Uid, Gid: owner.Gid}}
		for _, path := range []string{dir, config} {
			require.NoError(t, os.Chown(path, int(owner.Uid), int(owner.Gid)))
		}
	}
	require.NoError(t, cmd.Start(), "these tests need PgBouncer: apt install pgbouncer")
	t.Cleanup(func() {
		_, _ = cmd.Process.Kill(), cmd.Wait()
		if log, _ := os.ReadFile(filepath.Join(dir, "log")); t.Failed() {
			t.Logf("PgBouncer's log:\n%s", log)
		}
	})

	url := fmt.Sprintf("postgres://%s@/%s?host=%s&port=6432", db.User, db.Database, dir)
	await(t, "PgBouncer accepts connections", func() bool {
		conn, err := pgx.Connect(t.Context(), url)
		return err == nil && conn.Close(t.Context()) == nil
	})
	return url
}

func TestReplicasWorkBehindPgBouncerWithADirectURL(t *testing.T) {
	t.Parallel()
	pg := newPostgres(t, localpg.Config{Volatile: true})
	testPooled(t, pg, "--direct-database-url", pg.URL()+"&application_name=direct")
	await(t, "each replica has one direct connection, to listen on", func() bool {
		return pg.count("pg_stat_activity WHERE application_name = 'direct'") == 2
	})
}

func TestReplicasMigrateAndWorkThroughPgBouncerAlone(t *testing.T) {
	t.Parallel()
	testPooled(t, newPostgres(t, localpg.Config{Volatile: true}))
}

func TestAServerIsNotReadyWhilePgBouncerLeadsToAReadOnlyDatabase(t *testing.T) {
	t.Parallel()
	pg := newPostgres(t, localpg.Config{Volatile: true})
	testReadOnly(t, pg, pg.behindPgBouncer())
}

// testPooled starts two replicas together on an empty database, and uses them.
func testPooled(t *testing.T, pg *postgres, flags ...string) {
	t.Helper()
	url := pg.behindPgBouncer()
	servers := apitest.Together(2, func(int) *apitest.Server {
		return apitest.Spawn(t, append([]string{"--database-url", url}, flags...)...)
	})
	require.False(t, t.Failed())
	a, b := servers[0], servers[1]
	requireVersion(t, url, latestVersion(t))
	assert.Zero(t, pg.count("pg_locks WHERE locktype = 'advisory'"), "a lock was left in a pooled session")

	useAccounts(t, a, b)
	useGames(t, a, b)
	followAcross(t, a, b)
	apitest.Together(12, func(int) bool {
		requireOneGame(t, a, b)
		return true
	})

	report, err := run(t, "verify", "--database-url", url)
	assert.NoError(t, err, report)
	assert.NoError(t, checkStatuses(history{logs: a.Logs() + b.Logs()}))
	assert.NotContains(t, a.Logs()+b.Logs(), `"level":"ERROR"`, "background work failed")
}

func useAccounts(t *testing.T, a, b *apitest.Server) {
	t.Helper()
	const credentials = `{"username": "carol", "password": "a long enough password"}`
	guest := a.Player("Carol")
	guest.Do(http.MethodPatch, "/v1/me", credentials).Want(http.StatusOK)
	carol := b.As(apitest.JSON[client.Session](b.Anonymous().Post("/v1/tokens", credentials), http.StatusCreated))
	assert.Equal(t, guest.ID, carol.ID)
	for _, path := range []string{"/v1/me", "/v1/tokens", "/v1/players/" + carol.ID, "/v1/players?username=carol", "/readyz"} {
		carol.Get(path).Want(http.StatusOK)
	}
	guest.Do(http.MethodDelete, "/v1/tokens/current", nil).Want(http.StatusNoContent)
	carol.CreateGame(`{}`)
	carol.Do(http.MethodDelete, "/v1/me", nil).Want(http.StatusNoContent)
}

func useGames(t *testing.T, a, b *apitest.Server) {
	t.Helper()
	ada, bo := a.Player("Ada"), b.Player("Bo")
	create := func(p *apitest.Player) string {
		return apitest.JSON[client.Game](p.Post("/v1/games", `{}`, "Idempotency-Key", "once"), http.StatusCreated).ID
	}
	id := create(ada)
	assert.Equal(t, id, create(ada.On(b)))
	ada.Leave(id)

	const wanted = `{"rated": true, "clock": {"turn_seconds": 3600}}`
	ada.Post("/v1/matchmaking", wanted)
	bo.Post("/v1/matchmaking", wanted)
	active := apitest.JSON[client.GameList](ada.Get("/v1/games?status=active&player="+ada.ID), http.StatusOK).Items
	require.Len(t, active, 1)
	game, path := active[0], "/v1/games/"+active[0].ID
	for ply := range 4 {
		map[string]*apitest.Player{ada.ID: ada, bo.ID: bo}[game.Seats[(*game.Turn+ply)%2].Player.ID].PlayAny(game.ID)
	}
	assert.Equal(t, "finished", bo.Resign(game.ID).Status)
	assert.Less(t, ada.Post(path+"/rematch", nil).Status, http.StatusMultipleChoices)
	for _, path := range []string{
		path + "/moves", path + "/events", path + "/replay", path + "/positions/1", path + "/board.svg", "/v1/me/inbox",
		"/v1/games?rated=true&min_ply=1&winner=" + ada.ID, "/v1/exports/games", "/v1/players/" + ada.ID + "/stats", "/v1/leaderboard",
	} {
		bo.Get(path).Want(http.StatusOK)
	}
	bo.Post("/v1/imports", string(ada.Get(path+"/record").Want(http.StatusOK).Body), "Content-Type", "text/plain").Want(http.StatusCreated)

	withBot := ada.CreateGame(`{"first_seat": 1, "seats": [{"kind": "me"}, {"kind": "bot", "level": 1}]}`)
	await(t, "the bot has moved", func() bool { return ada.Game(withBot.ID).Ply == 1 })
}

// followAcross has one replica's stream hear of moves that the other takes.
func followAcross(t *testing.T, a, b *apitest.Server) {
	t.Helper()
	ada, bo := a.Player("Ada"), a.Player("Bo")
	game := ada.StartGame(`{"first_seat": 0}`, bo)
	stream, err := b.Anonymous().Open(t.Context(), http.MethodGet, "/v1/games/"+game.ID+"/stream", nil)
	require.NoError(t, err)
	defer stream.Body.Close()
	lines := bufio.NewReader(stream.Body)
	for _, p := range []*apitest.Player{ada, bo} {
		want := fmt.Sprint("id: ", p.PlayAny(game.ID).Game.Version)
		for line := ""; strings.TrimSpace(line) != want; {
			line, err = lines.ReadString('\n')
			require.NoError(t, err)
		}
	}
}
