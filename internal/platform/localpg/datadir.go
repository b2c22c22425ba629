//go:build unix

package localpg

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	clusterName = "postgres"
	superuser   = "sternhalma"
	// port only names the socket file. Nothing listens on TCP.
	port = "5432"

	pollInterval = 10 * time.Millisecond
	// claimTimeout bounds the wait for an earlier PostgreSQL to go away.
	claimTimeout = time.Minute
)

// dataDir is the absolute path of a data directory.
type dataDir string

func resolveDir(dir string) (dataDir, error) {
	if dir == "" {
		dir, err := DefaultDir()
		return dataDir(dir), err
	}
	dir, err := filepath.Abs(dir)
	return dataDir(dir), err
}

func (d dataDir) path(names ...string) string {
	return filepath.Join(append([]string{string(d)}, names...)...)
}

// create makes the directory, unless the account could not reach it there.
func (d dataDir) create(ctx context.Context, a account) error {
	ancestor := filepath.Dir(d.path())
	for {
		if info, err := os.Stat(ancestor); err == nil && info.IsDir() {
			break
		}
		ancestor = filepath.Dir(ancestor)
	}
	if err := a.checkAccess(ctx, ancestor); err != nil {
		return err
	}
	if err := makeTraversableDir(d.path()); err != nil {
		return fmt.Errorf("%w: choose another --data-dir", err)
	}
	if a.checkAccess(ctx, d.path()) == nil {
		return nil
	}
	if err := allowEntry(d.path()); err != nil {
		return err
	}
	return a.checkAccess(ctx, d.path())
}

// makeTraversableDir makes a directory and any missing parents, which other users can pass through whatever the umask.
func makeTraversableDir(dir string) error {
	if info, err := os.Stat(dir); err == nil && info.IsDir() {
		return nil
	}
	if err := makeTraversableDir(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o711); err != nil { // unlike Mkdir, it can lose a race
		return err
	}
	return allowEntry(dir)
}

// allowEntry lets other users pass through a directory, but not list it.
func allowEntry(dir string) error {
	info, err := os.Stat(dir)
	if err != nil {
		return err
	}
	return os.Chmod(dir, info.Mode()|0o011)
}

// major returns the cluster's major version, or zero if there is no cluster.
func (d dataDir) major() (int, error) {
	if _, err := os.Lstat(d.path(clusterName)); errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	text, err := os.ReadFile(d.path(clusterName, "PG_VERSION"))
	if err == nil {
		var major int
		if major, err = strconv.Atoi(strings.TrimSpace(string(text))); err == nil && major > 0 {
			return major, nil
		}
		err = errors.New("PG_VERSION holds no version")
	}
	return 0, fmt.Errorf("%s is not a usable PostgreSQL cluster (%w): move it away, or choose another --data-dir",
		d.path(clusterName), err)
}

// socketSafe matches paths that leave room for the socket's name within the
// system's limit of about 100 bytes, and need no quoting in a URL or a list.
var socketSafe = regexp.MustCompile(`^[\w/.-]{1,80}$`)

// socketDir is the same at every start, and so is the database's URL.
func (d dataDir) socketDir() string {
	if dir := d.path("run"); socketSafe.MatchString(dir) {
		return dir
	}
	// Not TMPDIR, which may itself be long, or closed to the account.
	sum := sha256.Sum256([]byte(d))
	return fmt.Sprintf("/tmp/sternhalma-%x", sum[:8])
}

func databaseURL(socketDir string) string {
	return "postgres://" + superuser + "@/postgres?host=" + socketDir + "&port=" + port
}

var errLocked = errors.New("locked")

// lock takes an exclusive lock, which lasts until every process that has the
// returned file open has closed it or died.
func (d dataDir) lock(a account, name string) (*os.File, error) {
	f, err := a.openFile(d.path(name), os.O_RDWR)
	if err != nil {
		return nil, fmt.Errorf("%w: run as the user who owns it, or choose another --data-dir", err)
	}
	if err := syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		if errors.Is(err, syscall.EWOULDBLOCK) {
			err = errLocked
		}
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// claimCluster returns once no PostgreSQL process is using the cluster, having
// shut down any that a killed server left behind. The caller holds server.lock,
// and passes the returned file on to the child that it starts. That lock, unlike
// a process id, cannot be stale after a crash or a reboot.
func (d dataDir) claimCluster(ctx context.Context, a account) (*os.File, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, claimTimeout,
		fmt.Errorf("an earlier PostgreSQL on %s will not stop: end the processes that hold postgres.lock", d))
	defer cancel()
	for asked := false; ; {
		lock, err := d.lock(a, "postgres.lock")
		if err == nil {
			if err := d.removeStalePIDFiles(ctx); err != nil {
				return nil, errors.Join(err, lock.Close())
			}
			return lock, nil
		}
		if !errors.Is(err, errLocked) {
			return nil, err
		}
		if pm := d.postmaster(); !asked && pm.listening(ctx) {
			asked = syscall.Kill(pm.pid, syscall.SIGINT) == nil
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(pollInterval):
		}
	}
}

// removeStalePIDFiles clears what a crash left. PostgreSQL would refuse to
// start if the id in them had since gone to some other process.
func (d dataDir) removeStalePIDFiles(ctx context.Context) error {
	pm := d.postmaster()
	if pm.listening(ctx) {
		return fmt.Errorf("a PostgreSQL that sternhalma did not start (pid %d) is running on %s: "+
			"stop it, or use --database-url", pm.pid, d.path(clusterName))
	}
	if pm.pid != 0 && pm.socketDir == "" {
		return nil // it may be alive on TCP alone, so PostgreSQL must judge
	}
	for _, path := range []string{d.path(clusterName, "postmaster.pid"), socketPath(d.socketDir(), port) + ".lock"} {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// postmaster is what PostgreSQL's main process last wrote about itself.
type postmaster struct {
	pid             int
	port, socketDir string
	ready           bool
}

// postmaster reads postmaster.pid. Whatever is not yet written is left zero.
func (d dataDir) postmaster() postmaster {
	text, _ := os.ReadFile(d.path(clusterName, "postmaster.pid"))
	var lines [8]string
	copy(lines[:], strings.Split(string(text), "\n"))
	pid, _ := strconv.Atoi(lines[0])
	return postmaster{pid: pid, port: lines[3], socketDir: lines[4], ready: strings.TrimSpace(lines[7]) == "ready"}
}

func (pm postmaster) listening(ctx context.Context) bool {
	if pm.pid <= 0 || pm.socketDir == "" {
		return false
	}
	conn, err := new(net.Dialer).DialContext(ctx, "unix", socketPath(pm.socketDir, pm.port))
	return err == nil && conn.Close() == nil
}

func socketPath(dir, port string) string { return filepath.Join(dir, ".s.PGSQL."+port) }
