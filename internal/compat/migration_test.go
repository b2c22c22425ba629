//go:build long

package compat

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestEveryFieldOfAWebhookThatTheFirstReleaseQueuedIsDelivered(t *testing.T) {
	t.Parallel()
	r, endpoint := releases(t)[0], newReceiver(t, http.StatusNoContent)
	db, _ := r.restore(t, shortOutage)
	db.Exec(`UPDATE webhooks SET type = 'finished', actor_id = NULL, deadline = '2030-01-02 03:04:05.678+02', reason = 'resigned', rank = 2`)
	db.Serve(endpoint.configure)
	for {
		if data := endpoint.next(t).(map[string]any)["data"].(map[string]any); data["game_id"] == r.Games["announced"] {
			assert.Subset(t, data, map[string]any{"deadline": "2030-01-02T01:04:05.678Z", "reason": "resigned", "rank": 2.0})
			assert.NotContains(t, data, "actor")
			return
		}
	}
}

func TestOldUnfinishedGamesAreFoundByTheirLength(t *testing.T) {
	t.Parallel()
	for _, r := range releases(t) {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			u := r.upgrade(t, time.Minute)
			list := func(filter string) []client.Game {
				return apitest.JSON[client.GameList](u.Anonymous().Get("/v1/games?status=active&"+filter), http.StatusOK).Items
			}
			active := list("")
			require.NotEmpty(t, active)
			for _, g := range active {
				if g.ID != r.Games["live_bot"] { // which goes on
					found := list(fmt.Sprintf("min_ply=%d&max_ply=%[1]d", g.Ply))
					assert.True(t, slices.ContainsFunc(found, func(f client.Game) bool { return f.ID == g.ID }), "ply %d", g.Ply)
				}
			}
		})
	}
}
