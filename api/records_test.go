package api_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/record"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func importRecord(p *apitest.Player, text string, headers ...string) apitest.Reply {
	return p.Post("/v1/imports", text, append(headers, "Content-Type", "text/plain")...)
}

func recordOf(p *apitest.Player, id string) string {
	return string(p.Get(gamePath(id, "/record")).Want(200).Body)
}

// boardsOf returns each position of a game's replay, with the path that led to it.
func boardsOf(p *apitest.Player, id string) (boards []string) {
	for _, f := range apitest.JSON[client.Replay](p.Get(gamePath(id, "/replay")), 200).Frames {
		if boards = append(boards, f.Position); f.Move != nil {
			boards = append(boards, strings.Join(f.Move.Path, "-"))
		}
	}
	return boards
}

// typeVector writes a vector game as a record, without the help of the code under test.
func typeVector(v vector) string {
	r := v.Rules
	text := fmt.Sprintf("[layout %s] [board %s] [extended_jumps %t] [target_lock %t] [anti_spoiling %t]\n"+
		"[stall_limit %d] [play_on %t] [turn_limit %d] [first_seat %d]\n",
		*r.Layout, *r.Board, *r.ExtendedJumps, *r.TargetLock, *r.AntiSpoiling, *r.StallLimit, *r.PlayOn, *r.TurnLimit, v.FirstSeat)
	if v.Start != nil {
		text += fmt.Sprintf("[start_position %q]\n", *v.Start)
	}
	actions := strings.Fields(v.Actions)
	for i, action := range actions {
		if seat, ok := strings.CutPrefix(action, "resign:"); ok {
			actions[i] = "seat " + seat + " resigns"
		}
	}
	return text + strings.Join(actions, "\n")
}

func TestVectorGamesRoundTripThroughRecords(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	for _, v := range readVectors(t, "games") {
		importer := srv.Player("Ada")
		t.Run(v.Name, func(t *testing.T) {
			t.Parallel()
			ada := importer.In(t)
			typed := apitest.JSON[client.Game](importRecord(ada, typeVector(v)), 201)
			again := apitest.JSON[client.Game](importRecord(ada, recordOf(ada, typed.ID)), 201)
			for _, game := range []client.Game{typed, again} {
				require.Equal(t, "finished", game.Status)
				assert.Equal(t, v.Position, game.Position)
				assert.Equal(t, v.Reason, game.Result.Reason)
				assert.Equal(t, v.Ranks, game.Result.Ranks)
			}
			assert.Equal(t, typed.Rules, again.Rules)
			assert.Equal(t, typed.Seats, again.Seats)
			assert.Equal(t, boardsOf(ada, typed.ID), boardsOf(ada, again.ID))
		})
	}
}

func TestAPlayedGameImportsAsAnUnlistedGameOfLabels(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy, anyone := srv.Player(`Ada "A" [\]`), srv.Player("Bo"), srv.Player("Cy"), srv.Anonymous()
	played := ada.StartGame(`{"first_seat": 1, "clock": {"turn_seconds": 3600},
		"seats": [{"kind": "me", "colors": ["green"]}, {"kind": "open"}]}`, bo)
	bo.PlayAny(played.ID)
	ada.PlayAny(played.ID)
	played = bo.Resign(played.ID)

	exported := anyone.Get(gamePath(played.ID, "/record")).Want(200)
	assert.Equal(t, "text/plain; charset=utf-8", exported.Header.Get("Content-Type"))
	reply := importRecord(cy, string(exported.Body))
	game := apitest.JSON[client.Game](reply, 201)

	assert.Equal(t, gamePath(game.ID, ""), reply.Header.Get("Location"))
	assert.Equal(t, game, anyone.Game(game.ID))
	assert.True(t, game.Imported)
	assert.False(t, played.Imported)
	assert.Equal(t, "unlisted", game.Visibility)
	assert.Nil(t, game.Clock)
	assert.Equal(t, played.Result, game.Result)
	assert.Equal(t, boardsOf(anyone, played.ID), boardsOf(anyone, game.ID))
	for i, seat := range game.Seats {
		assert.Nil(t, seat.Player)
		assert.Equal(t, &played.Seats[i].Player.Name, seat.Label)
		assert.Equal(t, played.Seats[i].Sets, seat.Sets)
	}
	assert.Equal(t, []client.Game{played}, slices.Concat(allPages[client.Game](t, anyone, "/v1/games?limit=9")...))
}

func TestALineOfAnExportImportsAsItsGame(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	played := ada.StartGame(`{"players": 3, "first_seat": 1, "rules": {"extended_jumps": true}}`, bo, cy)
	bo.PlayAny(played.ID)
	cy.PlayAny(played.ID)
	ada.PlayAny(played.ID)
	bo.Resign(played.ID)
	cy.PlayAny(played.ID)
	ada.Resign(played.ID)

	line := ada.Get("/v1/exports/games").Want(200).Body
	game := apitest.JSON[client.Game](ada.Post("/v1/imports", string(line), "Content-Type", "application/x-ndjson"), 201)
	assert.Equal(t, strings.Replace(recordOf(ada, played.ID), played.ID, game.ID, 1), recordOf(ada, game.ID))
}

func TestAnImportKeepsItsDate(t *testing.T) {
	t.Parallel()
	ada := apitest.Start(t).Player("Ada")
	game := apitest.JSON[client.Game](importRecord(ada, `[Date "1987.08.23"] d6-e6`), 201)
	assert.Contains(t, recordOf(ada, game.ID), `[Date "1987-08-23"]`)
}

func TestALiveGamesRecordImportsAsUnfinished(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	live := ada.StartGame(seatZeroFirst, srv.Player("Bo"))
	live = ada.PlayAny(live.ID).Game

	game := apitest.JSON[client.Game](importRecord(ada, recordOf(ada, live.ID)), 201)
	assert.Equal(t, "aborted", game.Status)
	assert.Equal(t, live.Position, game.Position)
	require.Equal(t, []string{"created", "started", "moved", "aborted"}, ada.EventTypes(game.ID))
	assert.Equal(t, new("unfinished"), ada.Events(game.ID)[3].Reason)
}

func TestARecordIsReadWhateverItsContentTypeAndEncoding(t *testing.T) {
	t.Parallel()
	ada := apitest.Start(t).Player("Ada")
	text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("Our game\r\nD5–E5, N10–M10, 1-26\r\n")
	require.NoError(t, err)
	game := apitest.JSON[client.Game](ada.Post("/v1/imports", text, "Content-Type", "application/x-www-form-urlencoded"), 201)
	assert.Equal(t, []string{"b5", "d5", "f5"}, game.LastMove.Path)
}

func TestARefusedRecordNamesItsLineAndStoresNothing(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	largest := "d5-e5 #" + strings.Repeat("x", record.MaxBytes-len("d5-e5 #"))
	importRecord(ada, largest).Want(201)

	storesNothing(t, srv, func() {
		illegal := importRecord(ada, "1. d5-e5 n10-m10\n2. b5-d5-e6", "Idempotency-Key", "k").Problem(422, "illegal_move")
		assert.Equal(t, new(2), illegal.Line)
		assert.Equal(t, new(2), illegal.Hop)
		assert.Equal(t, new("step_in_chain"), illegal.Reason)
		assert.Contains(t, illegal.Detail, "b5-d5-e6")

		assert.Equal(t, new(3), importRecord(ada, "d5-e5\n\nn10 m10").Invalid("record").Line)
		importRecord(ada, "").Invalid("record")
		importRecord(ada, largest+"x").Problem(413, "too_large")
		importRecord(srv.Anonymous(), "d5-e5").Problem(401, "unauthenticated")
	})
}

func TestARepeatedImportGivesTheSameGame(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	send := func(int) apitest.Reply { return importRecord(ada, "d5-e5", "Idempotency-Key", "k") }
	replies := apitest.Together(4, send)
	assert.Equal(t, 1, srv.DB.Count("games"))

	storesNothing(t, srv, func() {
		game := apitest.JSON[client.Game](send(0), 201)
		for _, r := range replies {
			assert.Equal(t, game, apitest.JSON[client.Game](r, 201))
		}
		importRecord(ada, "d6-e6", "Idempotency-Key", "k").Invalid("Idempotency-Key")
	})
}

func TestAPrivateGamesRecordIsAbsentToStrangers(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	game := ada.CreateGame(`{"visibility": "private"}`)
	assert.Contains(t, recordOf(ada, game.ID), `[Seat0 "Ada"]`)
	srv.Player("Bo").Get(gamePath(game.ID, "/record")).Problem(404, "not_found")
	srv.Anonymous().Get(gamePath(game.ID, "/record")).Problem(404, "not_found")
}
