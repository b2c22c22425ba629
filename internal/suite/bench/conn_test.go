package bench

import (
	"bufio"
	"bytes"
	"fmt"
	"net"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// conn is one HTTP/1.1 connection. The load shares its cores with what it measures, so this does without the
// goroutines of http.Transport. It also lets a poll be sent at one moment and read at another.
type conn struct {
	net.Conn

	in   *bufio.Reader
	body bytes.Buffer
}

type request struct {
	method, path string
	token, etag  string // optional
	body         string
}

type reply struct {
	header http.Header
	body   []byte // valid until the connection's next reply
}

// dial opens a connection, which is closed when the benchmark ends.
func (s server) dial(b *testing.B) *conn {
	b.Helper()
	socket, err := net.Dial("tcp", s.addr)
	require.NoError(b, err)
	b.Cleanup(func() { _ = socket.Close() })
	return &conn{Conn: socket, in: bufio.NewReader(socket)}
}

// each does jobs 0 to n-1 over a few connections, and requires them to succeed.
func (s server) each(b *testing.B, n int, do func(c *conn, i int) error) {
	b.Helper()
	const connections = 32
	var next atomic.Int64
	workers, ctx := errgroup.WithContext(b.Context())
	for range connections {
		c := s.dial(b)
		workers.Go(func() error {
			defer c.Close()
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				if err := do(c, i); err != nil {
					return err
				}
			}
			return nil
		})
	}
	require.NoError(b, workers.Wait())
}

// do sends a request and reads its reply, which must have the status.
func (c *conn) do(r request, status int) (reply, error) {
	if err := c.send(r); err != nil {
		return reply{}, err
	}
	return c.receive(status)
}

func (c *conn) send(r request) error {
	text := fmt.Appendf(make([]byte, 0, 512), "%s %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n", r.method, r.path, len(r.body))
	if r.token != "" {
		text = fmt.Appendf(text, "Authorization: Bearer %s\r\n", r.token)
	}
	if r.etag != "" {
		text = fmt.Appendf(text, "If-None-Match: %s\r\n", r.etag)
	}
	if err := c.SetDeadline(time.Now().Add(apitest.Patience)); err != nil {
		return err
	}
	_, err := c.Write(append(append(text, "\r\n"...), r.body...))
	return err
}

func (c *conn) receive(status int) (reply, error) {
	resp, err := http.ReadResponse(c.in, nil)
	if err != nil {
		return reply{}, err
	}
	defer resp.Body.Close()
	c.body.Reset()
	if _, err := c.body.ReadFrom(resp.Body); err != nil {
		return reply{}, err
	}
	if resp.StatusCode != status {
		return reply{}, fmt.Errorf("got status %d, not %d: %s", resp.StatusCode, status, c.body.Bytes())
	}
	return reply{header: resp.Header, body: c.body.Bytes()}, nil
}
