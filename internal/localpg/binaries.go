//go:build unix

package localpg

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"time"

	embeddedpostgres "github.com/fergusstrange/embedded-postgres/v2"
)

const (
	// oldestMajor is the oldest PostgreSQL that a new cluster may use.
	oldestMajor = 15
	// downloadMajor is what a new cluster gets when nothing is installed.
	downloadMajor   = 17
	downloadTimeout = 10 * time.Minute
)

var downloadable = map[int]embeddedpostgres.PostgresVersion{
	15: embeddedpostgres.V15,
	16: embeddedpostgres.V16,
	17: embeddedpostgres.V17,
	18: embeddedpostgres.V18,
}

// packageDirs are where packages put PostgreSQL without adding it to PATH.
var packageDirs = []string{
	"/usr/lib/postgresql/*/bin",         // Debian, Ubuntu
	"/usr/pgsql-*/bin",                  // RPM
	"/usr/libexec/postgresql*",          // Alpine
	"/opt/homebrew/opt/postgresql*/bin", // Homebrew on Apple silicon
	"/usr/local/opt/postgresql*/bin",    // Homebrew on Intel
	"/Applications/Postgres.app/Contents/Versions/*/bin",
	"/usr/local/pgsql/bin", // built from source
}

// binaries is one installation of PostgreSQL.
type binaries struct {
	dir   string
	major int
	// release ends the lease on a downloaded installation. It may be nil.
	release func() error
}

// sources are the places that binaries may come from.
type sources struct {
	dirs []string
	// cacheDir holds what provider has downloaded.
	cacheDir string
	provider embeddedpostgres.BinaryProvider
}

func defaultSources() sources {
	dirs := filepath.SplitList(os.Getenv("PATH"))
	for _, pattern := range packageDirs {
		matches, _ := filepath.Glob(pattern) // fails only on a malformed pattern
		dirs = append(dirs, matches...)
	}
	cacheDir := "/var/cache/sternhalma"
	if base, err := os.UserCacheDir(); err == nil && os.Geteuid() != 0 {
		cacheDir = filepath.Join(base, "sternhalma")
	}
	return sources{dirs: dirs, cacheDir: cacheDir, provider: embeddedpostgres.DownloadProvider{
		CacheDir: cacheDir,
		Client:   &http.Client{Timeout: downloadTimeout},
	}}
}

// find returns binaries of the given major version. Zero asks for the newest
// that is installed.
func (s sources) find(ctx context.Context, a account, major int, log *slog.Logger) (binaries, error) {
	var best binaries
	for _, dir := range s.dirs {
		found, err := probe(ctx, a, dir)
		switch {
		case err != nil:
		case found.major == major:
			return found, nil
		case major == 0 && found.major >= oldestMajor && found.major > best.major:
			best = found
		}
	}
	if err := ctx.Err(); err != nil {
		return binaries{}, err
	}
	if best.dir != "" {
		return best, nil
	}

	wanted := fmt.Sprintf("PostgreSQL %d, which made this data directory,", major)
	if major == 0 {
		major, wanted = downloadMajor, fmt.Sprintf("PostgreSQL %d or later", oldestMajor)
	}
	found, err := s.download(ctx, a, major, log)
	if err != nil {
		return binaries{}, fmt.Errorf("%s is not installed and could not be downloaded (%w): "+
			"install it (apt install postgresql, dnf install postgresql-server, brew install postgresql@%d), "+
			"or use --database-url", wanted, err, major)
	}
	return found, nil
}

func (s sources) download(ctx context.Context, a account, major int, log *slog.Logger) (binaries, error) {
	version, ok := downloadable[major]
	if !ok {
		return binaries{}, errors.New("no build of that version is known")
	}
	log.InfoContext(ctx, "PostgreSQL is not installed; downloading it, unless it is cached",
		"version", string(version), "cache", s.cacheDir)
	installation, err := s.provider.Acquire(ctx, embeddedpostgres.BinaryRequest{
		Version: version, GOOS: runtime.GOOS, GOARCH: runtime.GOARCH,
	})
	if err != nil {
		return binaries{}, err
	}
	if a.borrowed {
		// The provider closes its cache, and each entry in it, to other users.
		err = errors.Join(allowEntry(s.cacheDir), allowEntry(filepath.Dir(installation.Dir)))
	}
	found, probeErr := probe(ctx, a, filepath.Join(installation.Dir, "bin"))
	found.release = installation.Release
	if err := errors.Join(err, probeErr); err != nil {
		return binaries{}, errors.Join(err, found.close())
	}
	return found, nil
}

var versionPattern = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// probe checks that dir holds a PostgreSQL server that the account can run.
func probe(ctx context.Context, a account, dir string) (binaries, error) {
	if !filepath.IsAbs(dir) {
		return binaries{}, fmt.Errorf("%q is not an absolute path", dir)
	}
	// Links on PATH may each point into a different installation.
	initdb, err := filepath.EvalSymlinks(filepath.Join(dir, "initdb"))
	if err != nil {
		return binaries{}, err
	}
	dir = filepath.Dir(initdb)
	out, err := a.command(ctx, filepath.Join(dir, "postgres"), "--version").CombinedOutput()
	if err != nil {
		return binaries{}, fmt.Errorf("run postgres in %s: %w: %s", dir, err, lastLines(out))
	}
	match := versionPattern.FindSubmatch(out)
	if match == nil {
		return binaries{}, fmt.Errorf("postgres in %s gives no version", dir)
	}
	major, err := strconv.Atoi(string(match[1]))
	return binaries{dir: dir, major: major}, err
}

func (b binaries) close() error {
	if b.release == nil {
		return nil
	}
	return b.release()
}
