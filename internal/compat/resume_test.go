//go:build long

package compat

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestAnOldReviewIsMadeAgainWhenItIsRead(t *testing.T) {
	t.Parallel()
	r := releases(t)[1] // the first with reviews
	u := r.upgrade(t, shortOutage)
	assert.Zero(t, u.DB.Count("jobs WHERE kind = 'review'"))
	review := apitest.JSON[client.Review](u.as("Ada").Get("/v1/games/"+r.Games["timeout"]+"/review?wait=60"), http.StatusOK)
	require.Len(t, review.Moves, 3)
	for _, m := range review.Moves {
		require.Len(t, m.Chances, 2)
		assert.InDelta(t, 1, m.Chances[0]+m.Chances[1], 0.002)
	}
}

func TestTheExplorerGainsTheGamesOfAnOldDatabase(t *testing.T) {
	t.Parallel()
	for _, r := range releases(t) {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			u := r.upgrade(t, shortOutage)
			u.awaitExplorer(t)
			assert.NotEmpty(t, apitest.JSON[client.Exploration](u.Anonymous().Get("/v1/explorer"), http.StatusOK).Moves)
		})
	}
}

func TestOldPasswordsAndTokensWorkUnlessThePlayerWasDeleted(t *testing.T) {
	t.Parallel()
	for _, r := range releases(t) {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			u := r.upgrade(t, shortOutage)
			session := apitest.JSON[client.Session](u.Anonymous().Post("/v1/tokens", adasSignIn), http.StatusCreated)
			assert.Equal(t, r.Players["Ada"].ID, session.Player.ID)
			for name := range r.Players {
				if me := u.as(name).Get("/v1/me"); name == "Deleted" {
					me.Problem(http.StatusUnauthorized, "unauthenticated")
				} else {
					assert.Equal(t, name, apitest.JSON[client.Player](me, http.StatusOK).Name)
				}
			}
		})
	}
}

func TestOldLiveGamesArePlayedOnToTheirEnd(t *testing.T) {
	t.Parallel()
	for _, r := range releases(t) {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			u := r.upgrade(t, shortOutage)
			ada, bo, cy := u.as("Ada"), u.as("Bo"), u.as("Cy")

			assert.Equal(t, r.Games["live_waiting"], createOnce(ada).ID, "a repeat finds the game that the release created")
			assert.Len(t, apitest.JSON[client.Inbox](bo.Get("/v1/me/inbox"), http.StatusOK).Invitations, 3)
			bo.Get("/v1/games/"+r.Games["live_private"]).Problem(http.StatusNotFound, "not_found")

			bo.Join(r.Games["live_private"], client.Join{JoinCode: &r.JoinCode})
			bo.Join(r.Games["live_waiting"], nil)
			bo.Join(r.Games["live_invited"], nil)
			bo.Post("/v1/games/"+r.Games["rated"]+"/rematch", nil).Want(http.StatusOK)
			assert.Equal(t, r.Games["live_matchmaking"], matchmake(bo).ID)

			for _, name := range []string{"live", "live_clock", "live_private", "live_waiting", "live_invited", "live_rematch", "live_matchmaking"} {
				game := ada.Game(r.Games[name])
				require.Equal(t, "active", game.Status, name)
				for range 2 {
					mover := map[string]*apitest.Player{ada.ID: ada, bo.ID: bo}[game.Seats[*game.Turn].Player.ID]
					game = mover.PlayAny(game.ID).Game
				}
				assert.Equal(t, "finished: resigned", ending(bo.Resign(game.ID)), name)
			}
			stats := apitest.JSON[client.PlayerStats](ada.Get("/v1/players/"+ada.ID+"/stats"), http.StatusOK)
			require.NotNil(t, stats.Rating)
			assert.Equal(t, 3, stats.Rating.Games, "two rated games add to the release's one")

			await(t, cy, r.Games["live_bot"], func(g client.Game) bool { return *g.Turn == 0 })
			cy.PlayAny(r.Games["live_bot"])
			r.verify(t, u)
		})
	}
}

func TestOldClocksAndExpiriesRunOutIfTheUpgradeComesYearsLater(t *testing.T) {
	t.Parallel()
	for _, r := range releases(t) {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			u := r.upgrade(t, 10*365*24*time.Hour)
			ada := u.as("Ada")
			assert.Equal(t, "finished: timeout", ending(await(t, ada, r.Games["live_clock"], isOver)))
			assert.Equal(t, "aborted: expired", ending(await(t, ada, r.Games["live_waiting"], isOver)))
			assert.Equal(t, "active", ending(ada.Game(r.Games["live"])))
			r.verify(t, u)
		})
	}
}

func TestTheTimeThatAnUpgradeTakesIsChargedToNoClock(t *testing.T) {
	t.Parallel()
	r := releases(t)[0] // the one that marked no time
	db, _ := r.restore(t, 365*24*time.Hour)
	ada := upgrade{Server: db.Serve(), players: r.Players}.as("Ada")
	game := await(t, ada, r.Games["live_clock"], func(g client.Game) bool { return isOver(g) || g.Deadline.After(time.Now()) })
	assert.Equal(t, "active", game.Status)
}

func TestLabelsThatTheFirstReleaseLeftInARematchGoWithTheirDeletedAuthor(t *testing.T) {
	t.Parallel()
	r := releases(t)[0]
	db, _ := r.restore(t, shortOutage)
	db.Exec(`UPDATE games SET creator_id = $1 WHERE rematch_game_id = $2`, r.Players["Deleted"].ID, r.Games["live_rematch"])
	db.Exec(`UPDATE seats SET label = 'Theirs' WHERE game_id = $1`, r.Games["live_rematch"])
	kept := db.Exec(`UPDATE seats SET label = 'Kept' WHERE game_id = $1`, r.Games["live"])

	db.Serve()
	assert.Zero(t, db.Count(`seats WHERE label = 'Theirs'`))
	assert.Equal(t, kept, db.Count(`seats WHERE label = 'Kept'`))
}

func TestAnOldQueuedWebhookIsDelivered(t *testing.T) {
	t.Parallel()
	for _, r := range releases(t) {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			endpoint := newReceiver(t, http.StatusNoContent)
			u := r.upgrade(t, shortOutage, endpoint.configure)
			for {
				// The bot's move sends one too.
				if body := endpoint.next(t); strings.Contains(fmt.Sprint(body), r.Games["announced"]) {
					assert.Empty(t, differences("", r.Webhook, body, u.shift))
					return
				}
			}
		})
	}
}
