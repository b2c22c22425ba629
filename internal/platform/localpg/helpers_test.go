//go:build unix

package localpg

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
)

const (
	testTimeout = time.Minute
	// childDirVariable makes the test binary act as a server on that directory.
	childDirVariable = "LOCALPG_TEST_CHILD_DIR"
)

func TestMain(m *testing.M) {
	if dir := os.Getenv(childDirVariable); dir != "" {
		if err := serveAsChild(dir); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	syscall.Umask(0o022) // the account that root borrows must be able to read fixtures
	goleak.VerifyTestMain(m)
}

// serveAsChild prints the URL, reports an interrupt, and stops at the end of its input.
func serveAsChild(dir string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	s, err := Start(ctx, Config{Dir: dir, Volatile: true})
	if err != nil {
		return err
	}
	fmt.Println(s.URL())
	defer context.AfterFunc(ctx, func() { fmt.Println("draining") })()
	_, _ = io.Copy(io.Discard, os.Stdin)
	return s.Stop()
}

type child struct {
	*exec.Cmd
	input  io.Closer
	output *bufio.Scanner
}

// startChild runs a server in a process group of its own, as a shell would.
func startChild(t *testing.T, dir string) child {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Args[0])
	cmd.Env = append(os.Environ(), childDirVariable+"="+dir, "LC_ALL=xx_XX.ISO-8859-1")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Stderr = os.Stderr
	input, err := cmd.StdinPipe()
	require.NoError(t, err)
	output, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	return child{Cmd: cmd, input: input, output: bufio.NewScanner(output)}
}

func (c child) line(t *testing.T) string {
	t.Helper()
	require.True(t, c.output.Scan(), "the child ended")
	return c.output.Text()
}

// tempDir is t.TempDir, but within reach of the account that root borrows.
func tempDir(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "localpg-") //nolint:usetesting // see above
	require.NoError(t, err)
	require.NoError(t, allowEntry(dir))
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(dir)) })
	return dir
}

func mustStart(t *testing.T, dir string) *Server {
	t.Helper()
	s, err := Start(t.Context(), Config{Dir: dir, Volatile: true})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.Stop()) })
	return s
}

// tryQuery returns the last value that the statements select, if any.
func tryQuery(url, statements string) (value string, err error) {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return "", err
	}
	defer conn.Close(ctx)
	results, err := conn.PgConn().Exec(ctx, statements).ReadAll()
	for _, result := range results {
		for _, row := range result.Rows {
			value = string(row[0])
		}
	}
	return value, err
}

func query(t *testing.T, url, statements string) string {
	t.Helper()
	value, err := tryQuery(url, statements)
	require.NoError(t, err)
	return value
}

const (
	saveMarble = "CREATE TABLE marbles AS SELECT 'grün' AS colour"
	loadMarble = "SELECT colour FROM marbles"
)

func requireOneLine(t *testing.T, err error, parts ...string) {
	t.Helper()
	require.Error(t, err)
	require.NotContains(t, strings.TrimSpace(err.Error()), "\n")
	for _, part := range parts {
		require.ErrorContains(t, err, part)
	}
}
