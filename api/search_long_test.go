//go:build long

package api_test

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"net/url"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestSearchesAndExportsByManyFiltersFindWhatANaiveSearchDoes(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	archive := playVariedArchive(srv)
	viewers := []*apitest.Player{srv.Anonymous(), srv.Player("Stranger"), archive.players[0], archive.players[1]}
	values := archive.filterValues()
	names := slices.Sorted(maps.Keys(values))
	random := rand.New(rand.NewPCG(5, 0))
	// Most combinations find nothing, so only some of those are sent.
	for fruitful := 0; fruitful < 60; {
		filters := url.Values{}
		for _, i := range random.Perm(len(names))[:2+random.IntN(5)] {
			filters.Set(names[i], values[names[i]][random.IntN(len(values[names[i]]))])
		}
		viewer := viewers[random.IntN(len(viewers))]
		want := archive.find(viewer, filters)
		if len(want) > 0 {
			fruitful++
		} else if random.IntN(4) > 0 {
			continue
		}
		require.Equal(t, want, searchIDs(t, viewer, filters.Encode(), 1+random.IntN(5)), filters)
		require.Equal(t, want, exportedIDs(t, viewer, filters.Encode()), filters)
		require.Equal(t, want, slices.Compact(sheetColumn(t, viewer, "games.csv?"+filters.Encode(), "game_id")), filters)
	}
}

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
