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
	// headStart is how long the host that last served is asked alone.
	headStart = 250 * time.Millisecond
	// askEvery is how often a host that has refused is asked again, while another has yet to answer.
	askEvery = 250 * time.Millisecond
)

// Hosts finds which of a URL's hosts offers the session that the URL asks for. By itself pgx tries them in order for
// every connection, and waits out its timeout at each silent one. With only one host, Hosts does nothing.
type Hosts struct {
	cfg      *pgconn.Config
	all      []*host
	last     atomic.Pointer[host] // the one that was last found
	searches singleflight.Group
	life     context.Context //nolint:containedctx // searches are shared, so they run in no caller's
	end      context.CancelFunc
}

// NewHosts returns the hosts of cfg, which must have a ConnectTimeout. Close them when done.
func NewHosts(cfg *pgconn.Config) *Hosts {
	h := &Hosts{cfg: cfg.Copy()}
	h.life, h.end = context.WithCancel(context.Background())
	for _, route := range routesOf(cfg) {
		if !slices.ContainsFunc(h.all, func(known *host) bool { return known.has(route) }) {
			h.all = append(h.all, &host{name: route.Host, port: route.Port, sockets: map[*socket]struct{}{}})
		}
	}
	h.last.Store(h.all[0])
	return h
}

// Close ends any search. It leaves connections open.
func (h *Hosts) Close() { h.end() }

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

// Choose narrows the configuration of one new connection to the host that is fit for it.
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

// Relocate is for when a connection has failed. It looks for the fit host in the background, and then cuts every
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

type answer struct {
	from *host
	err  error
}

// search returns the first host to prove fit. It fails once every host has failed, or one has refused the credentials.
func (h *Hosts) search() (any, error) {
	var asking sync.WaitGroup
	defer asking.Wait()
	ctx, cancel := context.WithCancel(h.life)
	defer cancel()

	answers, first := make(chan answer), h.last.Load()
	ask := func(whom *host) { asking.Go(func() { h.keepAsking(ctx, whom, answers) }) }
	askOthers := sync.OnceFunc(func() {
		for _, other := range h.all {
			if other != first {
				ask(other)
			}
		}
	})
	ask(first)
	failures := map[*host]error{}
	for late := time.After(headStart); len(failures) < len(h.all); askOthers() {
		select {
		case a := <-answers:
			if a.err == nil {
				return h.settleOn(a.from), nil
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
		if errors.Is(failures[each], errSecondBest) {
			return h.settleOn(each), nil
		}
		errs = append(errs, failures[each])
	}
	return nil, errors.Join(errs...)
}

func (h *Hosts) settleOn(fit *host) *host {
	fit.setAbandoned(false)
	if former := h.last.Swap(fit); former != fit && former.inUse() {
		go h.abandonIfUnfit(former)
	}
	return fit
}

// abandonIfUnfit gives a host all its time to answer, since it may have been passed over for being slow.
func (h *Hosts) abandonIfUnfit(former *host) {
	if err := h.try(h.life, former); err != nil && h.life.Err() == nil && h.last.Load() != former {
		former.setAbandoned(true)
	}
}

// errSecondBest is a primary's answer to target_session_attrs=prefer-standby.
var errSecondBest = errors.New("another host may be preferable")

// try returns nil if a host is fit.
func (h *Hosts) try(ctx context.Context, whom *host) error {
	cfg := h.cfg.Copy()
	whom.narrow(cfg)
	if validate := cfg.ValidateConnect; validate != nil {
		cfg.ValidateConnect = func(ctx context.Context, conn *pgconn.PgConn) error {
			err := validate(ctx, conn)
			if _, ok := errors.AsType[*pgconn.NotPreferredError](err); ok {
				return errSecondBest
			}
			return err
		}
	}
	conn, err := pgconn.ConnectConfig(ctx, cfg)
	if err == nil {
		_ = conn.Close(ctx) // it has shown all that was asked
	}
	return err
}

// keepAsking goes on until the search ends, as a standby may be promoted meanwhile.
func (h *Hosts) keepAsking(ctx context.Context, whom *host, answers chan<- answer) {
	for {
		select {
		case answers <- answer{whom, h.try(ctx, whom)}:
		case <-ctx.Done():
			return
		}
		select {
		case <-time.After(askEvery):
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
