package server

import (
	"io"
	"net"
	"sync"
	"time"
)

// After refusing a request that it has not read, the server discards the rest within these limits.
const (
	lingerTime  = 2 * time.Second
	lingerBytes = 8 << 20
)

// limitedListener accepts only so many connections at once. Package netutil has one too, but its connections lack
// CloseWrite, so a client whose request is too large would see a reset in place of the refusal.
type limitedListener struct {
	net.Listener

	open   chan struct{} // an element for each connection
	closed chan struct{}
	once   sync.Once
}

func limitConnections(l net.Listener, limit int) net.Listener {
	return &limitedListener{Listener: l, open: make(chan struct{}, limit), closed: make(chan struct{})}
}

func (l *limitedListener) Accept() (net.Conn, error) {
	select {
	case l.open <- struct{}{}:
	case <-l.closed:
		return nil, net.ErrClosed
	}
	conn, err := l.Listener.Accept()
	if err != nil {
		<-l.open
		return nil, err
	}
	return &limitedConn{conn, sync.OnceFunc(func() { <-l.open })}, nil
}

func (l *limitedListener) Close() error {
	l.once.Do(func() { close(l.closed) })
	return l.Listener.Close()
}

type limitedConn struct {
	net.Conn

	release func()
}

func (c *limitedConn) Close() error {
	defer c.release()
	return c.Conn.Close()
}

// CloseWrite is what net/http calls after refusing a request that it has not read. It is a lingering close
// (RFC 9112, section 9.6): closing a socket that has unread bytes would reset it, and could destroy the reply.
func (c *limitedConn) CloseWrite() error {
	tcp, ok := c.Conn.(*net.TCPConn)
	if !ok {
		return nil
	}
	err := tcp.CloseWrite()
	_ = tcp.SetReadDeadline(time.Now().Add(lingerTime))
	_, _ = io.CopyN(io.Discard, tcp, lingerBytes)
	return err
}
