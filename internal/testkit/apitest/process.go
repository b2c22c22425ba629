package apitest

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

var (
	announcement = regexp.MustCompile(`^Sternhalma is at http://(\S+)`)

	binaryDir   string
	buildBinary = sync.OnceValues(func() (path string, err error) {
		if binaryDir, err = os.MkdirTemp("", "apitest-"); err != nil {
			return "", err
		}
		path = filepath.Join(binaryDir, "sternhalma")
		// Unlike "go build", "go run" keeps what it links in the build cache. Here it copies that, instead of running it.
		//nolint:gosec // the path is our own
		build := exec.CommandContext(context.Background(), "go", "run", "-exec", "cp", "github.com/sternhalma/sternhalma/cmd/sternhalma", path)
		if output, err := build.CombinedOutput(); err != nil {
			return "", fmt.Errorf("%w\n%s", err, output)
		}
		return path, nil
	})
)

// Command returns the sternhalma command, which is built once for all tests. It has no rate limits,
// and none of the settings in the test's own environment.
func Command(tb testing.TB, args ...string) *exec.Cmd {
	tb.Helper()
	path, err := buildBinary()
	require.NoError(tb, err, "build the command")
	return command(path, args)
}

func command(path string, args []string) *exec.Cmd {
	cmd := exec.CommandContext(context.Background(), path, args...) //nolint:gosec // a binary of the test's choosing
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "STERNHALMA_") || strings.HasPrefix(setting, "DATABASE_URL=")
	}), "STERNHALMA_RATE_LIMITS=off")
	return cmd
}

// Spawn runs "sternhalma serve" as a process, with flags that must name a database or a data directory.
func Spawn(tb testing.TB, flags ...string) *Server {
	tb.Helper()
	return newServer(tb, nil, func(s *Server) *run { return s.runProcess(Command(tb, "serve"), flags) })
}

// Spawn runs a replica as a process, with any further flags of "sternhalma serve".
func (db *Database) Spawn(flags ...string) *Server {
	db.tb.Helper()
	db.distribute()
	s := Spawn(db.tb, append([]string{"--database-url", db.URL}, flags...)...)
	s.DB = db
	return s
}

func (s *Server) runProcess(cmd *exec.Cmd, flags []string) *run {
	cmd.Args = slices.Concat(cmd.Args, []string{"--addr", "127.0.0.1:0", "--log-format", "json"}, flags)
	cmd.Stderr = &s.logs
	stdout, err := cmd.StdoutPipe()
	require.NoError(s.tb, err)
	require.NoError(s.tb, cmd.Start())
	watchdog := time.AfterFunc(Timeout, func() { _ = cmd.Process.Kill() })
	defer watchdog.Stop()

	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if found := announcement.FindStringSubmatch(lines.Text()); found != nil {
			return &run{addr: found[1], process: cmd.Process, stop: func() error {
				watchdog.Reset(Timeout)
				defer watchdog.Stop()
				return errors.Join(cmd.Process.Signal(syscall.SIGTERM), cmd.Wait())
			}}
		}
	}
	s.tb.Fatalf("the server did not start: %v\n%s", cmd.Wait(), s.Logs())
	return nil
}

// Kill ends a spawned server as kill -9 does, and waits until it is gone. [Server.Restart] starts it again.
func (s *Server) Kill() {
	s.tb.Helper()
	r := s.current.Load()
	require.True(s.tb, r != nil && r.process != nil, "only a running process can be killed")
	require.NoError(s.tb, r.process.Kill())
	s.current.Store(nil)
	_ = r.stop() // it reports the signal
	s.transport.CloseIdleConnections()
}
