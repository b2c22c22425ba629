//go:build long

package api_test

import (
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestABystandersBotDoesNotWaitForAllTheTurnsThatOthersHaveQueued(t *testing.T) {
	t.Parallel()
	const botsOnly = `{"seats": [{"kind": "bot", "level": 5}, {"kind": "bot", "level": 5}]}`
	for name, body := range map[string]string{"against people": botFirst(5), "among bots": botsOnly} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			srv := apitest.Start(t)
			srv.DB.Trigger("BEFORE INSERT ON games", "NEW.bot_due_at = now() + interval '1 day'; RETURN NEW") // no turn starts until all are queued
			for range 3 {
				guest := srv.Player("Guest")
				for range 30 {
					guest.CreateGame(body)
				}
			}
			id := srv.Player("Ada").CreateGame(body).ID
			srv.DB.Exec(`UPDATE games SET bot_due_at = started_at`)

			waitUntil(t, "Ada's bot has moved", func() bool { return srv.DB.Count(`moves WHERE game_id = $1`, id) > 0 })
			assert.Less(t, srv.DB.Count(`moves WHERE played_at < (SELECT played_at FROM moves WHERE game_id = $1 AND ply = 1)`, id), 60)
		})
	}
}

func TestABystandersDeadlineIsClaimedAfterOneBatchOfAnotherPlayers(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	guest := srv.Player("Guest")
	for range 20 {
		guest.CreateGame(nil)
	}
	id := srv.Player("Ada").CreateGame(nil).ID
	srv.Stop()
	srv.DB.Exec(`UPDATE games SET due_at = created_at`)

	store := openStore(t, srv.DB).Games
	claim := func() []uuid.UUID {
		games, err := store.ClaimDeadlines(t.Context(), 4, time.Hour)
		require.NoError(t, err)
		require.Len(t, games, 4)
		return games
	}
	assert.NotContains(t, claim(), uuid.MustParse(id))
	assert.Contains(t, claim(), uuid.MustParse(id))
}

// The test is not parallel, since under the race detector a review's job needs a core to itself.
func TestAReviewsJobsAndAGamesWebhooksBelongToThePlayerWhoCausedThem(t *testing.T) {
	r := newReceiver(t)
	srv := apitest.Start(t, r.configure)
	srv.DB.Trigger("BEFORE DELETE ON jobs", "NEW = NULL; RETURN NEW") // which keeps those that are done
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	game := ada.StartGame(seatZeroFirst, bo)
	for ply := range 14 { // more than one job reviews
		[]*apitest.Player{ada, bo}[ply%2].PlayAny(game.ID)
	}
	bo.Post(gamePath(bo.Resign(game.ID).ID, "/review"), nil).Want(200)

	waitUntil(t, "both of the review's jobs are Bo's", func() bool { return srv.DB.Count(`jobs WHERE kind = 'review' AND caused_by = $1`, bo.ID) == 2 })
	assert.Greater(t, srv.DB.Count(`jobs WHERE kind = 'webhook' AND caused_by = $1`, ada.ID), 14)
}
