//go:build unix

package localpg

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"

	embeddedpostgres "github.com/fergusstrange/embedded-postgres/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The tests that run scripts are not parallel: a script cannot be run while a concurrent fork has it open for writing.

const (
	runs      = `cat "${0%/*}/../share/version"`
	needsLibc = "echo \"$0: /lib/libc.so.6: version GLIBC_2.36 not found\" >&2; exit 1"
)

// fakeDownloads unpacks, with the modes that the real provider asks for, builds whose programs are the given scripts.
// It counts the leases that are open.
func fakeDownloads(t *testing.T, first, second string) (from sources, leases *int) {
	t.Helper()
	cache, leases := filepath.Join(tempDir(t), "cache", "sternhalma"), new(int)
	provider := func(_ context.Context, r embeddedpostgres.BinaryRequest) (*embeddedpostgres.Installation, error) {
		script := second
		if r.Version == builds[downloadMajor][0] {
			script = first
		}
		dir := filepath.Join(cache, string(r.Version), "postgresql")
		require.NoError(t, os.MkdirAll(filepath.Dir(dir), 0o700))
		for _, name := range []string{"bin", "share"} {
			require.NoError(t, os.MkdirAll(filepath.Join(dir, name), 0o755))
		}
		for _, name := range []string{"initdb", "postgres"} {
			require.NoError(t, os.WriteFile(filepath.Join(dir, "bin", name), []byte("#!/bin/sh\n"+script), 0o755))
		}
		require.NoError(t, os.WriteFile(filepath.Join(dir, "share", "version"), []byte("(PostgreSQL) "+r.Version), 0o644))
		*leases++
		return &embeddedpostgres.Installation{Dir: dir, Release: func() error { *leases--; return nil }}, nil
	}
	return sources{system: ubuntu22, cacheDir: cache, provider: embeddedpostgres.ProviderFunc(provider)}, leases
}

func findForANewCluster(t *testing.T, from sources) (binaries, error) {
	t.Helper()
	a, err := chooseAccount(tempDir(t))
	require.NoError(t, err)
	return from.find(t.Context(), a, 0, slog.New(slog.DiscardHandler))
}

func TestTheOlderBuildIsUsedWhereTheNewerDoesNotRun(t *testing.T) {
	from, leases := fakeDownloads(t, needsLibc, runs)

	found, err := findForANewCluster(t, from)

	require.NoError(t, err)
	assert.Contains(t, found.dir, builds[downloadMajor][1])
	assert.Equal(t, 1, *leases)
}

func TestTheClientsOfADownloadedPostgreSQLAreItsOwnAndNotAnInstalledOlderOnes(t *testing.T) {
	from, leases := fakeDownloads(t, runs, needsLibc)
	from.dirs = []string{fakeInstallation(t, "15.20 (Debian)")}
	dir := tempDir(t)
	require.NoError(t, os.Mkdir(filepath.Join(dir, clusterName), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(dir, clusterName, "PG_VERSION"), []byte("17\n"), 0o600))
	t.Setenv("PGSERVICE", "another_project")

	bin, env, err := clients(t.Context(), dir, from)

	require.NoError(t, err)
	assert.Contains(t, bin, from.cacheDir)
	assert.NotContains(t, env, "PGSERVICE=another_project")
	assert.Zero(t, *leases)
}

func TestWhenNothingRunsTheErrorGivesEachCauseAndARemedy(t *testing.T) {
	from, leases := fakeDownloads(t, needsLibc, needsLibc)
	v14 := fakeInstallation(t, "14.9 (Ubuntu)")
	from.dirs = []string{v14, tempDir(t), v14}

	_, err := findForANewCluster(t, from)

	requireOneLine(t, err, "found 14 in "+v14+", need 15", "does not run on this system", "GLIBC_2.36 not found", "apt install postgresql-17")
	assert.NotContains(t, err.Error(), "could not be downloaded")
	assert.Zero(t, *leases)
}

func TestADownloadAndADataDirectoryWorkUnderAStrictUmask(t *testing.T) {
	for _, umask := range []int{0o027, 0o077} {
		func() {
			defer syscall.Umask(syscall.Umask(umask))
			from, _ := fakeDownloads(t, runs, needsLibc)
			found, err := findForANewCluster(t, from)
			require.NoError(t, err)
			assert.Equal(t, downloadMajor, found.major)

			dir := dataDir(filepath.Join(tempDir(t), "not", "there"))
			a, err := chooseAccount(dir.path())
			require.NoError(t, err)
			require.NoError(t, dir.create(t.Context(), a))
		}()
	}
}

func TestTheProviderHasAChecksumForEveryBuild(t *testing.T) {
	t.Parallel()
	provider := embeddedpostgres.DownloadProvider{CacheDir: t.TempDir(), Offline: true}
	for _, versions := range builds {
		for _, version := range versions {
			_, err := provider.Acquire(t.Context(), embeddedpostgres.BinaryRequest{Version: version, GOOS: runtime.GOOS, GOARCH: runtime.GOARCH})
			assert.ErrorContains(t, err, "is not cached", version)
		}
	}
}
