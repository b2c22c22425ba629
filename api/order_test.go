package api_test

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestSearchesByEndAndLengthPageThroughWhatANaiveSearchFinds(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	archive := playVariedArchive(srv)
	queries := []url.Values{{}, {"player": {archive.players[0].ID}, "opponent": {archive.players[1].ID}}, {"status": {"aborted"}}}
	for name, values := range archive.filterValues() {
		if name != "status" {
			queries = append(queries, url.Values{name: {values[1]}})
		}
	}
	for order, compare := range map[string]func(x, y client.Game) int{
		"finished": func(x, y client.Game) int {
			return cmp.Or(y.FinishedAt.Compare(*x.FinishedAt), cmp.Compare(y.ID, x.ID))
		},
		"shortest": func(x, y client.Game) int {
			return cmp.Or(x.Ply-y.Ply, x.CreatedAt.Compare(y.CreatedAt), cmp.Compare(x.ID, y.ID))
		},
	} {
		sorted := variedArchive{games: slices.DeleteFunc(slices.Clone(archive.games), func(g client.Game) bool { return g.FinishedAt == nil })}
		slices.SortFunc(sorted.games, compare)
		for _, viewer := range []*apitest.Player{srv.Anonymous(), archive.players[0]} {
			for _, query := range queries {
				filters := url.Values{"status": {"finished"}}
				maps.Copy(filters, query)
				require.Equal(t, sorted.find(viewer, filters), searchIDs(t, viewer, "order="+order+"&"+query.Encode(), 7), "%s %v", order, query)
			}
		}
	}
}

func TestAnOrderRefusesUnfinishedGamesAndAnotherOrdersCursor(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	for range 2 {
		bo.Resign(ada.StartGame(nil, bo).ID)
	}
	ada.Get("/v1/games?order=longest").Invalid("order")
	ada.Get("/v1/games?order=finished&status=active").Invalid("order")
	orders := []string{"created", "finished", "shortest"}
	for _, from := range orders {
		cursor := *apitest.JSON[client.GameList](ada.Get("/v1/games?limit=1&order="+from), 200).NextCursor
		for _, to := range orders {
			if reply := ada.Get("/v1/games?order=" + to + "&cursor=" + cursor); to == from {
				assert.Len(t, apitest.JSON[client.GameList](reply, 200).Items, 1)
			} else {
				reply.Invalid("cursor")
			}
		}
	}
}
