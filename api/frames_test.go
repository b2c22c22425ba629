package api_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestALatePositionIsReplayedFromACheckpoint(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	text, positions := apitest.RandomRecord(t, engine.Three, 600)
	game := apitest.JSON[client.Game](importRecord(ada, text), 201)
	whole := apitest.JSON[client.Replay](ada.Get(gamePath(game.ID, "/replay")), 200).Frames
	check := func(plies ...int) {
		for _, ply := range plies {
			require.Equal(t, positions[ply], whole[ply].Position)
			assert.Equal(t, whole[ply], apitest.JSON[client.Frame](ada.Get(gamePath(game.ID, fmt.Sprint("/positions/", ply))), 200))
			rest := apitest.JSON[client.Replay](ada.Get(gamePath(game.ID, fmt.Sprint("/replay?from_ply=", ply))), 200)
			assert.Equal(t, whole[ply:], rest.Frames)
		}
	}
	check(0, 1, 199, 200, 201, 400, 401, 599, 600)
	require.NoError(t, apitest.Command(t, "verify", "--database-url", srv.DB.URL).Run())

	srv.DB.Exec(`UPDATE moves SET checkpoint = jsonb_set(checkpoint, '{turn}', '0') WHERE ply = 200`)
	output, _ := apitest.Command(t, "verify", "--database-url", srv.DB.URL).CombinedOutput()
	assert.Contains(t, string(output), "wrong checkpoint")

	srv.DB.Exec(`UPDATE moves SET checkpoint = NULL WHERE ply = 200`) // as schema 4 stored it
	check(201, 400)
	srv.DB.Exec(`DELETE FROM moves WHERE ply < 400`) // which shows that they are not read
	check(401, 600)
}

func TestUnfinishedGamesAreFoundByLengthWhicheverReleaseWroteThem(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	var byPly []string
	for ply := range 11 {
		byPly = append(byPly, ada.StartGame(passAndPlay).ID)
		for range ply {
			ada.PlayAny(byPly[ply])
		}
	}
	finds := func() bool {
		for least := range byPly {
			for _, most := range []int{least, min(least+4, 10)} {
				found := listedIDs(t, srv.Anonymous(), fmt.Sprintf("min_ply=%d&max_ply=%d", least, most))
				if slices.Reverse(found); !slices.Equal(byPly[least:most+1], found) {
					return false
				}
			}
		}
		return true
	}
	assert.True(t, finds())
	srv.DB.Exec(`UPDATE games SET ply_band = DEFAULT`) // created by schema 4
	assert.True(t, finds())
	srv.DB.Exec(`UPDATE games SET ply_band = 0`) // played on by schema 4
	srv.Restart()
	waitUntil(t, "the bands are repaired", finds)
}
