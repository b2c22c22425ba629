// Package localpg runs a private, durable PostgreSQL inside a data directory,
// so that the server and its tests need no database to be set up.
//
// The database listens only on a Unix socket that no other user can reach. The
// package never deletes a cluster, and never runs one with binaries of another
// major version. A data directory holds:
//
//	postgres/         the cluster
//	run/              the socket, if the path suits one; otherwise it is under /tmp
//	postgres.log      PostgreSQL's log; postgres.log.old is from the start before
//	server.lock       held by the process that called Start
//	postgres.lock     held by every PostgreSQL process
package localpg

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
)

// ErrInUse means that another server is running on the data directory. Attach
// gives the URL of its database.
var ErrInUse = errors.New("another sternhalma server is using the data directory")

// rootDir is the default for root, whose home is closed to the unprivileged
// user that PostgreSQL runs as.
const rootDir = "/var/lib/sternhalma"

// Config says where and how to run PostgreSQL. The zero value is usable.
type Config struct {
	// Dir is the data directory, which is created if need be. Empty means
	// DefaultDir.
	Dir string
	// MustExist refuses a directory without a cluster, and creates nothing.
	MustExist bool
	// Logger is told of downloads, a new cluster and restarts. Nil discards.
	Logger *slog.Logger
	// MaxConnections limits the clients connected at once. Zero means
	// PostgreSQL's own default, usually 100.
	MaxConnections int
	// Volatile turns off every flush to disk, so that a power cut can corrupt
	// the cluster. It is for tests.
	Volatile bool
}

// DefaultDir returns the current user's data directory, without creating it.
func DefaultDir() (string, error) {
	if os.Geteuid() == 0 {
		return rootDir, nil
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "sternhalma"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("no default data directory (%w): choose one with --data-dir", err)
	}
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Application Support", "sternhalma"), nil
	}
	return filepath.Join(home, ".local", "share", "sternhalma"), nil
}
