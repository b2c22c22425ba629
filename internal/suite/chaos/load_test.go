//go:build unix && long

package chaos

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

const tables = 6

// load is pairs of players, each at a table, who play short games without a break and write down what they are told.
type load struct {
	replicas [2]*replica
	http     *http.Client
	began    time.Time
	abort    context.CancelCauseFunc // ends the run with a reason
	err      func() error            // that reason
	closing  atomic.Bool
	running  sync.WaitGroup

	plies   [tables]atomic.Int64 // settled at each table
	repeats atomic.Int64         // moves that a retry found to be stored already

	mu    sync.Mutex
	games []*witnessed
}

func startLoad(t *testing.T, replicas [2]*replica, seed uint64) *load {
	t.Helper()
	ctx, abort := context.WithCancelCause(context.Background())
	l := &load{
		replicas: replicas, began: time.Now(), abort: abort, err: func() error { return context.Cause(ctx) },
		// The proxies pick replies by their text, so they must be able to read it.
		http: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 8 * tables, DisableCompression: true}, Timeout: apitest.Timeout},
	}
	t.Cleanup(func() {
		abort(nil)
		l.running.Wait()
		l.http.CloseIdleConnections()
	})
	for table := range tables {
		tokens := [2]string{replicas[0].Player("Ada").Token, replicas[1].Player("Bo").Token}
		rng := rand.New(rand.NewPCG(seed, uint64(1+table)))
		l.start(func() (err error) {
			for n := 0; err == nil && !l.closing.Load(); n++ {
				err = l.playGame(ctx, table, tokens, n, rng)
			}
			return err
		})
	}
	return l
}

func (l *load) start(work func() error) {
	l.running.Go(func() {
		if err := work(); err != nil {
			l.abort(err)
		}
	})
}

// finish lets the games under way end, and their followers catch up.
func (l *load) finish() ([]*witnessed, error) {
	l.closing.Store(true)
	watchdog := time.AfterFunc(2*apitest.Timeout, func() { l.abort(errors.New("a player or follower never reached the end")) })
	defer watchdog.Stop()
	l.running.Wait()
	return l.games, l.err()
}

func (l *load) now() time.Duration { return time.Since(l.began) }

// playGame plays a table's nth game. Every other one has offers and takebacks, and ends in a draw.
func (l *load) playGame(ctx context.Context, table int, tokens [2]string, n int, rng *rand.Rand) error {
	device := func(seat int) *caller { return &caller{load: l, token: tokens[seat], replica: rng.IntN(2)} }
	open, join, status := seating(table, n)
	game, _, err := call[client.Game](ctx, device(0), open, status)
	if err != nil {
		return err
	}
	w := &witnessed{id: game.ID, dealing: game.Takebacks}
	l.mu.Lock()
	l.games = append(l.games, w)
	l.mu.Unlock()

	poller, streamer := device(0), device(1)
	l.start(func() error { return poller.poll(ctx, w) })
	l.start(func() error { return streamer.stream(ctx, w) })
	if game, err = l.renewUntilJoined(ctx, w, tokens, join(game.ID)); err != nil {
		return err
	}
	if *game.FirstSeat == 1 {
		tokens[0], tokens[1] = tokens[1], tokens[0]
	}
	plies := 4 + rng.IntN(20)
	for ply := range plies {
		mover, other := tokens[ply%2], tokens[1-ply%2]
		if w.dealing && ply%4 == 1 {
			if err := l.playAndTakeBack(ctx, w, ply+1, mover, other, rng); err != nil {
				return err
			}
		}
		if _, err := l.contest(ctx, w, ply+1, mover, rng); err != nil {
			return err
		}
		l.plies[table].Add(1)
	}
	if w.dealing {
		return l.agreeDraw(ctx, w, tokens[plies%2], tokens[1-plies%2])
	}
	_, _, err = call[client.Game](ctx, device(0), post(w.path("/resign"), `{}`), http.StatusOK)
	return err
}

// contest sends each replica a different move for one ply, while a third device looks at the game. It returns the two.
func (l *load) contest(ctx context.Context, w *witnessed, ply int, token string, rng *rand.Rand) (rivals [2]attempt, err error) {
	reader := &caller{load: l, token: token, replica: rng.IntN(2)}
	legal, _, err := call[client.LegalMoves](ctx, reader, get(w.path("/legal-moves")), http.StatusOK)
	if err != nil {
		return rivals, err
	}
	if legal.NextPly != ply {
		return rivals, fmt.Errorf("game %s: ply %d was acknowledged, yet the next is said to be %d", w.id, ply-1, legal.NextPly)
	}
	for i, choice := range rng.Perm(len(legal.Moves))[:len(rivals)] {
		rivals[i] = attempt{NewMove: client.NewMove{Ply: &ply, Path: &legal.Moves[choice].Path}, takebacks: w.takebacks}
		if w.dealing {
			rivals[i].Version = &legal.Version
		}
	}
	return rivals, errors.Join(apitest.Together(3, func(i int) error {
		if i == len(l.replicas) {
			return reader.look(ctx, w)
		}
		return (&caller{load: l, token: token, replica: i}).move(ctx, w, rivals[i])
	})...)
}

// attempt is a request for a move.
type attempt struct {
	client.NewMove

	takebacks int  // that came before it was chosen
	late      bool // it has been answered once already
}

func (c *caller) move(ctx context.Context, w *witnessed, m attempt) error {
	body, err := json.Marshal(m.NewMove)
	if err != nil {
		return err
	}
	r := post(w.path("/moves"), string(body))
	a, err := c.settle(ctx, r)
	if err != nil {
		return err
	}
	op := operation{
		ply: *m.Ply, move: pathText(*m.Path), versioned: m.Version != nil, takebacks: m.takebacks, late: m.late, sent: a.sent, received: a.received,
	}
	switch {
	case a.status == http.StatusCreated:
		op.outcome = played
	case a.status == http.StatusOK:
		op.outcome = repeated
		if !m.late {
			c.load.repeats.Add(1)
		}
	case a.status == http.StatusConflict && strings.Contains(string(a.body), `"stale_ply"`):
		op.outcome = refused
	default:
		return a.unexpected(r)
	}
	w.note(op)
	if a.first != a.sent {
		// One operation stands for all the tries that failed. Once the ply is known to be taken, none may have any effect.
		op.outcome, op.sent = unknown, a.first
		w.note(op)
	}
	return nil
}

func (c *caller) look(ctx context.Context, w *witnessed) error {
	game, a, err := call[client.Game](ctx, c, get(w.path("")), http.StatusOK)
	if err != nil {
		return err
	}
	op := operation{outcome: seen, ply: game.Ply, sent: a.sent, received: a.received}
	if game.LastMove != nil {
		op.move = pathText(game.LastMove.Path)
	}
	w.note(op)
	return nil
}

// poll follows a game to its end by long polls.
func (c *caller) poll(ctx context.Context, w *witnessed) error {
	for !w.polled.finished() {
		page, _, err := call[client.EventPage](ctx, c, get(w.path("/events?wait=20&after="+w.polled.place())), http.StatusOK)
		if err != nil {
			return err
		}
		for _, e := range page.Events {
			w.polled = append(w.polled, eventOf(e))
		}
	}
	return nil
}

// stream follows a game to its end as EventSource does.
func (c *caller) stream(ctx context.Context, w *witnessed) error {
	for {
		r := get(w.path("/stream"))
		r.header = http.Header{"Last-Event-Id": {w.streamed.place()}}
		if resp := c.open(ctx, r); resp != nil {
			if err := readStream(resp, &w.streamed); err != nil || w.streamed.finished() {
				return err
			}
		}
		if !c.moveOn(ctx) {
			return context.Cause(ctx)
		}
	}
}

// readStream adds the events of one connection. It ignores a message that was cut short.
func readStream(resp *http.Response, into *events) error {
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: unexpected %d", resp.Request.URL.Path, resp.StatusCode)
	}
	fields := map[string]string{}
	for lines := bufio.NewScanner(resp.Body); lines.Scan(); {
		if name, value, _ := strings.Cut(lines.Text(), ": "); name != "" {
			fields[name] = value
			continue
		}
		if fields["id"] != "" {
			var e client.Event
			if err := json.Unmarshal([]byte(fields["data"]), &e); err != nil {
				return err
			}
			*into = append(*into, eventOf(e))
		}
		clear(fields)
	}
	return nil
}
