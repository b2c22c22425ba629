package apitest

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/server"
)

// Option changes a replica's configuration, each time that it starts.
type Option func(*server.Config)

// Server is a replica on a loopback port.
type Server struct {
	DB *Database // nil for one from [Spawn]

	tb        testing.TB
	launch    func(*Server) *run
	current   atomic.Pointer[run] // nil while it is stopped
	transport *http.Transport
	logs      lockedBuffer
}

// run is a server's life from one start to the next stop.
type run struct {
	addr    string
	stop    func() error
	process *os.Process // nil inside the test's own process
}

// Start runs a replica inside the test's process, on a new database.
func Start(tb testing.TB, options ...Option) *Server {
	tb.Helper()
	return MigratedDatabase(tb).Serve(options...)
}

// Serve runs a replica inside the test's process.
func (db *Database) Serve(options ...Option) *Server {
	db.tb.Helper()
	db.distribute()
	return newServer(db.tb, db, func(s *Server) *run { return s.runInProcess(options) })
}

func newServer(tb testing.TB, db *Database, launch func(*Server) *run) *Server {
	tb.Helper()
	s := &Server{DB: db, tb: tb, launch: launch, transport: &http.Transport{MaxIdleConnsPerHost: 16}}
	tb.Cleanup(func() {
		s.Stop()
		for line := range strings.Lines(s.Logs()) {
			if tb.Failed() && (strings.Contains(line, `"level":"ERROR"`) || !strings.HasPrefix(line, "{")) {
				tb.Log("server:", line)
			}
		}
	})
	s.Restart()
	return s
}

func (s *Server) runInProcess(options []Option) *run {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	require.NoError(s.tb, err)

	ready, ended := make(chan struct{}), make(chan error, 1)
	cfg := server.Config{
		Listener:    listener,
		DatabaseURL: s.DB.URL,
		Logger:      slog.New(slog.NewJSONHandler(&s.logs, &slog.HandlerOptions{Level: slog.LevelDebug})),
		Ready:       func() { close(ready) },
	}
	cfg.Service.ShortestOutage = 2 * Timeout // or a busy machine would add events to games with clocks
	cfg.Service.HashMemoryKiB = 64
	cfg.Service.PuzzleSearchEvery = time.Hour // or every test would pay for it, and see rows that it did not cause
	cfg.Service.Push.Transport = noNetwork{}
	cfg.API.AdminKey = AdminKey
	for _, change := range options {
		change(&cfg)
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		defer cancel()
		ended <- server.Run(ctx, cfg)
	}()
	select {
	case <-ready:
	case err := <-ended:
		s.tb.Fatalf("the server did not start: %v", err)
	}
	return &run{addr: listener.Addr().String(), stop: func() error {
		cancel()
		return <-ended
	}}
}

// noNetwork keeps a push to an address that a test has made up from leaving the process.
type noNetwork struct{}

func (noNetwork) RoundTrip(req *http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusCreated, Body: http.NoBody}, req.Body.Close()
}

// Stop shuts the server down gracefully, and waits for that. It does nothing if the server is stopped.
func (s *Server) Stop() {
	s.tb.Helper()
	if r := s.current.Swap(nil); r != nil {
		s.transport.CloseIdleConnections() // one that has yet to carry a request would hold the shutdown up
		assert.NoError(s.tb, r.stop(), "stop the server")
	}
}

// Restart stops the server if it runs, and starts it on a new port. Its players follow it there.
func (s *Server) Restart() {
	s.tb.Helper()
	s.Stop()
	s.current.Store(s.launch(s))
}

// URL returns the running server's address, such as http://127.0.0.1:41234.
func (s *Server) URL() string {
	s.tb.Helper()
	r := s.current.Load()
	require.NotNil(s.tb, r, "the server is stopped")
	return "http://" + r.addr
}

// Logs returns all that the server has logged, as lines of JSON. A request's line may come just after its reply.
func (s *Server) Logs() string { return s.logs.String() }

// send takes a request to wherever the server listens now, and never to a port that it has given up.
func (s *Server) send(req *http.Request) (*http.Response, error) {
	r := s.current.Load()
	if r == nil {
		return nil, errors.New("the server is stopped")
	}
	req = req.Clone(req.Context())
	req.URL.Host, req.Host = r.addr, r.addr
	return s.transport.RoundTrip(req)
}

type lockedBuffer struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buf.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buf.String()
}
