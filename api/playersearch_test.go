package api_test

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/migrations"
)

// namesFound returns in lower case the names that a search finds, a page for each.
func namesFound(t *testing.T, srv *apitest.Server, prefix string) (found []string) {
	t.Helper()
	for _, p := range slices.Concat(allPages[client.Player](t, srv.Anonymous(), "/v1/player-search?limit=1&name="+url.QueryEscape(prefix))...) {
		found = append(found, strings.ToLower(p.Name))
	}
	return found
}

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
		"aD": {"ada", "ada", "countess", "adam", "adele"}, "éL": {"élan", "élodie"}, "АЛЕКСА": {"александра"},
		"алекс": {"александра", "алексей"}, "李": {"李雷"}, "a.(": {"a.(*"}, "%": nil, "_": nil, `\`: nil, "da": nil, long: {long, long},
	} {
		assert.Equal(t, want, namesFound(t, srv, prefix), prefix)
	}
	assert.Len(t, apitest.JSON[client.PlayerList](srv.Anonymous().Get("/v1/player-search?name=+bo+"), 200).Items, 1)
	srv.Anonymous().Get("/v1/player-search?name=%00").Invalid("name")
	srv.Anonymous().Get("/v1/player-search?name=a&cursor=x").Invalid("cursor")
}

func TestEverySearchByNameIgnoresAccentsAndUnicodeFormAndMatchesAnyWord(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	wide := strings.Repeat("\ufdfa", 40) // each folds to 18 characters
	for _, name := range []string{"José", "Jose\u0301 II", "Ada Lovelace", "Lady Ada", "Ada", "Ada Adams", "陈小明", wide, wide} {
		srv.Player(name).CreateGame(nil)
	}
	jose := []string{"josé", "jose\u0301 ii"}
	for prefix, want := range map[string][]string{
		"jose": jose, "JOSÉ": jose, "jose\u0301": jose, "Lovelace": {"ada lovelace"}, "ada  lov": {"ada lovelace"}, "velace": nil,
		"ada": {"ada", "lady ada", "ada adams", "ada lovelace"}, "adam": {"ada adams"}, "小明": {"陈小明"}, wide: {wide, wide},
	} {
		assert.Equal(t, want, namesFound(t, srv, prefix), prefix)
		assert.Len(t, apitest.JSON[client.PlayerList](srv.Admin().Get("/v1/admin/players?query="+url.QueryEscape(prefix)), 200).Items, len(want), prefix)
	}
}

func TestAPlayerIsFoundOnlyWhileUnbannedAndSeatedInAPublicGame(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	found := func() bool { return len(namesFound(t, srv, "ada")) > 0 }
	first, second := bo.CreateGame(`{"players": 3}`).ID, bo.CreateGame(`{"players": 3}`).ID
	assert.False(t, found(), "with no game")
	ada.Join(first, nil)
	ada.Join(second, nil)
	ada.Post(gamePath(first, "/leave"), nil).Want(200)
	assert.True(t, found(), "with one seat left")
	ada.Post(gamePath(second, "/leave"), nil).Want(200)
	assert.False(t, found(), "having left both")

	game := bo.Resign(bo.StartGame(nil, ada).ID)
	hide(srv, game.ID, true)
	assert.False(t, found(), "with a hidden game")
	hide(srv, game.ID, false)
	assert.True(t, found(), "with it shown again")

	override(srv, ada, `{"banned": true}`)
	assert.False(t, found(), "banned")
	assert.Len(t, apitest.JSON[client.PlayerList](srv.Admin().Get("/v1/admin/players?query=ada"), 200).Items, 1)
	override(srv, ada, `{"banned": false}`)
	assert.True(t, found(), "no longer banned")
	patchMe(ada, `{"name": "Countess"}`).Want(200)
	assert.False(t, found(), "by an old name")
	assert.Equal(t, []string{"countess"}, namesFound(t, srv, "count"))
}

func TestPlayersOfEarlierReleasesAreFoundAsNewOnesAre(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	srv.Player("Émile Zola").CreateGame(nil)
	srv.Player("Zoë, in private")
	banned := srv.Player("Zorro")
	banned.CreateGame(nil)
	override(srv, banned, `{"banned": true}`)
	srv.Anonymous().Post("/v1/players", `{"name": "Zobrist", "engine": true}`).Want(201)
	srv.Stop()
	srv.DB.Exec(`INSERT INTO players (id, name, created_at) SELECT md5(n::text)::uuid, 'Guest', now() FROM generate_series(1, 250) n`)
	require.NoError(t, migrations.To(t.Context(), srv.DB.URL, 14))

	srv = srv.DB.Serve()
	waitUntil(t, "the job is done", func() bool { return srv.DB.Count("jobs WHERE kind = 'search_backfill'") == 0 })
	assert.Equal(t, []string{"zobrist", "émile zola"}, namesFound(t, srv, "zo"))
	assert.Equal(t, 250, srv.DB.Count("search_terms WHERE term = 'guest'"))
}
