//go:build unix && long

package chaos

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// seating returns the request that opens a table's nth game, the one that fills it, and the status of the first.
// Every third game comes from matchmaking, where the turn limit keeps the tables apart.
func seating(table, n int) (open request, join func(id string) request, status int) {
	settings := fmt.Sprintf(`"clock": {"turn_seconds": 20}, "takebacks": %t, "expires_in": 600`, n%2 == 0)
	if n%3 == 1 {
		open = post("/v1/matchmaking", fmt.Sprintf(`{"rules": {"turn_limit": %d}, %s}`, 200+table, settings))
		join, status = func(string) request { return open }, http.StatusOK
	} else {
		open = post("/v1/games", `{"first_seat": 0, `+settings+`}`)
		join, status = func(id string) request { return post("/v1/games/"+id+"/join", `{}`) }, http.StatusCreated
	}
	open.header = http.Header{"Idempotency-Key": {fmt.Sprint("game-", n)}}
	return open, join, status
}

// renewUntilJoined has the first player renew on both replicas: while they wait, as the second joins, and late.
// It returns the game that has started.
func (l *load) renewUntilJoined(ctx context.Context, w *witnessed, tokens [2]string, join request) (client.Game, error) {
	renew := post(w.path("/renew"), "")
	renewed, err := l.onBoth(ctx, tokens[0], renew)
	if err != nil {
		return renewed, err
	}
	game, _, err := call[client.Game](ctx, &caller{load: l, token: tokens[0], replica: 1}, get(w.path("")), http.StatusOK)
	if err != nil {
		return game, err
	}
	if game.Version != 1 || game.ExpiresAt.Before(*renewed.ExpiresAt) {
		return game, fmt.Errorf("game %s was renewed until %v, yet is at version %d and expires at %v", w.id, renewed.ExpiresAt, game.Version, game.ExpiresAt)
	}
	if err := errors.Join(apitest.Together(2, func(seat int) error {
		_, err := l.onBoth(ctx, tokens[seat], []request{renew, join}[seat])
		return err
	})...); err != nil {
		return game, err
	}
	if game, err = l.onBoth(ctx, tokens[0], renew); err != nil {
		return game, err
	}
	const afterStart = "/events?after=3" // created, joined and started; since then only an outage may have added any
	page, _, err := call[client.EventPage](ctx, &caller{load: l, token: tokens[0]}, get(w.path(afterStart)), http.StatusOK)
	if err == nil && (game.Status != "active" || slices.ContainsFunc(page.Events, func(e client.Event) bool { return e.Type != "clock_resumed" })) {
		err = fmt.Errorf("game %s was joined, yet after a late renewal is %s with the events %v", w.id, game.Status, page.Events)
	}
	return game, err
}
