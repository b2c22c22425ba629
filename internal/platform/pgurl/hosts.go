package pgurl

import (
	"context"
	"errors"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5/pgconn"
	"golang.org/x/sync/singleflight"
)

const (
	// headStart is how long the host that last served is probed before the others are.
	headStart = 250 * time.Millisecond
	// probeEvery is how often a host that has failed is probed again, while another has yet to answer.
	probeEvery = 250 * time.Millisecond
)

// Hosts finds the host of a URL that meets its target_session_attrs, usually the primary.
// By itself pgx tries the hosts in order for every connection, and waits out its timeout at each silent one.
// With only one host, Hosts does nothing.
type Hosts struct {
	cfg      *pgconn.Config
	all      []*host
	last     atomic.Pointer[host] // the one that was last found
	searches singleflight.Group
	ctx      context.Context //nolint:containedctx // searches are shared, so they cannot use a caller's
	cancel   context.CancelFunc
}

// NewHosts returns the hosts of cfg, which must have a ConnectTimeout. Close them when done.
func NewHosts(cfg *pgconn.Config) *Hosts {
	h := &Hosts{cfg: cfg.Copy()}
	h.ctx, h.cancel = context.WithCancel(context.Background())
	for _, route := range routesOf(cfg) {
		if !slices.ContainsFunc(h.all, func(known *host) bool { return known.has(route) }) {
			h.all = append(h.all, &host{name: route.Host, port: route.Port, sockets: map[*socket]struct{}{}})
		}
	}
	h.last.Store(h.all[0])
	return h
}

// Close ends any search. It leaves connections open.
func (h *Hosts) Close() { h.cancel() }

// Connect opens a connection, with any changes to its configuration that adjust makes.
func (h *Hosts) Connect(ctx context.Context, adjust ...func(*pgconn.Config)) (*pgconn.PgConn, error) {
	cfg := h.cfg.Copy()
	for _, change := range adjust {
		change(cfg)
	}
	if err := h.Choose(ctx, cfg); err != nil {
		return nil, err
	}
	return pgconn.ConnectConfig(ctx, cfg)
}

// Choose narrows the configuration of one new connection to a suitable host.
func (h *Hosts) Choose(ctx context.Context, cfg *pgconn.Config) error {
	if len(h.all) == 1 {
		return nil
	}
	select {
	case found := <-h.searches.DoChan("", h.search):
		if found.Err != nil {
			return found.Err
		}
		chosen := found.Val.(*host)
		chosen.narrow(cfg)
		cfg.DialFunc = chosen.track(cfg.DialFunc)
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Relocate is for when a connection has failed. It looks for a suitable host in the background, and then cuts every
// connection to the others. Calls that wait on a primary that has vanished thus end as soon as there is a new one.
func (h *Hosts) Relocate() {
	if len(h.all) == 1 {
		return
	}
	go func() {
		found, err, _ := h.searches.Do("", h.search)
		if err != nil {
			return
		}
		for _, other := range h.all {
			other.setAbandoned(other != found)
		}
	}()
}

type probeResult struct {
	from *host
	err  error
}

// search returns the first host that proves suitable. It fails once every host has failed, or one has refused the credentials.
func (h *Hosts) search() (any, error) {
	var probes sync.WaitGroup
	defer probes.Wait()
	ctx, cancel := context.WithCancel(h.ctx)
	defer cancel()

	results, first := make(chan probeResult), h.last.Load()
	start := func(target *host) { probes.Go(func() { h.keepProbing(ctx, target, results) }) }
	startOthers := sync.OnceFunc(func() {
		for _, other := range h.all {
			if other != first {
				start(other)
			}
		}
	})
	start(first)
	failures := map[*host]error{}
	for late := time.After(headStart); len(failures) < len(h.all); startOthers() {
		select {
		case a := <-results:
			if a.err == nil {
				return h.use(a.from), nil
			}
			if isFinal(a.err) {
				return nil, a.err
			}
			failures[a.from] = a.err
		case <-late:
		case <-ctx.Done():
			return nil, net.ErrClosed
		}
	}
	var errs []error
	for _, each := range h.all {
		if errors.Is(failures[each], errNotPreferred) {
			return h.use(each), nil
		}
		errs = append(errs, failures[each])
	}
	return nil, errors.Join(errs...)
}

func (h *Hosts) use(suitable *host) *host {
	suitable.setAbandoned(false)
	if former := h.last.Swap(suitable); former != suitable && former.inUse() {
		go h.abandonIfUnsuitable(former)
	}
	return suitable
}

// abandonIfUnsuitable waits for the full timeout, since the former host may have lost the search only by being slow.
func (h *Hosts) abandonIfUnsuitable(former *host) {
	if err := h.probe(h.ctx, former); err != nil && h.ctx.Err() == nil && h.last.Load() != former {
		former.setAbandoned(true)
	}
}

// errNotPreferred is what a primary gives under target_session_attrs=prefer-standby.
var errNotPreferred = errors.New("another host may be preferable")

// probe connects to a host, and returns nil if it is suitable.
func (h *Hosts) probe(ctx context.Context, target *host) error {
	cfg := h.cfg.Copy()
	target.narrow(cfg)
	if validate := cfg.ValidateConnect; validate != nil {
		cfg.ValidateConnect = func(ctx context.Context, conn *pgconn.PgConn) error {
			err := validate(ctx, conn)
			if _, ok := errors.AsType[*pgconn.NotPreferredError](err); ok {
				return errNotPreferred
			}
			return err
		}
	}
	conn, err := pgconn.ConnectConfig(ctx, cfg)
	if err == nil {
		_ = conn.Close(ctx) // only the handshake was needed
	}
	return err
}

// keepProbing repeats its probe until the search ends, as a standby may be promoted meanwhile.
func (h *Hosts) keepProbing(ctx context.Context, target *host, results chan<- probeResult) {
	for {
		select {
		case results <- probeResult{target, h.probe(ctx, target)}:
		case <-ctx.Done():
			return
		}
		select {
		case <-time.After(probeEvery):
		case <-ctx.Done():
			return
		}
	}
}

// isFinal reports whether the other hosts, being copies of one database, would say the same.
func isFinal(err error) bool {
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && slices.Contains([]string{pgerrcode.InvalidPassword, pgerrcode.InvalidCatalogName, pgerrcode.InsufficientPrivilege}, pgErr.Code)
}
