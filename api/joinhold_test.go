package api_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestASeatJoinedWithExpiresInLapsesUnlessItIsRenewed(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	for name, id := range map[string]string{"hosted": ada.CreateGame(`{"players": 4}`).ID, "matchmaking": holding(ada, time.Hour).ID} {
		assert.NotNil(t, bo.Join(id, `{"expires_in": 20}`).Seats[1].HeldUntil, name)
		letHoldsAge(srv.DB, id, 15*time.Second)
		renew(bo, id).Want(http.StatusOK)
		letHoldsAge(srv.DB, id, 15*time.Second)
		renew(bo, id).Want(http.StatusOK)
		letHoldsAge(srv.DB, id, 21*time.Second)
		renew(bo, id).Problem(http.StatusConflict, "seat_gone")

		game := srv.Player("Cy").Join(id, nil)
		assert.Equal(t, "Cy", game.Seats[1].Player.Name, name)
		assert.Equal(t, "waiting", game.Status, name)
	}
}

func TestAnInvitedPlayersSeatNeverLapsesToStrangers(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	id := ada.CreateGame(`{"seats": [{"kind": "me"}, {"kind": "invite", "player_id": "` + bo.ID + `"}, {"kind": "open"}]}`).ID
	assert.Nil(t, bo.Join(id, `{"expires_in": 20}`).Seats[1].HeldUntil)
}
