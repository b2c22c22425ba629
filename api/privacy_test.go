package api_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestAGameOnOneDeviceOrWithATypedNameIsUnlistedByDefault(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	for body, want := range map[string]string{
		passAndPlay: "unlisted",
		`{"seats": [{"kind": "me", "label": "Mia, 7"}, {"kind": "bot"}]}`:               "unlisted",
		`{"seats": [{"kind": "me"}, {"kind": "bot", "label": "Grandpa"}]}`:              "unlisted",
		`{"seats": [{"kind": "me"}, {"kind": "me"}], "visibility": "public"}`:           "public",
		`{"seats": [{"kind": "me"}, {"kind": "bot"}]}`:                                  "public",
		`{"seats": [{"kind": "me"}, {"kind": "invite", "player_id": "` + bo.ID + `"}]}`: "public",
		`{}`: "public",
	} {
		assert.Equal(t, want, ada.CreateGame(body).Visibility, body)
	}
}

func TestASeatThatWasKeptForAFriendNeverOpensToStrangersByDefault(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy, stranger := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy"), srv.Player("Stranger")

	declined, left := ada.CreateGame(inviting(bo)).ID, ada.CreateGame(inviting(bo, cy)).ID
	bo.Join(left, nil)
	for _, id := range []string{declined, left} {
		assert.Equal(t, new("declined"), bo.Leave(id).AbortReason)
		stranger.Post(gamePath(id, "/join"), nil).Problem(409, "game_not_active")
	}

	mixed := ada.CreateGame(`{"seats": [{"kind": "me"}, {"kind": "open"}, {"kind": "invite", "player_id": "` + bo.ID + `"}]}`).ID
	stranger.Join(mixed, nil)
	assert.Equal(t, []string{"playing", "open", "invited"}, statesOfSeats(stranger.Leave(mixed)), "that seat was for anyone")
}

func TestABlockPartsTwoPlayersWhoWaitInOneGame(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	for name, c := range map[string]struct {
		blocker, blocked int
		want             []string
	}{
		"the host blocks a guest":  {0, 1, []string{"playing", "open", "playing", "open"}},
		"a guest blocks the host":  {1, 0, []string{"playing", "open", "playing", "open"}},
		"one guest blocks another": {2, 1, []string{"playing", "playing", "open", "open"}},
	} {
		p := guestsNamed(srv, "Ada", "Bo", "Cy")
		id := p[0].CreateGame(`{"players": 4}`).ID
		p[1].Join(id, nil)
		p[2].Join(id, nil)
		block(p[c.blocker], p[c.blocked]).Want(204)
		assert.Equal(t, c.want, statesOfSeats(p[0].Game(id)), name)
	}
}

func TestAGameWithADeletedPlayerHasNoRematch(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	played := bo.Resign(ada.StartGame(nil, bo).ID)
	asked := rematchOf(ada, bo.Resign(ada.StartGame(nil, bo).ID).ID)
	deleteMe(bo).Want(204)

	ada.Post(gamePath(played.ID, "/rematch"), nil).Problem(409, "cannot_rematch")
	ada.Post(gamePath(asked.ID, "/rematch"), nil).Problem(409, "cannot_rematch")
	assert.Empty(t, searchIDs(t, srv.Anonymous(), "joinable=true", 10))
}

func TestHidingAGameHidesItsEarlierAndLaterRematches(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, anyone := srv.Player("Ada"), srv.Anonymous()
	first := ada.Resign(ada.CreateGame(`{"visibility": "public", "seats": [{"kind": "me", "label": "Rude"}, {"kind": "bot", "level": 1}]}`).ID)
	second := ada.Resign(rematchOf(ada, first.ID).ID)
	third := ada.Resign(rematchOf(ada, second.ID).ID)
	other := ada.CreateGame(nil)

	hide(srv, second.ID, true)
	fourth := rematchOf(ada, third.ID)
	assert.Equal(t, []string{other.ID}, searchIDs(t, anyone, "", 10))

	hide(srv, second.ID, false)
	assert.ElementsMatch(t, []string{first.ID, second.ID, third.ID, fourth.ID, other.ID}, searchIDs(t, anyone, "", 10))
}
