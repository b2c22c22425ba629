package api_test

import (
	"os"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestMain(m *testing.M) { os.Exit(apitest.Main(m)) }

// seatZeroFirst asks for a two-player game in which the creator moves first.
const seatZeroFirst = `{"first_seat": 0}`

// gamePath returns the path of a game, or of something below it.
func gamePath(id, below string) string { return "/v1/games/" + id + below }

// allPages follows a list from its first page to its last. The path must have a query.
func allPages[T any](t *testing.T, p *apitest.Player, path string) (pages [][]T) {
	t.Helper()
	type page struct {
		Items      []T     `json:"items"`
		NextCursor *string `json:"next_cursor"`
	}
	for cursor := new(""); cursor != nil; {
		next := apitest.JSON[page](p.Get(path+"&cursor="+*cursor), 200)
		require.NotEqual(t, cursor, next.NextCursor, "the cursor does not advance")
		pages, cursor = append(pages, next.Items), next.NextCursor
	}
	return pages
}

// storesNothing requires that the database is the same after the requests as before them.
func storesNothing(t *testing.T, srv *apitest.Server, requests func()) {
	t.Helper()
	before := srv.DB.Dump()
	requests()
	assert.Equal(t, before, srv.DB.Dump(), "something was stored")
}

// outcomes counts replies by their problem's code, or else by their status.
func outcomes(replies []apitest.Reply) map[string]int {
	counts := map[string]int{}
	for _, r := range replies {
		if r.Status >= 400 {
			counts[apitest.JSON[client.Problem](r, r.Status).Code]++
		} else {
			counts[strconv.Itoa(r.Status)]++
		}
	}
	return counts
}
