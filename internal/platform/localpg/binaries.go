//go:build unix

package localpg

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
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
	// system is where the user would install binaries, if all else fails.
	system system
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
	return sources{dirs: dirs, system: thisSystem(), cacheDir: cacheDir, provider: embeddedpostgres.DownloadProvider{
		CacheDir: cacheDir,
		Client:   &http.Client{Timeout: downloadTimeout},
	}}
}

// find returns binaries of the given major version. Zero asks for the newest
// that is installed.
func (s sources) find(ctx context.Context, a account, major int, log *slog.Logger) (binaries, error) {
	var (
		best     binaries
		rejected []string // each installation that was passed over, and why
	)
	for _, dir := range s.dirs {
		found, err := probe(ctx, a, dir)
		switch {
		case errors.Is(err, errNoServer):
		case err != nil:
			rejected = append(rejected, fmt.Sprintf("one that does not run (%v)", err))
		case found.major == major:
			return found, nil
		case major != 0 || found.major < oldestMajor:
			rejected = append(rejected, fmt.Sprintf("%d in %s", found.major, found.dir))
		case found.major > best.major:
			best = found
		}
	}
	if err := ctx.Err(); err != nil {
		return binaries{}, err
	}
	if best.dir != "" {
		return best, nil
	}

	slices.Sort(rejected)
	installed := cmp.Or(strings.Join(slices.Compact(rejected), " and "), "none")
	shortfall := fmt.Sprintf("found %s, need %d or later", installed, oldestMajor)
	if major != 0 {
		shortfall = fmt.Sprintf("found %s, need %d, which made this data directory", installed, major)
	}
	log.InfoContext(ctx, "no suitable PostgreSQL is installed", "reason", shortfall)
	found, err := s.download(ctx, a, cmp.Or(major, downloadMajor), log)
	if err != nil {
		return binaries{}, cmp.Or(ctx.Err(), fmt.Errorf("no suitable PostgreSQL: %s; %w; %s, or use --database-url",
			shortfall, err, s.system.remedy(major, rejected != nil)))
	}
	return found, nil
}

// errNoServer means that a directory holds no PostgreSQL server, though it may hold the clients.
var errNoServer = errors.New("no PostgreSQL server is there")

var versionPattern = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// probe checks that dir holds a PostgreSQL server that the account can run.
func probe(ctx context.Context, a account, dir string) (binaries, error) {
	// Links on PATH may each point into a different installation.
	initdb, err := filepath.EvalSymlinks(filepath.Join(dir, "initdb"))
	if err != nil || !filepath.IsAbs(dir) {
		return binaries{}, errNoServer
	}
	dir = filepath.Dir(initdb)
	var out []byte
	// The two load different libraries.
	for _, name := range []string{"initdb", "postgres"} {
		if out, err = a.command(ctx, filepath.Join(dir, name), "--version").CombinedOutput(); err != nil {
			return binaries{}, errors.New(cmp.Or(lastLines(out), fmt.Sprintf("run %s in %s: %v", name, dir, err)))
		}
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
