package bench

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http/httputil"
	"strconv"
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
	status int // set if it is not the one that was expected
	etag   string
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
	if err := c.SetDeadline(time.Now().Add(apitest.Timeout)); err != nil {
		return err
	}
	_, err := c.Write(append(append(text, "\r\n"...), r.body...))
	return err
}

// receive reads only the headers that it needs: [http.ReadResponse] would be a fifth of the generator's work.
func (c *conn) receive(status int) (r reply, err error) {
	line, err := c.in.ReadSlice('\n')
	if err != nil {
		return reply{}, err
	}
	_, line, _ = bytes.Cut(line, []byte(" "))
	got, _ := strconv.Atoi(string(line[:min(3, len(line))]))

	body := io.LimitedReader{R: c.in}
	for chunked := false; ; {
		if line, err = c.in.ReadSlice('\n'); err != nil {
			return reply{}, err
		}
		switch name, value, _ := bytes.Cut(bytes.TrimSpace(line), []byte(": ")); string(name) {
		case "Content-Length":
			body.N, _ = strconv.ParseInt(string(value), 10, 64)
		case "Transfer-Encoding":
			chunked = true
		case "Etag":
			r.etag = string(value)
		case "":
			if r.body, err = c.readBody(&body, chunked); err == nil && got != status {
				return reply{status: got}, fmt.Errorf("got status %d, not %d: %s", got, status, r.body)
			}
			return r, err
		}
	}
}

func (c *conn) readBody(sized *io.LimitedReader, chunked bool) (_ []byte, err error) {
	c.body.Reset()
	if chunked {
		if _, err = c.body.ReadFrom(httputil.NewChunkedReader(c.in)); err == nil {
			_, err = c.in.Discard(len("\r\n")) // there are no trailers
		}
	} else if _, err = c.body.ReadFrom(sized); err == nil && sized.N > 0 {
		err = io.ErrUnexpectedEOF
	}
	return c.body.Bytes(), err
}
