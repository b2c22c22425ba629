package api_test

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestPlayersOfPublicGamesAreFoundByTheStartOfANameOrUsernameInAnyCase(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	long := strings.Repeat("𠮷", 40)
	for _, name := range []string{"Adam", "ada", "ADA", "Bo", "Élodie", "élan", "Александра", "аЛЕКСЕЙ", "李雷", "100%", "a.(*", long, long} {
		srv.Player(name).CreateGame(nil)
	}
	for username, name := range map[string]string{"ada_l": "Countess", "adele": "Adele"} {
		p := signUp(srv, username)
		patchMe(p, map[string]string{"name": name}).Want(200)
		p.CreateGame(nil)
	}
	invited, gone := srv.Player("Ada, only invited"), srv.Player("Ada, deleted")
	srv.Player("Host").CreateGame(inviting(invited))
	srv.Player("Ada, in private").CreateGame(`{"visibility": "unlisted"}`)
	gone.CreateGame(nil)
	deleteMe(gone).Want(204)

	for prefix, want := range map[string][]string{
		"aD": {"ada", "ada", "countess", "adam", "adele"}, "éL": {"élodie", "élan"}, "АЛЕКСА": {"александра"},
		"алекс": {"александра", "алексей"}, "李": {"李雷"}, "a.(": {"a.(*"}, "%": nil, "_": nil, `\`: nil, "da": nil, long: {long, long},
	} {
		var found []string
		for _, p := range slices.Concat(allPages[client.Player](t, srv.Anonymous(), "/v1/player-search?limit=1&name="+url.QueryEscape(prefix))...) {
			found = append(found, strings.ToLower(p.Name))
		}
		assert.Equal(t, want, found, prefix)
	}
	assert.Len(t, apitest.JSON[client.PlayerList](srv.Anonymous().Get("/v1/player-search?name=+bo+"), 200).Items, 1)
	srv.Anonymous().Get("/v1/player-search?name=%00").Invalid("name")
	srv.Anonymous().Get("/v1/player-search?name=a&cursor=x").Invalid("cursor")
}
