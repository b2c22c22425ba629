//go:build unix

package localpg

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDataSurvivesARestartAtTheSameURL(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(tempDir(t), "not", "there", "yet")
	first, err := Start(t.Context(), Config{Dir: dir})
	require.NoError(t, err)
	query(t, first.URL(), saveMarble)
	assert.Equal(t, "on", query(t, first.URL(), "SHOW fsync"))
	assert.Empty(t, query(t, first.URL(), "SHOW listen_addresses"))
	require.NoError(t, first.Stop())
	_, err = Attach(dir)
	requireOneLine(t, err, "no PostgreSQL is accepting connections")

	mustStart(t, dir)
	assert.Equal(t, "grün", query(t, first.URL(), loadMarble))
}

func TestOnMacOSADurableCommitGoesThroughTheDrivesCache(t *testing.T) {
	t.Parallel()
	assert.Equal(t, []string{"--wal_sync_method=fsync_writethrough"}, durability("darwin", false))
	assert.Empty(t, durability("linux", false), "where PostgreSQL refuses that method")
	assert.Contains(t, durability("darwin", true), "--fsync=off")
}

func TestASecondServerIsRefusedButCanAttach(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	query(t, mustStart(t, dir).URL(), saveMarble)

	_, err := Start(t.Context(), Config{Dir: dir})
	require.ErrorIs(t, err, ErrInUse)
	requireOneLine(t, err, dir)

	url, err := Attach(dir)
	require.NoError(t, err)
	assert.Equal(t, "grün", query(t, url, loadMarble))
}

func TestAnAwkwardRelativePathWorksWithPostgreSQLsOwnTools(t *testing.T) {
	t.Chdir(tempDir(t))
	dir := filepath.Join("my games, 100% & more", strings.Repeat("long", 40))
	s := mustStart(t, dir)
	query(t, s.URL(), saveMarble)

	url, err := Attach(dir)
	require.NoError(t, err)
	for _, args := range [][]string{{"psql", "--no-psqlrc", "--command", loadMarble, url}, {"pg_dump", url}} {
		out, err := exec.Command(filepath.Join(s.binaries.dir, args[0]), args[1:]...).CombinedOutput()
		require.NoError(t, err, string(out))
		assert.Contains(t, string(out), "grün")
	}

	info, err := os.Stat(s.dir.socketDir())
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o700), info.Mode().Perm())
	require.NoError(t, s.Stop())
	assert.NoDirExists(t, s.dir.socketDir())
}

func TestPostgreSQLIsRestartedWhenItDies(t *testing.T) {
	t.Parallel()
	s := mustStart(t, tempDir(t))
	query(t, s.URL(), saveMarble)
	killed := s.dir.postmaster().pid
	require.Positive(t, killed)

	require.NoError(t, syscall.Kill(killed, syscall.SIGKILL))

	require.Eventually(t, func() bool {
		pm := s.dir.postmaster()
		return pm.ready && pm.pid != killed
	}, testTimeout, pollInterval)
	assert.Equal(t, "grün", query(t, s.URL(), loadMarble))
}

func TestCtrlCLeavesPostgreSQLUpUntilTheServerHasDrained(t *testing.T) {
	t.Parallel()
	server := startChild(t, tempDir(t))
	url := server.line(t)
	assert.Equal(t, "UTF8", query(t, url, "SHOW server_encoding"), "whatever the server's locale")
	started := query(t, url, "SELECT pg_postmaster_start_time()")

	require.NoError(t, syscall.Kill(-server.Process.Pid, syscall.SIGINT))
	require.Equal(t, "draining", server.line(t))
	assert.Equal(t, started, query(t, url, "SELECT pg_postmaster_start_time()"))

	require.NoError(t, server.input.Close())
	require.NoError(t, server.Wait())
	_, err := tryQuery(url, "SELECT 1")
	require.Error(t, err)
}

func TestAKilledServerLosesNothing(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	server := startChild(t, dir)
	query(t, server.line(t), saveMarble)

	require.NoError(t, server.Process.Kill())
	require.Error(t, server.Wait())

	if runtime.GOOS == "linux" {
		require.Eventually(t, func() bool { return dataDir(dir).postmaster().pid == 0 },
			testTimeout, pollInterval, "PostgreSQL outlived its server")
	}
	assert.Equal(t, "grün", query(t, mustStart(t, dir).URL(), loadMarble))
}

func TestAPostgreSQLLeftBehindIsTakenOver(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	gone := mustStart(t, dir)
	require.NoError(t, gone.Stop())
	orphan, err := gone.launch(t.Context()) // without server.lock, as if its server had died
	require.NoError(t, err)
	query(t, gone.URL(), saveMarble)

	s := mustStart(t, dir)

	<-orphan.exited
	require.NoError(t, orphan.err)
	assert.Equal(t, "grün", query(t, s.URL(), loadMarble))
}

func TestAPostgreSQLStartedByHandIsLeftAlone(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	s := mustStart(t, dir)
	require.NoError(t, s.Stop())
	require.NoError(t, s.account.makePrivateDir(s.dir.socketDir()))
	manual, err := spawn(s.account.command(context.Background(), filepath.Join(s.binaries.dir, "postgres"), s.arguments()...))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, shutDown(manual)) })
	require.Eventually(t, func() bool { return s.dir.postmaster().ready }, testTimeout, pollInterval)

	_, err = Start(t.Context(), Config{Dir: dir})

	requireOneLine(t, err, "did not start", strconv.Itoa(manual.cmd.Process.Pid))
	assert.Equal(t, "1", query(t, s.URL(), "SELECT 1"))
}

func TestAStaleProcessIDThatNowBelongsToAnotherProgramIsIgnored(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	s := mustStart(t, dir)
	leftovers := map[string]string{}
	for _, path := range []string{s.dir.path(clusterName, "postmaster.pid"), socketPath(s.dir.socketDir(), port) + ".lock"} {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		_, leftovers[path], _ = strings.Cut(string(text), "\n")
	}
	require.NoError(t, s.Stop())
	bystander, err := spawn(s.account.command(t.Context(), "sleep", "600"))
	require.NoError(t, err)
	require.NoError(t, s.account.makePrivateDir(s.dir.socketDir()))
	for path, rest := range leftovers {
		require.NoError(t, os.WriteFile(path, []byte(strconv.Itoa(bystander.cmd.Process.Pid)+"\n"+rest), 0o644))
	}

	assert.Equal(t, "1", query(t, mustStart(t, dir).URL(), "SELECT 1"))
	assert.NoError(t, bystander.cmd.Process.Signal(syscall.Signal(0)), "the bystander was stopped")
}

func TestAnInterruptedFirstStartIsMadeGood(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result := make(chan error, 1)
	go func() {
		_, err := Start(ctx, Config{Dir: dir, Volatile: true})
		result <- err
	}()
	require.Eventually(t, func() bool {
		_, err := os.Stat(filepath.Join(dir, "postgres.incomplete", "PG_VERSION"))
		return err == nil
	}, testTimeout, time.Millisecond)
	cancel()
	require.ErrorIs(t, <-result, context.Canceled)

	assert.Equal(t, "1", query(t, mustStart(t, dir).URL(), "SELECT 1"))
}

func TestAFailedStartQuotesPostgreSQLAndFreesTheDirectory(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)

	_, err := Start(t.Context(), Config{Dir: dir, Volatile: true, MaxConnections: -1})

	requireOneLine(t, err, "max_connections", logName)
	mustStart(t, dir)
}

func TestAClusterThatCannotBeRunIsKept(t *testing.T) {
	t.Parallel()
	for content, message := range map[string]string{"11\n": "need 11, which made", "rubbish": "not a usable"} {
		dir := tempDir(t)
		file := filepath.Join(dir, clusterName, "PG_VERSION")
		require.NoError(t, os.Mkdir(filepath.Dir(file), 0o700))
		require.NoError(t, os.WriteFile(file, []byte(content), 0o600))

		_, err := start(t.Context(), Config{Dir: dir}, sources{})

		requireOneLine(t, err, message)
		kept, err := os.ReadFile(file)
		require.NoError(t, err)
		assert.Equal(t, content, string(kept))
	}
}

func TestADirectoryOutOfReachIsRefusedWithAdvice(t *testing.T) {
	t.Parallel()
	closed := filepath.Join(tempDir(t), "closed")
	require.NoError(t, os.Mkdir(closed, 0o500)) // root's account cannot enter, and others cannot write

	_, err := Start(t.Context(), Config{Dir: filepath.Join(closed, "data")})

	requireOneLine(t, err, closed, "--data-dir")
	assert.NoDirExists(t, filepath.Join(closed, "data"))
}

func TestALinkInPlaceOfTheSocketDirectoryIsRefused(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	a, err := chooseAccount(dir)
	require.NoError(t, err)
	link := filepath.Join(dir, "run")
	require.NoError(t, os.Symlink(tempDir(t), link))

	requireOneLine(t, a.makePrivateDir(link), link, "remove it")
}

func TestTheDefaultDirectorySuitsTheUser(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", "/data")
	want := "/data/sternhalma"
	if os.Geteuid() == 0 {
		want = "/var/lib/sternhalma"
	}

	dir, err := DefaultDir()
	require.NoError(t, err)
	assert.Equal(t, want, dir)
}
