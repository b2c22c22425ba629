package bench

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/repository"
)

// BenchmarkExplorer has a server index archives of 10,000 and of 100,000 games, and then questions them side by side.
// Every game is different, as copies would share their positions.
func BenchmarkExplorer(b *testing.B) {
	var served []servedArchive
	for _, a := range seedArchives(b, "distinct", []int{10_000, 100_000}, func(a archive) { a.fillWithDistinctGames(b) }) {
		label := fmt.Sprintf("%dk", a.games/1000)
		b.Run("Backfill/"+label, func(b *testing.B) { benchmarkBackfill(b, a) })
		served = append(served, servedArchive{a, startServer(b, a.url), label})
	}
	for _, route := range []struct{ name, path string }{{"Counts", "/v1/explorer?"}, {"Games", "/v1/explorer/games?"}} {
		for _, ply := range []int{0, 2, 4, 8, 40} {
			b.Run(fmt.Sprintf("%s/ply_%d", route.name, ply), func(b *testing.B) {
				compareLatency(b, served, func(a servedArchive) []request { return a.positionsAt(b, ply, route.path) })
			})
		}
		for _, filter := range []string{"since=2020-01-14T12:00:00Z", "min_rating=10", "min_rating=30", "since=2020-02-01&min_rating=20"} {
			for _, ply := range []int{0, 1, 2} {
				b.Run(fmt.Sprintf("%s/%s/ply_%d", route.name, filter, ply), func(b *testing.B) {
					compareLatency(b, served, func(a servedArchive) []request {
						requests := a.positionsAt(b, ply, route.path)
						for i := range requests {
							requests[i].path += "&" + filter
						}
						return requests
					})
				})
			}
		}
		b.Run(route.name+"/busiest", func(b *testing.B) {
			compareLatency(b, served, func(a servedArchive) []request { return a.positionsAt(b, 0, route.path+"player="+busiest.String()+"&") })
		})
	}
}

func (a archive) fillWithDistinctGames(b *testing.B) {
	b.Helper()
	a.addPlayers(b)
	store, err := repository.Open(b.Context(), a.url+"&synchronous_commit=off")
	require.NoError(b, err)
	defer store.Close()
	random := rand.New(rand.NewPCG(3, 0))
	var games []*game.Game
	for i, players := range a.tables(random) {
		s := commonScript(random)
		s.players, s.shift = players, time.Duration(i)*gameInterval
		g, err := s.play(random)
		require.NoError(b, err)
		if i%3 == 0 { // as in a rated game, with ratings from 0 to 42
			ordinals := map[uuid.UUID]float64{}
			for _, id := range players {
				ordinals[id] = float64(int(id[0])+int(id[1])) / 12
			}
			g.SetOrdinals(ordinals)
		}
		if games = append(games, g); len(games) == 20 {
			require.NoError(b, store.Games.Commit(b.Context(), play.Commit{Games: games}))
			games = nil
		}
	}
	a.exec(b, `VACUUM ANALYZE`)
}

// benchmarkBackfill indexes an archive as an upgrade does.
func benchmarkBackfill(b *testing.B, a archive) {
	b.Helper()
	a.exec(b, `TRUNCATE explored_games, position_totals, weekly_totals, jobs; ALTER SEQUENCE explored_positions RESTART;
		INSERT INTO jobs (id, owner_id, kind, payload, created_at, due_at) VALUES (gen_random_uuid(), gen_random_uuid(), 'explorer_backfill', '{}', now(), now())`)
	start := time.Now()
	startServer(b, a.url)
	for value[bool](b, a, `SELECT EXISTS (SELECT FROM jobs WHERE created_at < now())`) {
		require.Empty(b, value[string](b, a, `SELECT coalesce(max(last_error), '') FROM jobs WHERE discarded_at IS NOT NULL`))
		time.Sleep(100 * time.Millisecond)
	}
	const indexed = ` FROM games WHERE status = 'finished' AND visibility = 'public'`
	games, moves := value[int](b, a, `SELECT count(*)`+indexed), value[float64](b, a, `SELECT sum(ply)::float8`+indexed)
	require.Equal(b, games, value[int](b, a, `SELECT count(*) FROM explored_games`))
	b.ReportMetric(float64(games)/time.Since(start).Seconds(), "games/s")
	b.ReportMetric(value[float64](b, a, `SELECT (pg_total_relation_size('explored_games') + pg_total_relation_size('position_totals')
		+ pg_total_relation_size('weekly_totals'))::float8`)/moves, "B/move")
	b.ReportMetric(0, "ns/op")
	a.exec(b, `VACUUM ANALYZE explored_games, position_totals, weekly_totals`) // as autovacuum would
}

// positionsAt asks about the position that each of many games had at a ply, so the popular ones are asked about most.
func (a servedArchive) positionsAt(b *testing.B, ply int, path string) (requests []request) {
	b.Helper()
	c := a.dial(b)
	for _, id := range value[[]string](b, a.archive, `SELECT array(
		SELECT id::text FROM games WHERE layout = $1 AND visibility = 'public' AND status = 'finished' AND ply > $2 ORDER BY games.id LIMIT $3)`,
		engine.Two, ply, archiveWarmUp+archiveSamples,
	) {
		got, err := c.do(request{method: http.MethodGet, path: fmt.Sprintf("/v1/games/%s/positions/%d", id, ply)}, http.StatusOK)
		require.NoError(b, err)
		var frame client.Frame
		require.NoError(b, json.Unmarshal(got.body, &frame))
		r := request{method: http.MethodGet, path: fmt.Sprintf("%sposition=%s&seat=%d", path, frame.Position, *frame.Turn)}
		got, err = c.do(r, http.StatusOK)
		require.NoError(b, err)
		require.Contains(b, string(got.body), `"from":`, "it found nothing")
		requests = append(requests, r)
	}
	return requests
}
