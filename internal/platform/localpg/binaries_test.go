//go:build unix

package localpg

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	embeddedpostgres "github.com/fergusstrange/embedded-postgres/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fakeInstallation can only say which version it is.
func fakeInstallation(t *testing.T, version string) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(tempDir(t))
	require.NoError(t, err)
	for _, name := range []string{"postgres", "initdb"} {
		script := "#!/bin/sh\necho '" + name + " (PostgreSQL) " + version + "'\n"
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(script), 0o755))
	}
	return dir
}

// Not parallel: a script cannot be run while a concurrent fork has it open for writing.
func TestAClusterGetsItsOwnVersionAndANewOneTheNewest(t *testing.T) {
	v14, v16, v18 := fakeInstallation(t, "14.9"), fakeInstallation(t, "16.2 (Debian)"), fakeInstallation(t, "18beta1")
	from := sources{dirs: []string{tempDir(t), v14, v16, v18, fakeInstallation(t, "15.1")}}
	a, err := chooseAccount(tempDir(t))
	require.NoError(t, err)

	for major, want := range map[int]string{0: v18, 14: v14, 16: v16} {
		found, err := from.find(t.Context(), a, major, slog.New(slog.DiscardHandler))
		require.NoError(t, err)
		assert.Equal(t, want, found.dir, "major version %d", major)
	}
}

func TestAFailedDownloadSaysWhatToInstall(t *testing.T) {
	t.Parallel()
	for reason, status := range map[string]int{"HTTP 404": http.StatusNotFound, "SHA-256 mismatch": http.StatusOK} {
		mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			assert.Contains(t, r.URL.Path, "/postgresql-17.")
			http.Error(w, "not PostgreSQL", status)
		}))
		t.Cleanup(mirror.Close)
		dir, cache := tempDir(t), tempDir(t)

		_, err := start(t.Context(), Config{Dir: dir}, sources{
			system:   ubuntu22,
			cacheDir: cache,
			provider: embeddedpostgres.DownloadProvider{CacheDir: cache, BaseURL: mirror.URL, Client: mirror.Client()},
		})

		requireOneLine(t, err, reason, "found none", "could not be downloaded", "apt install postgresql-17", "--database-url")
		assert.NoDirExists(t, filepath.Join(dir, clusterName))
	}
}

// No mirror of ours can match the download's pinned checksum, so a provider
// lays out this machine's binaries in the way that a download would be.
func TestDownloadedBinariesAreRunAndThenReleased(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	a, err := chooseAccount(dir)
	require.NoError(t, err)
	installed, err := defaultSources().find(t.Context(), a, 0, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	defer func() { require.NoError(t, installed.close()) }()
	cache := filepath.Join(tempDir(t), "cache")
	unpacked := filepath.Join(cache, "entry", "postgresql")
	require.NoError(t, os.MkdirAll(filepath.Dir(unpacked), 0o700))
	require.NoError(t, os.Mkdir(unpacked, 0o755))
	require.NoError(t, os.Symlink(installed.dir, filepath.Join(unpacked, "bin")))
	releases := 0
	provider := func(context.Context, embeddedpostgres.BinaryRequest) (*embeddedpostgres.Installation, error) {
		return &embeddedpostgres.Installation{Dir: unpacked, Release: func() error { releases++; return nil }}, nil
	}

	s, err := start(t.Context(), Config{Dir: dir, Volatile: true},
		sources{cacheDir: cache, provider: embeddedpostgres.ProviderFunc(provider)})

	require.NoError(t, err)
	assert.Equal(t, "1", query(t, s.URL(), "SELECT 1"))
	assert.Zero(t, releases)
	require.NoError(t, s.Stop())
	assert.Equal(t, 1, releases)
}
