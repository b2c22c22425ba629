//go:build long

package compat

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/engine"
	players "github.com/sternhalma/sternhalma/internal/player"
	"github.com/sternhalma/sternhalma/internal/server"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/migrations"
)

var releaseName = flag.String("release", "", "keep what this version stores in testdata, under a name such as v1.0.0")

// pushAddress wants no type of push, so no server that opens these files tries to reach it.
const pushAddress = `{"kind": "web", "address": "https://push.example/1", "types": [], "keys": {"auth": "c2l4dGVlbiBieXRlcyAuLg",
	"p256dh": "BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU"}}`

// Without -release the files are thrown away. The test still writes and opens them, so that both work on the day of a release.
func TestThisVersionStoresEveryKindOfGame(t *testing.T) {
	t.Parallel()
	w := newWriter(t)
	w.lapsedGames()
	w.everyLayout()
	w.otherEndings()
	w.liveGames()
	w.players[5].Do(http.MethodDelete, "/v1/me", nil).Want(http.StatusNoContent)
	w.tournament()
	w.studiedGames()
	w.puzzle()
	w.ada.Post("/v1/games/"+w.Games["live"]+"/messages", `{"phrase": "hello"}`).Want(http.StatusCreated)
	w.moderation()
	w.srv.DB.Exec(`INSERT INTO secrets VALUES ('acme:example', 'a certificate')`) // only an authority could have the server store one
	w.players[4].Do(http.MethodPut, "/v1/me/push", pushAddress).Want(http.StatusNoContent)
	w.saveReplies()
	w.saveRecords()
	w.stopWithWorkPending()

	var err error
	w.SchemaVersion, err = migrations.Version(t.Context(), w.srv.DB.URL)
	require.NoError(t, err)
	w.WrittenAt = databaseTime(t, w.srv.DB)
	w.files[dumpFile] = []byte(dump(t, w.srv.DB))
	w.files[manifestFile], err = json.MarshalIndent(w.manifest, "", "\t")
	require.NoError(t, err)

	dir := t.TempDir()
	if *releaseName != "" {
		require.Regexp(t, `^v\d+\.\d+\.\d+$`, *releaseName)
		dir = filepath.Join("testdata", *releaseName)
		require.NoError(t, os.RemoveAll(dir))
	}
	require.NoError(t, os.MkdirAll(filepath.Join(dir, recordsDir), 0o755))
	for name, content := range w.files {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), content, 0o644))
	}
	openRelease(t, dir).assertSameReplies(t)
}

// writer plays games on a real server, and gathers a release's files.
type writer struct {
	manifest

	t              *testing.T
	srv            *apitest.Server
	players        []*apitest.Player
	ada, bo        *apitest.Player // the first two
	tournamentPath string
	files          map[string][]byte
}

func newWriter(t *testing.T) *writer {
	t.Helper()
	realHashes := func(cfg *server.Config) { cfg.Service.HashMemoryKiB = 0 } // as a release stores them
	w := &writer{t: t, srv: apitest.Start(t, realHashes), files: map[string][]byte{}}
	w.manifest = manifest{Players: map[string]player{}, Games: map[string]string{}, Records: map[string]outcome{}}
	for _, name := range []string{"Ada", "Bo", "Cy", `Zoë "Z" O'Neill\`, "小明", "Deleted"} {
		p := w.srv.Player(name)
		w.players, w.Players[name] = append(w.players, p), player{ID: p.ID, Token: p.Token}
	}
	w.ada, w.bo = w.players[0], w.players[1]
	w.ada.Do(http.MethodPatch, "/v1/me", adasSignIn).Want(http.StatusOK)
	return w
}

// keep names a game, once it has the given [ending].
func (w *writer) keep(name, want, id string) {
	game := await(w.t, w.ada, id, func(g client.Game) bool { return isOver(g) || !strings.Contains(want, ":") })
	require.Equal(w.t, want, ending(game), name)
	w.Games[name] = id
}

// play starts a game between the first n players, and makes the longest move at each of some turns.
func (w *writer) play(body string, n, plies int) string {
	game := w.ada.StartGame(body, w.players[1:n]...)
	for range plies {
		p := w.players[*game.Turn]
		legal := p.LegalMoves(game.ID)
		move := slices.MaxFunc(legal.Moves, func(a, b client.LegalMove) int { return len(a.Path) - len(b.Path) })
		game = p.Play(game.ID, legal.NextPly, move.Path...).Game
	}
	return game.ID
}

// lapsedGames must come first, because it ages the whole database.
func (w *writer) lapsedGames() {
	const clocked = `{"first_seat": 0, "clock": {"turn_seconds": 3600}}`
	timeout, unplayed, unjoined := w.play(clocked, 2, 3), w.play(clocked, 2, 1), w.ada.CreateGame(nil).ID
	shiftTimes(w.t, w.srv.DB, -8*24*time.Hour)
	w.srv.DB.Exec(`UPDATE tokens SET last_used_at = now()`) // or the server would, at some time before or after the replies are saved
	w.keep("timeout", "finished: timeout", timeout)
	w.keep("aborted_timeout", "aborted: timeout", unplayed)
	w.keep("aborted_expired", "aborted: expired", unjoined)
}

func (w *writer) everyLayout() {
	options := []string{`"extended_jumps": true`, `"target_lock": false`, `"anti_spoiling": true`, `"play_on": true`}
	for i, layout := range engine.Layouts() {
		body := fmt.Sprintf(`{"rules": {"layout": %q, %s}}`, layout, options[i%len(options)])
		id := w.play(body, layout.Seats(), layout.Seats()+2)
		for seat := 0; !isOver(w.players[seat].Resign(id)); {
			seat++
		}
		w.keep("layout_"+string(layout), "finished: resigned", id)
	}
}

func (w *writer) otherEndings() {
	const bots = `{"seats": [{"kind": "bot", "level": 2}, {"kind": "bot", "level": 2}]}`
	w.keep("home", "finished: home", w.ada.CreateGame(bots).ID)
	w.keep("turn_limit", "finished: turn_limit", w.play(`{"rules": {"board": "diamond", "turn_limit": 2}}`, 2, 4))

	game := w.ada.StartGame(`{"first_seat": 0, "rules": {"stall_limit": 3}}`, w.bo)
	for toAndFro := [][]string{{"d5", "e5"}, {"n10", "m10"}, {"e5", "d5"}, {"m10", "n10"}}; !isOver(game); {
		game = w.players[*game.Turn].Play(game.ID, game.Ply+1, toAndFro[game.Ply%4]...).Game
	}
	w.keep("stalled", "finished: stalled", game.ID)

	// After these moves each side has nine marbles home, and they wall in the other side's tenth.
	walledIn := "033333.333" + strings.Repeat(".", 27) + "3" + strings.Repeat(".", 73) + "0000000003"
	game = w.ada.StartGame(fmt.Sprintf(`{"first_seat": 1, "start_position": %q}`, walledIn), w.bo)
	for i, path := range [][]string{{"g5", "f5"}, {"f5", "e5"}, {"e5", "d5"}} {
		w.bo.Play(game.ID, i+1, path...)
	}
	w.keep("no_moves", "finished: no_moves", game.ID)

	rated := w.play(`{"rated": true, "clock": {"initial_seconds": 3600, "increment_seconds": 5}}`, 2, 4)
	w.bo.Resign(rated)
	w.keep("rated", "finished: resigned", rated)
	w.keep("live_rematch", "waiting", w.rematch(rated))

	drawn := w.play(`{"first_seat": 0, "takebacks": true}`, 2, 3)
	for _, kind := range []string{"takeback", "draw"} {
		w.bo.Accept(w.ada.Offer(w.ada.Game(drawn), kind))
	}
	w.keep("agreed", "finished: agreed", drawn)
	w.keep("aborted_called_off", "aborted: called_off", w.bo.CallOff(w.play(`{"first_seat": 0}`, 2, 1)).ID)

	w.keep("aborted_declined", "aborted: declined", w.bo.Leave(w.rematch(game.ID)).ID)
	w.keep("aborted_creator_left", "aborted: creator_left", w.ada.Leave(w.ada.CreateGame(nil).ID).ID)

	deleted := apitest.JSON[client.Game](w.ada.Post("/v1/imports", "d5-e5"), http.StatusCreated)
	w.ada.Do(http.MethodDelete, "/v1/games/"+deleted.ID, nil).Want(http.StatusNoContent)

	for name, want := range map[string][2]string{
		"imported":           {"d5-e5 n10-m10 b5-f5\nseat 1 resigns", "finished: resigned"},
		"aborted_unfinished": {"d5-e5 n10-m10", "aborted: unfinished"},
	} {
		w.keep(name, want[1], apitest.JSON[client.Game](w.ada.Post("/v1/imports", want[0]), http.StatusCreated).ID)
	}
}

func (w *writer) rematch(id string) string {
	return apitest.JSON[client.Game](w.ada.Post("/v1/games/"+id+"/rematch", nil), http.StatusOK).ID
}

func (w *writer) liveGames() {
	w.keep("live", "active", w.play(`{"visibility": "unlisted"}`, 2, 3))
	w.keep("live_clock", "active", w.play(`{"rated": true, "clock": {"initial_seconds": 3600, "increment_seconds": 5}}`, 2, 3))
	w.keep("live_holiday", "active", w.play(`{"first_seat": 0, "clock": {"turn_seconds": 86400}}`, 2, 3))
	w.ada.Post("/v1/games/"+w.Games["live_holiday"]+"/give-time", `{"seat": 1, "seconds": 60}`).Want(http.StatusOK)
	w.bo.Do(http.MethodPut, "/v1/me/away", client.NewAway{Until: time.Now().AddDate(0, 0, 7)}).Want(http.StatusOK)
	w.srv.DB.Exec(`DELETE FROM jobs WHERE kind = 'holiday'`) // which has nothing left to do, and is not due for some seconds
	w.keep("live_waiting", "waiting", createOnce(w.ada).ID)
	w.keep("live_matchmaking", "waiting", matchmake(w.ada).ID)
	w.keep("live_invited", "waiting", w.invite(w.ada).ID)

	private := w.ada.CreateGame(`{"visibility": "private", "metadata": {"theme": "jade"}}`)
	w.bo.Get("/v1/rooms/KKKK-KKKK").Want(http.StatusNotFound)
	w.JoinCode = *private.JoinCode
	w.keep("live_private", "waiting", private.ID)
}

func (w *writer) invite(host *apitest.Player) client.Game {
	return host.CreateGame(fmt.Sprintf(`{"seats": [{"kind": "me"}, {"kind": "invite", "player_id": %q}]}`, w.bo.ID))
}

func createOnce(p *apitest.Player) client.Game {
	return apitest.JSON[client.Game](p.Post("/v1/games", `{"first_seat": 1}`, "Idempotency-Key", "once"), http.StatusCreated)
}

func matchmake(p *apitest.Player) client.Game {
	return apitest.JSON[client.Game](p.Post("/v1/matchmaking", `{"clock": {"turn_seconds": 3600}}`), http.StatusOK)
}

func (w *writer) studiedGames() {
	review := "/v1/games/" + w.Games["timeout"] + "/review"
	w.ada.Post(review, nil).Want(http.StatusOK)
	require.Eventually(w.t, func() bool { return w.srv.DB.Count("jobs") == 0 }, apitest.Timeout, 20*time.Millisecond)
	// So few games give no position totals by themselves.
	w.srv.DB.Exec(`INSERT INTO position_totals (key, outcome, bots, games) SELECT keys[1], outcomes[1], bots, count(*) FROM explored_games GROUP BY 1, 2, 3`)
	w.srv.DB.Exec(`INSERT INTO weekly_totals (key, week, rating, outcome, bots, games)
		SELECT keys[1], date_trunc('week', created_at AT TIME ZONE 'UTC')::date, rating, outcomes[1], bots, count(*) FROM explored_games GROUP BY 1, 2, 3, 4, 5`)
}

func (w *writer) puzzle() {
	daily := apitest.JSON[client.Puzzle](w.ada.Get("/v1/puzzles/daily"), http.StatusOK)
	w.ada.Post("/v1/puzzles/"+daily.ID+"/attempts", `{"moves": []}`).Want(http.StatusOK)
	w.srv.DB.Exec(`INSERT INTO puzzle_searches VALUES ($1)`, w.Games["timeout"]) // a test's server does not search
}

func (w *writer) tournament() {
	const plan = `{"name": "Cup", "format": "swiss", "clock": {"turn_seconds": 3600}}`
	w.tournamentPath = w.ada.Post("/v1/tournaments", plan).Want(http.StatusCreated).Header.Get("Location")
	for _, p := range w.players[2:4] {
		p.Post(w.tournamentPath+"/join", nil).Want(http.StatusOK)
	}
	w.ada.Post(w.tournamentPath+"/start", nil).Want(http.StatusOK)
	id := *apitest.JSON[client.PairingList](w.ada.Get(w.tournamentPath+"/pairings"), http.StatusOK).Items[0].GameID
	w.keep("tournament", "finished: resigned", w.players[3].Resign(id).ID)
}

func (w *writer) moderation() {
	other := w.players[4].ID
	w.ada.Do(http.MethodPut, "/v1/me/friends/"+w.players[3].ID, nil).Want(http.StatusOK)
	w.ada.Post("/v1/sync", nil).Want(http.StatusOK) // which stores her presence
	w.ada.Do(http.MethodPut, "/v1/me/blocks/"+other, nil).Want(http.StatusNoContent)
	w.ada.Post("/v1/reports", client.NewReport{PlayerID: other, Reason: "other", Text: new("A test of reports.")}).Want(http.StatusCreated)
	w.srv.Admin().Post("/v1/admin/tokens", `{"external_id": "user-1", "name": "External"}`).Want(http.StatusCreated)
	w.srv.DB.Exec(`INSERT INTO emails VALUES ($1, true, 'ada@example.com', $2)`, w.ada.ID, players.AddressKey("ada@example.com"))
	w.srv.DB.Exec(`INSERT INTO mail_codes VALUES (gen_random_uuid(), 'reset', $1, sha256('code'), now())`, players.AddressKey("ada@example.com"))
	w.srv.DB.Exec(`INSERT INTO apple_grants VALUES (gen_random_uuid(), 'https://appleid.apple.com', 'ada', 'com.example.app', NULL, NULL, 'token', now())`)
	w.srv.DB.Exec(`INSERT INTO used_id_tokens VALUES (sha256('claims'), now(), now() + interval '1 hour')`)
}

func (w *writer) saveReplies() {
	paths := []string{
		"/v1/me", "/v1/me/blocks", "/v1/me/friends", "/v1/tokens", "/v1/leaderboard", "/v1/players/" + w.ada.ID + "/stats", "/v1/players/" + w.players[5].ID,
		"/v1/games?reason=stalled", "/v1/games?rated=true&winner=" + w.ada.ID,
		w.tournamentPath, w.tournamentPath + "/standings", w.tournamentPath + "/pairings",
		"/v1/explorer", "/v1/explorer/games?layout=three", "/v1/players/" + w.ada.ID + "/ratings", "/v1/games/" + w.Games["timeout"] + "/review",
		"/v1/me/messages", "/v1/me/puzzle-attempts",
	}
	for _, name := range slices.Sorted(maps.Keys(w.Games)) {
		paths = append(paths, "/v1/games/"+w.Games[name]+"/replay", "/v1/games/"+w.Games[name]+"/events?limit=200")
	}
	var lines bytes.Buffer
	for _, path := range paths {
		body := apitest.JSON[map[string]any](w.ada.Get(path), http.StatusOK)
		if body["events"] != nil {
			delete(body, "game") // the replay has it
		}
		require.NoError(w.t, json.NewEncoder(&lines).Encode(reply{As: "Ada", Path: path, Body: body}))
	}
	w.files[repliesFile] = lines.Bytes()
}

func (w *writer) saveRecords() {
	for name, id := range w.Games {
		w.files[filepath.Join(recordsDir, name+".txt")] = w.ada.Get("/v1/games/" + id + "/record").Want(http.StatusOK).Body
		w.Records[name] = apitest.JSON[outcome](w.ada.Get("/v1/games/"+id), http.StatusOK)
	}
}

// stopWithWorkPending leaves one webhook in the queue, and a bot to move. Ada has no part in either,
// so that her replies stay true once the work is done.
func (w *writer) stopWithWorkPending() {
	db, cy := w.srv.DB, w.players[2]
	refusing := newReceiver(w.t, http.StatusServiceUnavailable)
	replica := db.Serve(refusing.configure)
	w.Games["announced"] = w.invite(cy.On(replica)).ID
	w.Webhook = refusing.next(w.t)
	replica.Stop()
	require.Eventually(w.t, func() bool { return db.Count("jobs WHERE kind = 'push'") == 0 }, apitest.Timeout, 20*time.Millisecond)
	require.Equal(w.t, 1, db.Count("jobs"))

	// The bot races the shutdown. If it wins, Cy moves and they race again.
	id := cy.CreateGame(`{"first_seat": 0, "seats": [{"kind": "me"}, {"kind": "bot", "level": 5}]}`).ID
	w.Games["live_bot"] = id
	for {
		cy.PlayAny(id)
		w.srv.Stop()
		if db.Count("games WHERE id = $1 AND turn = 1", id) == 1 {
			return
		}
		w.srv.Restart()
	}
}
