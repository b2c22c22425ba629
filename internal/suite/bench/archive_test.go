package bench

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/platform/paging"
	"github.com/sternhalma/sternhalma/internal/player"
)

const (
	archiveWarmUp  = 10
	archiveSamples = 100
	fullPage       = 50
	somePage       = -1 // not empty
)

// servedArchive is an archive with a server of its own.
type servedArchive struct {
	archive
	server

	label string // in the names of metrics
}

// BenchmarkArchive measures archives of 10,000 and of 100,000 games side by side.
func BenchmarkArchive(b *testing.B) {
	var served []servedArchive
	for _, a := range openArchives(b, 10_000, 100_000) {
		served = append(served, servedArchive{a, startServer(b, a.url), fmt.Sprintf("%dk", a.games/1000)})
	}
	for _, s := range searches {
		b.Run("Search/"+s.name, func(b *testing.B) {
			compareLatency(b, served, func(a servedArchive) []request { return []request{s.request(b, a)} })
		})
	}
	b.Run("Replay", func(b *testing.B) {
		compareLatency(b, served, func(a servedArchive) (requests []request) {
			// Ids are random, so these games are of all ages and lengths. None is read twice.
			for _, id := range value[[]string](b, a.archive, `SELECT array(SELECT id::text FROM games ORDER BY games.id LIMIT $1)`, archiveWarmUp+archiveSamples) {
				requests = append(requests, request{method: http.MethodGet, path: "/v1/games/" + id + "/replay"})
			}
			return requests
		})
	})
	for _, p := range []struct {
		name, path string
	}{
		{"retired", retired.String() + "/stats"}, {"busiest", busiest.String() + "/stats"},
		{"head_to_head", busiest.String() + "/stats?opponent=" + runnerUp.String()},
		{"head_to_head_uneven", busiest.String() + "/stats?opponent=" + regular.String()},
	} {
		b.Run("Stats/"+p.name, func(b *testing.B) {
			compareLatency(b, served, func(servedArchive) []request {
				return []request{{method: http.MethodGet, path: "/v1/players/" + p.path}}
			})
		})
	}
	for _, a := range served {
		b.Run("Export/"+a.label, func(b *testing.B) { benchmarkExport(b, a.archive) })
	}
}

// A searchCase is a search that has the same number of results in both archives, unless that is somePage.
type searchCase struct {
	name, query string
	results     int
	// lastPageOf, if set, is the SQL for the keys of all the results.
	lastPageOf string
	// signedIn searches as the busiest player, whose unlisted games are then merged in.
	signedIn bool
	// finishedIn, if set, adds a finished_since that long before the archive's last game.
	finishedIn time.Duration
}

var searches = []searchCase{
	{name: "first_page", results: fullPage},
	{name: "last_page", results: fullPage, lastPageOf: `listings WHERE public`},
	{name: "signed_in", results: fullPage, signedIn: true},
	{name: "player_busiest", query: "player=" + busiest.String(), results: fullPage},
	{
		name: "player_last_page", query: "player=" + busiest.String(), results: fullPage,
		lastPageOf: `participants WHERE public AND player_id = '` + busiest.String() + `'`,
	},
	{name: "player_regular", query: "player=" + regular.String(), results: fullPage},
	{name: "player_retired", query: "player=" + retired.String(), results: fullPage},
	{name: "opponent_busiest", query: "opponent=" + busiest.String(), results: fullPage},
	{name: "opponent_retired", query: "opponent=" + retired.String(), results: fullPage},
	{name: "winner_busiest", query: "winner=" + busiest.String(), results: fullPage},
	{name: "winner_retired", query: "winner=" + retired.String(), results: fullPage},
	{name: "status_common", query: "status=finished", results: fullPage},
	{name: "status_rare", query: "status=active", results: fullPage},
	{name: "layout_common", query: "layout=two", results: fullPage},
	{name: "layout_rare", query: "layout=five_uneven", results: fullPage},
	{name: "reason_common", query: "reason=home", results: fullPage},
	{name: "reason_rare", query: "reason=stalled", results: fullPage},
	{name: "jumps_common", query: "extended_jumps=false", results: fullPage},
	{name: "jumps_rare", query: "extended_jumps=true", results: fullPage},
	{name: "rated_common", query: "rated=false", results: fullPage},
	{name: "rated_rare", query: "rated=true", results: fullPage},
	{name: "since", query: "since=2020-02-01T00:00:00Z", results: fullPage},
	{name: "until", query: "until=2020-01-02T00:00:00Z", results: fullPage},
	{name: "min_ply_common", query: "min_ply=100", results: fullPage},
	{name: "min_ply_rare", query: "min_ply=500", results: fullPage},
	{name: "max_ply_common", query: "max_ply=100", results: fullPage},
	{name: "max_ply_rare", query: "max_ply=1", results: fullPage},
	{name: "joinable", query: "joinable=true", results: fullPage},
	{name: "joinable_signed_in", query: "joinable=true", results: somePage, signedIn: true},
	{name: "finished_since_recent", finishedIn: 2 * time.Hour, results: somePage},
	{name: "finished_since_old", query: "finished_since=2020-02-01", results: fullPage},
	{
		name: "finished_since_last_page", finishedIn: 60 * 24 * time.Hour, results: fullPage,
		lastPageOf: `(SELECT id AS game_id, created_at FROM games WHERE visibility = 'public'
			AND finished_at >= (SELECT max(created_at) - interval '1440 hours' FROM listings)) found`,
	},
	{name: "finished_since_busiest", query: "player=" + busiest.String(), finishedIn: 7 * 24 * time.Hour, results: somePage, signedIn: true},
	{name: "finished_since_regular", query: "finished_since=2020-02-01&player=" + regular.String(), results: somePage},
	{name: "imported_common", query: "imported=false", results: fullPage},
	{name: "bots_common", query: "bots=false", results: fullPage},

	{name: "order_finished", query: "order=finished", results: fullPage},
	{name: "order_finished_signed_in", query: "order=finished", results: fullPage, signedIn: true},
	{name: "order_finished_until", query: "order=finished&until=2020-01-02", results: fullPage},
	{name: "order_finished_busiest", query: "order=finished&player=" + busiest.String(), results: fullPage},
	{name: "order_finished_rare", query: "order=finished&layout=five_uneven&player=" + busiest.String(), results: somePage},
	{name: "order_finished_head_to_head", query: fmt.Sprintf("order=finished&player=%s&opponent=%s", busiest, runnerUp), results: fullPage},
	{name: "order_shortest", query: "order=shortest", results: fullPage},
	{name: "order_shortest_signed_in", query: "order=shortest&layout=two&reason=home", results: fullPage, signedIn: true},
	{name: "order_shortest_recent", query: "order=shortest", finishedIn: 7 * 24 * time.Hour, results: fullPage},
	{name: "order_shortest_busiest", query: "order=shortest&player=" + busiest.String(), results: fullPage},
	{name: "order_shortest_wins", query: "order=shortest&reason=home&winner=" + busiest.String(), results: fullPage},

	{name: "mix_head_to_head", query: fmt.Sprintf("player=%s&opponent=%s", busiest, runnerUp), results: fullPage},
	{name: "mix_wins_in_layout", query: "layout=two&reason=home&winner=" + busiest.String(), results: fullPage},
	{name: "mix_player_and_rare", query: "layout=five_uneven&player=" + busiest.String(), results: somePage},
	{name: "mix_attributes", query: "status=finished&layout=two&reason=timeout&rated=false&min_ply=20&max_ply=60", results: fullPage, signedIn: true},
	{name: "empty_reason", query: "reason=no_moves"},
	{name: "empty_imported", query: "imported=true", signedIn: true},
	{name: "empty_bots", query: "bots=true"},
	{name: "empty_player", query: "player=" + uuid.Max.String()},
	{name: "empty_retired_since", query: "since=2020-02-01T00:00:00Z&player=" + retired.String()},
	{name: "empty_status_and_reason", query: "status=aborted&reason=home"},
	{name: "empty_layout_and_length", query: "layout=two&min_ply=160&max_ply=400"},
	{name: "empty_reason_and_length", query: "reason=home&max_ply=40"},
}

// request returns the search's request, having checked its number of results.
func (s searchCase) request(b *testing.B, a servedArchive) request {
	b.Helper()
	r := request{method: http.MethodGet, path: "/v1/games?" + s.query}
	if s.finishedIn > 0 {
		last := value[time.Time](b, a.archive, `SELECT max(created_at) FROM listings`)
		r.path += "&finished_since=" + last.Add(-s.finishedIn).UTC().Format(time.RFC3339Nano)
	}
	if s.lastPageOf != "" {
		var cursor paging.Cursor
		sql := `SELECT created_at, game_id FROM ` + s.lastPageOf + ` ORDER BY created_at, game_id OFFSET $1 LIMIT 1`
		require.NoError(b, a.db.QueryRow(b.Context(), sql, fullPage).Scan(&cursor.CreatedAt, &cursor.ID))
		r.path += "&cursor=" + cursor.String()
	}
	if s.signedIn {
		secret := player.NewSecret()
		hash := secret.Hash()
		a.exec(b, `INSERT INTO tokens (id, player_id, hash, created_at) VALUES (gen_random_uuid(), $1, $2, now())`, busiest, hash[:])
		r.token = string(secret)
	}
	got, err := a.dial(b).do(r, http.StatusOK)
	require.NoError(b, err)
	var page struct {
		Items      []struct{}
		NextCursor *string `json:"next_cursor"`
	}
	require.NoError(b, json.Unmarshal(got.body, &page))
	if s.results == somePage {
		require.NotEmpty(b, page.Items)
	} else {
		require.Len(b, page.Items, s.results)
	}
	if s.lastPageOf != "" {
		require.Nil(b, page.NextCursor)
	}
	return r
}

// compareLatency sends requests to the archives in turn, so that whatever disturbs the machine disturbs both.
func compareLatency(b *testing.B, served []servedArchive, requestsFor func(servedArchive) []request) {
	b.Helper()
	conns, requests, samples := make([]*conn, len(served)), make([][]request, len(served)), make([][]time.Duration, len(served))
	for i, a := range served {
		requests[i] = requestsFor(a)
	}
	for i, a := range served {
		conns[i] = a.dial(b) // only now, as an idle connection is closed
	}
	for n := range archiveWarmUp + archiveSamples {
		for i, c := range conns {
			start := time.Now()
			_, err := c.do(requests[i][n%len(requests[i])], http.StatusOK)
			samples[i] = append(samples[i], time.Since(start))
			require.NoError(b, err)
		}
	}
	p95 := make([]float64, len(served))
	for i, a := range served {
		sorted := slices.Sorted(slices.Values(samples[i][archiveWarmUp:]))
		p95[i] = sorted[archiveSamples*95/100-1].Seconds() * 1000
		b.ReportMetric(sorted[archiveSamples/2-1].Seconds()*1000, a.label+"-p50-ms")
		b.ReportMetric(p95[i], a.label+"-p95-ms")
	}
	b.ReportMetric(p95[len(p95)-1]/p95[0], "p95-ratio")
	b.ReportMetric(0, "ns/op")
}

// benchmarkExport reads every public game from a new server, whose peak memory is then the export's alone.
func benchmarkExport(b *testing.B, a archive) {
	b.Helper()
	s := startServer(b, a.url)
	start, cpu := time.Now(), s.cpuTime(b)
	games, size := readExport(b, s, false)
	seconds := time.Since(start).Seconds()
	require.Equal(b, value[int](b, a, `SELECT count(*) FROM games WHERE visibility = 'public'`), games)

	_, peak := s.residentMB(b)
	b.ReportMetric(float64(games)/seconds, "games/s")
	b.ReportMetric(float64(size)/1e6/seconds, "MB/s")
	b.ReportMetric((s.cpuTime(b)-cpu).Seconds()*1000/float64(games), "cpu-ms/game")
	b.ReportMetric(peak, "peak-MB")
	b.ReportMetric(0, "ns/op")
}

func readExport(b *testing.B, s server, gzipped bool) (games, size int) {
	b.Helper()
	client := http.Client{Transport: &http.Transport{DisableCompression: !gzipped, DisableKeepAlives: true}}
	resp, err := client.Get("http://" + s.addr + "/v1/exports/games")
	require.NoError(b, err)
	defer resp.Body.Close()
	for lines := bufio.NewReaderSize(resp.Body, 1<<20); ; games++ {
		line, err := lines.ReadSlice('\n')
		if err == io.EOF {
			return games, size
		}
		require.NoError(b, err)
		require.True(b, bytes.HasPrefix(line, []byte(`{"game":`)), "%.200s", line)
		size += len(line)
	}
}
