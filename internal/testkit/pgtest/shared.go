package pgtest

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"
)

// The packages of one "go test" share a PostgreSQL. None of them can own it, as they end in any order, so the first to need
// it starts a daemon: a copy of its test binary, which listens on a Unix socket. A package connects, reads the URL, and stays
// connected while it runs. When the last has hung up, or crashed, the daemon removes the cluster and exits.

// socketVariable tells a test binary to be the daemon. It holds the path of the socket, which is open as descriptor 3.
const socketVariable = "PGTEST_DAEMON_SOCKET"

// lease keeps the shared PostgreSQL running.
type lease struct {
	url  string
	conn *net.UnixConn
}

// sharedSocket is the same for all children of one "go test". Another run may have other migrations.
func sharedSocket() string {
	return filepath.Join(os.TempDir(), fmt.Sprintf("pgtest-%d.sock", os.Getppid()))
}

// acquire connects to the daemon at a socket, or starts one. It tries again if it meets one that is exiting.
func acquire(socket string) (l lease, err error) {
	addr := &net.UnixAddr{Net: "unix", Name: socket}
	for deadline := time.Now().Add(statementTimeout); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if l.conn, err = net.DialUnix("unix", nil, addr); err != nil {
			if l.conn, err = startDaemon(addr); errors.Is(err, syscall.EADDRINUSE) {
				continue // another package was quicker
			} else if err != nil {
				return lease{}, err
			}
		}
		var reply string
		if reply, err = bufio.NewReader(l.conn).ReadString(0); err != nil {
			_ = l.conn.Close()
			continue
		}
		if l.url = strings.TrimSuffix(reply, "\x00"); !strings.HasPrefix(l.url, "postgres://") {
			return lease{}, errors.Join(errors.New(l.url), l.release())
		}
		return l, nil
	}
	return lease{}, fmt.Errorf("nothing answers at %s, which a killed run may have left: %w", socket, err)
}

// startDaemon connects before the daemon starts, so that it never waits for a first user who has died.
func startDaemon(addr *net.UnixAddr) (*net.UnixConn, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	listener, err := net.ListenUnix("unix", addr)
	if err != nil {
		return nil, err
	}
	defer listener.Close()
	file, err := listener.File()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	conn, err := net.DialUnix("unix", nil, addr)
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(context.Background(), self) //nolint:gosec // this very program
	cmd.Env, cmd.ExtraFiles = append(os.Environ(), socketVariable+"="+addr.Name), []*os.File{file}
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	listener.SetUnlinkOnClose(false)
	return conn, cmd.Process.Release()
}

// release ends the lease. If it is the last, it waits until the cluster is gone.
func (l lease) release() error {
	defer l.conn.Close()
	if err := l.conn.CloseWrite(); err != nil {
		return err
	}
	failure, err := io.ReadAll(l.conn)
	if len(failure) > 0 {
		return errors.New(string(failure))
	}
	return err
}

// runDaemon sends each user the URL, or the reason why there is none, and then a zero byte. It returns only if it cannot listen.
func runDaemon(socket string) error {
	signal.Notify(make(chan os.Signal, 1), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP) // they end its users, and so it
	file := os.NewFile(3, socket)
	listener, err := net.FileListener(file)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	pg := &cluster{volatile: true}
	cleanUp := func() error { return errors.Join(os.Remove(socket), pg.remove()) } //nolint:gosec // startDaemon chose the path
	reply, err := pg.start()
	if err != nil {
		reply = err.Error()
	}

	var (
		mu    sync.Mutex
		users int
	)
	for {
		conn, err := listener.Accept()
		if err != nil {
			return errors.Join(err, cleanUp())
		}
		mu.Lock()
		users++
		mu.Unlock()
		go func() {
			_, _ = io.WriteString(conn, reply+"\x00")
			_, _ = io.Copy(io.Discard, conn)
			mu.Lock()
			if users--; users == 0 {
				if err := cleanUp(); err != nil {
					fmt.Fprint(conn, err)
				}
				os.Exit(0) // with the lock held, so that no newcomer is sent the URL
			}
			mu.Unlock()
			_ = conn.Close()
		}()
	}
}
