//go:build unix && long

package chaos

import (
	"net"
	"regexp"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

// proxy forwards connections from a loopback port, and breaks them on demand.
type proxy struct {
	listener net.Listener
	pumps    sync.WaitGroup
	held     atomic.Int64                  // bytes that a stall has delayed
	doomed   atomic.Pointer[regexp.Regexp] // the next reply that matches is dropped, with its connection

	mu              sync.Mutex
	network, target string
	links           map[*link]struct{}
	gate            chan struct{} // closed at the end of the present stall; nil if there is none
}

// link is one forwarded connection.
type link struct {
	gate  chan struct{} // of the last stall that caught it; guarded by proxy.mu
	ended chan struct{}
	end   func()
}

func newProxy(t *testing.T) *proxy {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	p := &proxy{listener: listener, links: map[*link]struct{}{}}
	p.pumps.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			p.forward(client)
		}
	})
	t.Cleanup(func() {
		_ = listener.Close()
		p.pointAt("", "")
		p.cut()
		p.pumps.Wait()
	})
	return p
}

func (p *proxy) addr() string { return p.listener.Addr().String() }

// pointAt sets where new connections go. With no target they are closed at once.
func (p *proxy) pointAt(network, target string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.network, p.target = network, target
}

func (p *proxy) forward(client net.Conn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.target == "" {
		_ = client.Close()
		return
	}
	server, err := net.Dial(p.network, p.target)
	if err != nil {
		// A target that hangs up at once stands in, so that a stall hides the refusal.
		var target net.Conn
		server, target = net.Pipe()
		_ = target.Close()
	}
	l := &link{gate: p.gate, ended: make(chan struct{})}
	l.end = sync.OnceFunc(func() {
		_, _ = client.Close(), server.Close()
		close(l.ended)
	})
	p.links[l] = struct{}{}
	p.pumps.Go(func() { p.pump(l, client, server, func([]byte) bool { return false }) })
	p.pumps.Go(func() { p.pump(l, server, client, p.isDoomed) })
}

func (p *proxy) pump(l *link, from, to net.Conn, drop func([]byte) bool) {
	defer func() {
		l.end()
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.links, l)
	}()
	for buf := make([]byte, 32<<10); ; {
		n, err := from.Read(buf)
		p.sitOutStall(l, n) // a stall hides a hang-up too
		if err != nil || drop(buf[:n]) {
			return
		}
		if _, err := to.Write(buf[:n]); err != nil {
			return
		}
	}
}

func (p *proxy) sitOutStall(l *link, bytes int) {
	p.mu.Lock()
	gate := l.gate
	if gate != nil && gate == p.gate {
		p.held.Add(int64(bytes))
	}
	p.mu.Unlock()
	if gate != nil {
		select {
		case <-gate:
		case <-l.ended:
		}
	}
}

func (p *proxy) isDoomed(reply []byte) bool {
	pattern := p.doomed.Load()
	return pattern != nil && pattern.Match(reply) && p.doomed.CompareAndSwap(pattern, nil)
}

// cut closes every connection, and returns how many there were.
func (p *proxy) cut() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	for l := range p.links {
		l.end()
	}
	return len(p.links)
}

// stall holds back all that is sent, in both directions, on old connections and new.
func (p *proxy) stall() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.gate = make(chan struct{})
	for l := range p.links {
		l.gate = p.gate
	}
}

// resume ends a stall. What was held back arrives late, even if its sender has given up.
func (p *proxy) resume() {
	p.mu.Lock()
	defer p.mu.Unlock()
	close(p.gate)
	p.gate = nil
}

// failOver ends a stall for new connections only. The old ones stay silent for good, as when a machine is replaced.
func (p *proxy) failOver() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.gate = nil
}
