package pgurl

import (
	"context"
	"net"
	"slices"
	"sync"

	"github.com/jackc/pgx/v5/pgconn"
)

// host is one host and port of a URL, with the sockets that are open to it.
type host struct {
	name string
	port uint16

	mu        sync.Mutex
	sockets   map[*socket]struct{}
	abandoned bool
}

// routesOf lists the ways to connect. A host has two if TLS is optional.
func routesOf(cfg *pgconn.Config) []*pgconn.FallbackConfig {
	return append([]*pgconn.FallbackConfig{{Host: cfg.Host, Port: cfg.Port, TLSConfig: cfg.TLSConfig}}, cfg.Fallbacks...)
}

func (h *host) has(route *pgconn.FallbackConfig) bool {
	return route.Host == h.name && route.Port == h.port
}

// narrow removes the routes to other hosts from cfg.
func (h *host) narrow(cfg *pgconn.Config) {
	routes := slices.DeleteFunc(routesOf(cfg), func(route *pgconn.FallbackConfig) bool { return !h.has(route) })
	cfg.Host, cfg.Port, cfg.TLSConfig, cfg.Fallbacks = h.name, h.port, routes[0].TLSConfig, routes[1:]
}

// track wraps dial so that the host records each socket, and can close them all.
func (h *host) track(dial pgconn.DialFunc) pgconn.DialFunc {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		h.mu.Lock()
		abandoned := h.abandoned
		h.mu.Unlock()
		if abandoned { // pgx dials to cancel a broken connection's query, and holds its pool slot until the dial ends
			return nil, net.ErrClosed
		}
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		s := &socket{Conn: conn, host: h}
		h.mu.Lock()
		defer h.mu.Unlock()
		h.sockets[s] = struct{}{}
		return s, nil
	}
}

func (h *host) inUse() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.sockets) > 0
}

// setAbandoned says whether the host is out of use. If so, its sockets are closed, and it gets no new ones.
func (h *host) setAbandoned(abandoned bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.abandoned = abandoned; abandoned {
		for s := range h.sockets {
			_ = s.Conn.Close() // whoever uses it gets the error
		}
		clear(h.sockets)
	}
}

type socket struct {
	net.Conn

	host *host
}

func (s *socket) Close() error {
	s.host.mu.Lock()
	delete(s.host.sockets, s)
	s.host.mu.Unlock()
	return s.Conn.Close()
}
