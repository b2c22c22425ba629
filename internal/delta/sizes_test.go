//go:build long

package delta_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httputil"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// advance has two players take turns at their longest forward move, which soon gives positions with many legal moves.
func advance(id string, plies int, players ...*apitest.Player) {
	for range plies {
		legal := players[0].LegalMoves(id)
		gain := func(m client.LegalMove) int { return (int(m.To[0]) - int(m.From[0])) * (1 - 2**legal.Seat) }
		best := slices.MaxFunc(legal.Moves, func(a, b client.LegalMove) int { return gain(a) - gain(b) })
		players[*legal.Seat].Play(id, legal.NextPly, best.Path...)
	}
}

func TestOneMoveCostsAPlayerWithAHundredGamesUnderEightKB(t *testing.T) {
	srv, ada, bo := twoPlayers(t)
	var id string
	for range 100 {
		id = bo.StartGame(seatZeroFirst, ada).ID
	}
	advance(id, 30, bo, ada)
	a, first := open(t, ada)
	require.Len(t, first.Games, 100)
	advance(id, 1, bo, ada)

	body, err := json.Marshal(a.request(30))
	require.NoError(t, err)
	req, err := http.NewRequest(http.MethodPost, srv.URL()+"/v1/sync", bytes.NewReader(body))
	require.NoError(t, err)
	req.Header = http.Header{"Authorization": {"Bearer " + ada.Token}, "Content-Type": {"application/json"}, "Accept-Encoding": {"gzip"}}
	sent, err := httputil.DumpRequestOut(req, true)
	require.NoError(t, err)
	req.Close = true
	resp, err := http.DefaultClient.Do(req)
	require.NoError(t, err)
	received, err := httputil.DumpResponse(resp, true)
	require.NoError(t, err)
	unzipped, err := gzip.NewReader(resp.Body)
	require.NoError(t, err)
	plain, err := io.ReadAll(unzipped)
	require.NoError(t, err)

	var changes client.Changes
	require.NoError(t, json.Unmarshal(plain, &changes))
	require.Len(t, changes.Games, 1)
	t.Logf("request %d bytes, reply %d; its body unzipped %d, with %d legal moves", len(sent), len(received), len(plain), len(changes.Games[0].LegalMoves.Moves))
	assert.Less(t, len(sent)+len(received), 8000, "both ways, with headers")
	assert.Less(t, len(plain), 8000, "the reply without compression")
}

func TestManyEndedGamesComeInPagesEachOnce(t *testing.T) {
	srv, ada, _ := twoPlayers(t)
	a, _ := open(t, ada)
	for range 130 {
		ada.Leave(ada.CreateGame(nil).ID)
	}
	srv.DB.Exec(`UPDATE participants SET ended_at = (SELECT max(ended_at) FROM participants)`) // a page ends within a tie

	first, second := a.sync(), a.sync()
	assert.Equal(t, []any{100, true, 30, false}, []any{len(first.Games), first.HasMore, len(second.Games), second.HasMore})
	assert.Len(t, a.games, 130)
	a.hearsNothing()
}

func TestManyEventsComeInPagesOfWholeGames(t *testing.T) {
	_, ada, bo := twoPlayers(t)
	ids := apitest.Together(6, func(int) string { return ada.StartGame(seatZeroFirst, bo).ID })
	a, _ := open(t, ada)
	apitest.Together(len(ids), func(i int) client.Game {
		shuttle := [][]string{{"d5", "e5"}, {"n10", "m10"}, {"e5", "d5"}, {"m10", "n10"}}
		for ply := range 200 {
			[]*apitest.Player{ada, bo}[ply%2].Play(ids[i], ply+1, shuttle[ply%4]...)
		}
		return bo.Resign(ids[i])
	})

	first, second := a.sync(), a.sync()
	assert.Equal(t, []any{5, true, 1, false}, []any{len(first.Games), first.HasMore, len(second.Games), second.HasMore})
	for _, id := range ids {
		assert.Equal(t, ada.Events(id)[3:], a.events[id])
	}
}
