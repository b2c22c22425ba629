//go:build unix && long

package chaos

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// onBoth sends one request to each replica at the same moment, and returns the game that one of them answers with.
func (l *load) onBoth(ctx context.Context, token string, r request) (game client.Game, err error) {
	err = errors.Join(apitest.Together(len(l.replicas), func(i int) error {
		answered, _, err := call[client.Game](ctx, &caller{load: l, token: token, replica: i}, r, http.StatusOK)
		if i == 0 {
			game = answered
		}
		return err
	})...)
	return game, err
}

// offer opens an offer, and returns the requests that make it and accept it.
func (l *load) offer(ctx context.Context, w *witnessed, token, kind string) (again, accept request, err error) {
	game, _, err := call[client.Game](ctx, &caller{load: l, token: token}, get(w.path("")), http.StatusOK)
	if err != nil {
		return again, accept, err
	}
	again = post(w.path("/offers"), fmt.Sprintf(`{"kind": %q, "version": %d}`, kind, game.Version))
	if game, err = l.onBoth(ctx, token, again); err != nil {
		return again, accept, err
	}
	if game.Offer == nil {
		return again, accept, fmt.Errorf("game %s: an offer was acknowledged, yet none is open", w.id)
	}
	w.offers++
	return again, post(w.path(fmt.Sprintf("/offers/%d/accept", game.Offer.ID)), ""), nil
}

func (l *load) agreeDraw(ctx context.Context, w *witnessed, asker, other string) error {
	_, accept, err := l.offer(ctx, w, asker, "draw")
	if err == nil {
		_, err = l.onBoth(ctx, other, accept)
	}
	return err
}

// playAndTakeBack has a move overtake an offer, and then takes it back. Late retries arrive during the takeback, and after it.
func (l *load) playAndTakeBack(ctx context.Context, w *witnessed, ply int, mover, other string, rng *rand.Rand) error {
	if _, _, err := l.offer(ctx, w, other, "draw"); err != nil {
		return err
	}
	rivals, err := l.contest(ctx, w, ply, mover, rng)
	if err != nil {
		return err
	}
	again, accept, err := l.offer(ctx, w, mover, "takeback")
	if err != nil {
		return err
	}
	bare := rivals[slices.IndexFunc(rivals[:], func(m attempt) bool { return pathText(*m.Path) == w.lastAcknowledged() })]
	bare.Version = nil
	retries := append(rivals[:], bare)
	for range 2 {
		sent := l.now()
		if err := errors.Join(apitest.Together(len(retries)+2, func(i int) (err error) {
			switch i {
			case len(retries):
				_, err = l.onBoth(ctx, mover, again)
			case len(retries) + 1:
				_, err = l.onBoth(ctx, other, accept)
				w.note(operation{outcome: takenBack, takebacks: w.takebacks, sent: sent, received: l.now()})
			default:
				retry := retries[i]
				retry.late = true
				err = (&caller{load: l, token: mover, replica: i % 2}).move(ctx, w, retry)
			}
			return err
		})...); err != nil {
			return err
		}
	}
	w.takebacks++
	return nil
}

// lastAcknowledged returns the move that won the last contest.
func (w *witnessed) lastAcknowledged() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, op := range slices.Backward(w.operations) {
		if op.acknowledged() {
			return op.move
		}
	}
	return ""
}

// checkOffers wants each offer made once and closed once, and each takeback to happen once, however often they were sent.
func checkOffers(h history) error {
	for _, w := range h.games {
		stored := map[string]int{}
		for _, e := range h.stored[w.id] {
			stored[e.kind]++
		}
		if stored["offered"] != w.offers || stored["offer_closed"] != w.offers || stored["taken_back"] != w.takebacks {
			return fmt.Errorf("game %s: acknowledged %d offers and %d takebacks, stored %v", w.id, w.offers, w.takebacks, stored)
		}
	}
	return nil
}
