//go:build long

package main

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// operator runs sternhalma admin with the same flags each time.
type operator struct {
	t     *testing.T
	flags []string
}

func operatorOf(t *testing.T, srv *apitest.Server) operator {
	t.Helper()
	return operator{t, []string{"--database-url", srv.DB.URL}}
}

func (o operator) pipe(stdin string, args ...string) outcome {
	o.t.Helper()
	cmd := apitest.Command(o.t, slices.Concat([]string{"admin"}, args, o.flags)...)
	cmd.Stdin = strings.NewReader(stdin)
	return finish(o.t, cmd)
}

func (o operator) try(args ...string) outcome { return o.pipe("", args...) }
func (o operator) do(args ...string) string   { return o.try(args...).output(o.t) }

func printed[T any](o operator, args ...string) (value T) {
	o.t.Helper()
	require.NoError(o.t, json.Unmarshal([]byte(o.do(append(args, "--json")...)), &value))
	return value
}

func signUp(srv *apitest.Server, name, username string) *apitest.Player {
	body := map[string]string{"name": name, "username": username, "password": "the first password", "device": "Old phone"}
	return srv.As(apitest.JSON[client.Session](srv.Anonymous().Post("/v1/players", body), http.StatusCreated))
}

func signIn(srv *apitest.Server, username, password string) apitest.Reply {
	return srv.Anonymous().Post("/v1/tokens", map[string]string{"username": username, "password": password})
}

func report(by, about *apitest.Player, text string) client.Report {
	body := client.NewReport{PlayerID: about.ID, Reason: "abuse", Text: &text}
	return apitest.JSON[client.Report](by.Post("/v1/reports", body), http.StatusCreated)
}

func TestTheCommandsChangesSendTheWebhooksThatTheServerIsSetToSend(t *testing.T) {
	t.Parallel()
	var received sync.Map
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var hook struct{ Type string }
		if json.NewDecoder(r.Body).Decode(&hook) == nil {
			received.Store(hook.Type, true)
		}
	}))
	t.Cleanup(receiver.Close)
	flags := []string{
		"--webhook-url", receiver.URL, "--webhook-types", "finished,token_revoked,player_deleted",
		"--webhook-secret", "whsec_" + base64.StdEncoding.EncodeToString([]byte(strings.Repeat("k", 32))),
	}
	db := apitest.MigratedDatabase(t)
	srv, admin := db.Spawn(flags...), operator{t, []string{"--database-url", db.URL}}
	signUp(srv, "Ada", "ada").StartGame(nil, srv.Player("Bo"))

	admin.do("ban", "Bo")
	admin.do("password", "ada")
	admin.do("delete", "Bo", "--yes")
	for _, kind := range []string{"finished", "token_revoked", "player_deleted"} {
		require.Eventually(t, func() bool { _, ok := received.Load(kind); return ok }, apitest.Timeout, 10*time.Millisecond, kind)
	}

	const queued = "jobs WHERE kind = 'webhook'"
	srv.Player("Cy")
	srv.Player("Di")
	require.Eventually(t, func() bool { return db.Count(queued) == 0 }, apitest.Timeout, 10*time.Millisecond)
	srv.Stop()
	admin.do("delete", "Cy", "--yes")
	assert.Equal(t, 1, db.Count(queued), "it waits for the server to start again")

	db.Spawn().Stop()
	admin.do("delete", "Di", "--yes")
	assert.Equal(t, 1, db.Count(queued), "a server without webhooks has turned them off")
}

func TestTwoUnicodeFormsOfANameAreADoubtToo(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	srv.Player("Jos\u00e9")
	srv.DB.Exec(`UPDATE players SET name = $2 WHERE id = $1`, srv.Player("Jos\u00e9").ID, "Jose\u0301")
	assert.Contains(t, operatorOf(t, srv).try("ban", "Jos\u00e9").stderr, "several players")
	assert.Zero(t, srv.DB.Count("players WHERE banned"))
}

func TestAPlayerIsFoundByIDUsernameOrNameAndADoubtChangesNothing(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	admin := operatorOf(t, srv)
	lovelace, adam, guest := signUp(srv, "Ada Løvelace, Countess of Lovelace", "countess"), signUp(srv, "Adam", "ada"), srv.Player("Ada")
	for i := range 50 { // who all come before Adam in a search
		srv.Player(fmt.Sprint("Ada ", i))
	}
	for _, query := range []string{lovelace.ID, "COUNTESS", " ada LØVELACE, countess of lovelace"} {
		assert.Equal(t, lovelace.ID, printed[client.AdminPlayer](admin, "show", query).Player.ID, query)
	}

	found := printed[client.PlayerList](admin, "find", "ADA").Items
	require.Len(t, found, 50)
	assert.Equal(t, adam.ID, found[0].ID, "a whole username comes first")

	several := admin.try("ban", "ada")
	assert.Equal(t, 1, several.code)
	assert.Regexp(t, adam.ID+".* Adam\n"+guest.ID+".* Ada\nsternhalma: several players", several.stderr)
	partial := admin.try("ban", "count")
	assert.Equal(t, 1, partial.code)
	assert.Regexp(t, lovelace.ID+".*\nsternhalma: no player", partial.stderr)
	assert.Contains(t, admin.try("ban", "Zed").complaint(t), `no player has the username or name "Zed"`)
	assert.Contains(t, admin.try("delete", "adam").complaint(t), `"Adam" (`+adam.ID+`) for good; add --yes`)
	assert.Equal(t, "No actions.\n", admin.do("log"))
	adam.Get("/v1/me").Want(http.StatusOK)
}

func TestAPlayersPageHasTheirDevicesGamesAndReportsWhoseTextStaysText(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	admin := operatorOf(t, srv)
	ada, bo := srv.Player("Ada"), signUp(srv, "Bo", "bo")
	game := ada.StartGame(nil, bo)
	ada.Resign(game.ID)
	filed := report(ada, bo, "one\r\ntwo \x1b[2J\u009b\u202eend")

	const when, escaped = `\d{4}-\S+Z`, `one\r\ntwo \x1b[2J\u009b\u202eend`
	page := admin.do("show", "bo")
	assert.Regexp(t, `LAST USED +DEVICE\n`+when+` +`+when+` +Old phone\n`, page)
	assert.Regexp(t, game.ID+` +`+when+` +finished .* Ada \(#2\), Bo \(#1\)\n`, page)
	assert.Regexp(t, filed.ID+`.* abuse .*`+ada.ID+` +Ada +- +`+regexp.QuoteMeta(escaped)+"\n$", page)
	assert.Regexp(t, "^REPORT .*\n"+filed.ID+`.*`+bo.ID+` +Bo +- +`+regexp.QuoteMeta(escaped)+"\n$", admin.do("reports"))

	asJSON := admin.do("show", "bo", "--json")
	assert.JSONEq(t, string(srv.Admin().Get("/v1/admin/players/"+bo.ID).Body), asJSON)
	assert.Contains(t, asJSON, `one\r\ntwo \u001b[2J\u009b\u202eend`)
}

func TestAReportedMessageAndItsGameArePrinted(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	admin, ada, bo := operatorOf(t, srv), srv.Player("Ada"), srv.Player("Bo")
	id := ada.StartGame(`{"visibility": "private"}`, bo).ID
	message := apitest.JSON[client.Message](bo.Post("/v1/games/"+id+"/messages", `{"text": "Rude\u200b"}`), http.StatusCreated)
	assert.NotZero(t, admin.try("game", id).code)
	ada.Post("/v1/reports", client.NewReport{PlayerID: bo.ID, GameID: &id, MessageID: &message.ID, Reason: "abuse"}).Want(http.StatusCreated)
	assert.Contains(t, admin.do("reports"), `Rude\u200b`)
	assert.Contains(t, admin.do("game", id), `Rude\u200b`)
}

func TestAPlayersPageGivesTheIDOfEachOpponentMostFrequentFirst(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	for _, opponent := range []*apitest.Player{bo, cy, cy, cy, bo} {
		ada.StartGame(nil, opponent)
	}
	assert.Regexp(t, `\nOPPONENT +GAMES +NAME\n`+cy.ID+` +3 +Cy\n`+bo.ID+` +2 +Bo\n\n`, operatorOf(t, srv).do("show", ada.ID))
}

func TestTheLogShowsNoTargetForAnActionOnTheWholeServer(t *testing.T) {
	t.Parallel()
	admin := operatorOf(t, apitest.Start(t))
	admin.do("rebuild-ratings")
	assert.Regexp(t, `command +rebuild_ratings +-\n$`, admin.do("log"))
}

func TestReportsAreFilteredAndPaged(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	admin := operatorOf(t, srv)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	ofBo, ofAda := report(ada, bo, "a").ID, report(bo, ada, "b").ID
	ids := func(flags ...string) (ids []string) {
		for _, r := range printed[client.ReportList](admin, append([]string{"reports"}, flags...)...).Items {
			ids = append(ids, r.ID)
		}
		return ids
	}
	assert.Equal(t, []string{ofBo}, ids("--player", "Bo"))
	assert.Equal(t, []string{ofAda}, ids("--reporter", "Bo"))
	first := admin.try("reports", "--limit", "1")
	rest := ids(regexp.MustCompile(`--cursor=\S+`).FindString(first.stderr))
	require.Len(t, rest, 1)
	assert.NotContains(t, first.stdout, rest[0])

	admin.do("resolve", ofBo)
	assert.Equal(t, []string{ofAda}, ids())
	assert.Equal(t, []string{ofBo}, ids("--status", "resolved"))
	assert.Len(t, ids("--status", "all"), 2)
	assert.False(t, printed[client.Report](admin, "reopen", ofBo).Resolved)
}

func TestANewPasswordIsGeneratedOrReadAndNeverLogged(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	admin := operatorOf(t, srv)
	srv.Player("Ada")

	generated := admin.try("password", "Ada", "--username", "ada")
	password := regexp.MustCompile(`Password +(\S{26})\n`).FindStringSubmatch(generated.output(t))[1]
	assert.NotContains(t, generated.stderr, password)
	signIn(srv, "ada", password).Want(http.StatusCreated)
	signIn(srv, "ada", printed[struct{ Password string }](admin, "password", "ada").Password).Want(http.StatusCreated)

	chosen := admin.pipe(" one of her own \r\n", "password", "ada", "--stdin")
	assert.NotContains(t, chosen.output(t)+chosen.stderr, "her own")
	for input, want := range map[string]string{"": "password", "two long\nlines of text": "one line", "not UTF-8 \xff": "UTF-8"} {
		assert.Contains(t, admin.pipe(input, "password", "ada", "--stdin").complaint(t), want)
	}
	signIn(srv, "ada", " one of her own ").Want(http.StatusCreated)
}

func TestBadArgumentsOfAdminGetOneLineAndChangeNothing(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	admin, absent := operatorOf(t, srv), uuid.NewString()
	srv.Player("Ada")
	signUp(srv, "Bo", "bo")
	for command, want := range map[string]string{
		"rename Ada":                     "--name",
		"rename Ada --name a\u202eb":     "name",
		"rename bo --username bø":        "username",
		"password Ada":                   "needs a username",
		"password Ada --username BO":     "username",
		"token":                          "either a player",
		"token Ada --external-id 1":      "either a player",
		"token --external-id ø --name A": "external_id",
		"ban \x1b[2J":                    "id, username or name",
		"ban " + absent:                  "no such player",
		"resolve " + absent:              "no such report",
		"hide ..":                        "not a game's id",
		"log --limit 201":                "limit",
	} {
		assert.Contains(t, admin.try(strings.Fields(command)...).complaint(t), want, command)
	}
	assert.Zero(t, srv.DB.Count("admin_actions"))
	assert.Contains(t, sternhalma(t, "serve", "--webhook-types", "shouting").complaint(t), "shouting")

	empty, mistyped := apitest.NewDatabase(t), filepath.Join(t.TempDir(), "mistyped")
	assert.Contains(t, sternhalma(t, "admin", "log", "--database-url", empty.URL).complaint(t), "no Sternhalma tables")
	sternhalma(t, "admin", "log", "--data-dir", mistyped).complaint(t)
	assert.NoDirExists(t, mistyped)
}

func TestEveryCommandOfTheManualsModerationRunsAndIsLogged(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := signUp(srv, "Ada", "ada"), srv.Player("Rude")
	game := ada.StartGame(nil, bo)
	const plan = `{"name": "Rude cup", "format": "swiss", "clock": {"turn_seconds": 60}, "visibility": "unlisted"}`
	tournament := apitest.JSON[client.Tournament](ada.Post("/v1/tournaments", plan), http.StatusCreated)

	script := strings.Join(codeBlocks(t, "docs/operations.md", "Moderation", "sh"), "") + `
		sternhalma admin token --external-id user-4711 --name Cy`
	cmd, program := exec.Command("bash", "-euc", script), apitest.Command(t)
	cmd.Env = slices.Concat(program.Env, []string{
		"PATH=" + filepath.Dir(program.Path) + ":" + os.Getenv("PATH"), "STERNHALMA_DATABASE_URL=" + srv.DB.URL,
		"PLAYER=" + bo.ID, "REPORTER=" + ada.ID, "GAME=" + game.ID, "REPORT=" + report(ada, bo, "Rude").ID,
		"TOURNAMENT=" + tournament.ID,
	})
	token := regexp.MustCompile(`Token +(\S+)`).FindStringSubmatch(finish(t, cmd).output(t))[1]
	assert.Equal(t, ada.ID, apitest.JSON[client.Player](srv.As(client.Session{Token: token}).Get("/v1/me"), http.StatusOK).ID)
	assert.Empty(t, listed(srv.Anonymous()))

	admin := operatorOf(t, srv)
	assert.Regexp(t, tournament.ID+` .* cancelled +unlisted .* Tournament\n`, admin.do("tournaments", "--player", "ada"))
	admin.do("unhide", game.ID)
	assert.Len(t, listed(srv.Anonymous()), 1)
	assert.True(t, printed[client.AdminPlayer](admin, "lock-name", "ada").NameLocked)
	assert.False(t, printed[client.AdminPlayer](admin, "unlock-name", "ada").NameLocked)
	var actions []string
	for _, a := range slices.Backward(printed[client.AdminActionList](admin, "log").Items) {
		assert.Equal(t, "command", a.Source)
		actions = append(actions, a.Action)
	}
	assert.Equal(t, strings.Fields("rename lock_name hide ban resolve rename_tournament cancel_tournament rebuild_ratings "+
		"set_password create_token delete create_token unhide lock_name unlock_name"), actions)
}
