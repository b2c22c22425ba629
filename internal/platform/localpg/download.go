//go:build unix

package localpg

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"

	embeddedpostgres "github.com/fergusstrange/embedded-postgres/v2"
)

// builds are those that the provider has checksums for, in the order to try them. The first brings its own libraries,
// which need glibc 2.36. The second is the same PostgreSQL on the system's libraries, for Ubuntu 22.04 and RHEL 9.
var builds = map[int][]embeddedpostgres.PostgresVersion{
	15: {embeddedpostgres.V15, "15.19.0"},
	16: {embeddedpostgres.V16, "16.15.0"},
	17: {embeddedpostgres.V17, "17.11.0"},
	18: {embeddedpostgres.V18, "18.6.0"},
}

// download returns the first build of a major version that runs here. Its error says which step failed.
func (s sources) download(ctx context.Context, a account, major int, log *slog.Logger) (binaries, error) {
	if builds[major] == nil {
		return binaries{}, errors.New("there is no download of that version")
	}
	var failure error
	for _, version := range builds[major] {
		log.InfoContext(ctx, "downloading PostgreSQL, unless it is cached",
			"version", string(version), "cache", s.cacheDir)
		installation, err := s.acquire(ctx, a, version)
		if err != nil {
			err = fmt.Errorf("build %s could not be downloaded (%w)", version, err)
			if failure != nil {
				err = fmt.Errorf("%w, and %w", failure, err)
			}
			return binaries{}, err
		}
		found, err := probe(ctx, a, filepath.Join(installation.Dir, "bin"))
		found.release = installation.Release
		if err == nil {
			return found, nil
		}
		log.WarnContext(ctx, "that build does not run on this system", "version", string(version), "error", err)
		failure = fmt.Errorf("the download does not run on this system, as it needs glibc 2.36, musl 1.2.4 or macOS 15 (%w)", err)
		if err := found.close(); err != nil {
			return binaries{}, err
		}
	}
	return binaries{}, failure
}

// acquire puts a build in the cache, where the account can run it.
func (s sources) acquire(ctx context.Context, a account, version embeddedpostgres.PostgresVersion) (*embeddedpostgres.Installation, error) {
	if a.borrowed {
		if err := makeTraversableDir(s.cacheDir); err != nil {
			return nil, err
		}
	}
	installation, err := s.provider.Acquire(ctx, embeddedpostgres.BinaryRequest{
		Version: version, GOOS: runtime.GOOS, GOARCH: runtime.GOARCH,
	})
	if err != nil || !a.borrowed {
		return installation, err
	}
	// The provider closes its cache and each entry to other users, and the umask may close the files.
	if err := errors.Join(allowEntry(s.cacheDir), allowEntry(filepath.Dir(installation.Dir)), allowReading(installation.Dir)); err != nil {
		return nil, errors.Join(err, binaries{release: installation.Release}.close())
	}
	return installation, nil
}

// allowReading lets everyone read and run whatever the owner may, throughout a directory. It follows no link.
func allowReading(dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return fs.WalkDir(root.FS(), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type() == fs.ModeSymlink {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		owners := info.Mode() & 0o500
		if mode := info.Mode() | owners>>3 | owners>>6; mode != info.Mode() {
			return root.Chmod(path, mode)
		}
		return nil
	})
}
