package bench

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/explorer"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/player"
	"github.com/sternhalma/sternhalma/repository"
)

// importer is the creator of the operator's imports.
var importer = playerID(0)

// eras make up an archive in which a search from the newest game must skip most of the others. The oldest comes first.
var eras = []struct {
	percent int
	change  func(*game.Game)
}{
	{10, func(*game.Game) {}}, // between people, with every rare kind
	{20, func(g *game.Game) { g.Visibility = game.Private }},
	{38, func(g *game.Game) { g.Seats[1].Player, g.Seats[1].BotLevel = nil, 3 }},
	{30, func(g *game.Game) {
		g.Imported = true
		for i := range g.Seats {
			g.Seats[i].Player = nil
		}
	}},
	{2, nil}, // challenges that wait
}

// BenchmarkMillion times every read whose cost could grow with the archive, among 100,000 games and players, and among a million.
// Besides those that are named, it tries 300 random combinations of filters.
func BenchmarkMillion(b *testing.B) {
	var served []server
	secret := player.NewSecret()
	hash := secret.Hash()
	for _, a := range seedArchives(b, "skipping", []int{100_000, 1_000_000}, func(a archive) { a.fillEras(b) }) {
		served = append(served, startServer(b, a.url))
		a.exec(b, `INSERT INTO tokens (id, player_id, hash, created_at) VALUES (gen_random_uuid(), $1, $2, now())`, busiest, hash[:])
	}
	slowest := func(b *testing.B, paths ...string) {
		b.Helper()
		compareGrowth(b, served, string(secret), paths)
	}
	filters := [][]string{
		{"status=finished", "status=active", "status=aborted", "status=waiting"},
		{"layout=two", "layout=six", "layout=five_uneven"},
		{"reason=home", "reason=timeout", "reason=stalled", "reason=no_moves"},
		{"extended_jumps=true", "extended_jumps=false"}, {"rated=true", "rated=false"}, {"imported=true", "imported=false"},
		{"bots=true", "bots=false"}, {"joinable=true", "joinable=false"},
		{"min_ply=100", "min_ply=500", "max_ply=1", "max_ply=40", "min_ply=160&max_ply=400"},
		{"since=2020-06-01", "until=2020-06-01", "finished_since=2020-06-01", "finished_since=2021-11-25"},
		{"player=me", "winner=me", "opponent=" + runnerUp.String(), "player=" + regular.String(), "player=" + importer.String()},
	}
	b.Run("Orders", func(b *testing.B) {
		var paths []string
		for _, filter := range append(slices.Concat(filters[1:]...), "status=finished", "status=aborted") {
			paths = append(paths, "/v1/games?order=finished&"+filter, "/v1/games?order=shortest&"+filter)
		}
		slowest(b, paths...)
	})
	b.Run("OneFilter", func(b *testing.B) {
		paths := []string{"/v1/games"}
		for _, filter := range slices.Concat(filters...) {
			paths = append(paths, "/v1/games?"+filter)
		}
		slowest(b, paths...)
	})
	b.Run("Combinations", func(b *testing.B) {
		random, paths := rand.New(rand.NewPCG(3, 0)), slices.Repeat([]string{"/v1/games?limit=50"}, 300)
		for i := range paths {
			for _, kind := range random.Perm(len(filters))[:2+random.IntN(3)] {
				paths[i] += "&" + filters[kind][random.IntN(len(filters[kind]))]
			}
		}
		slowest(b, paths...)
	})
	b.Run("Players", func(b *testing.B) {
		paths := []string{"/v1/me/inbox", "/v1/me/blocks", "/v1/tokens", "/v1/tournaments"}
		for _, id := range []uuid.UUID{busiest, regular, importer} {
			paths = append(paths, "/v1/players/"+id.String()+"/stats", "/v1/players/"+id.String()+"/ratings", "/v1/games?opponent="+id.String())
		}
		slowest(b, paths...)
	})
	b.Run("Leaderboard", func(b *testing.B) {
		slowest(b, "/v1/leaderboard", "/v1/leaderboard?established=true", "/v1/leaderboard?established=false", "/v1/leaderboard?engines=true")
	})
	b.Run("Explorer", func(b *testing.B) {
		var paths []string
		for _, query := range []string{"", "bots=false", "bots=true", "player=me", "player=me&to_move=true", "seat=1", "layout=three", "layout=six", "layout=four"} {
			paths = append(paths, "/v1/explorer?"+query, "/v1/explorer/games?"+query)
		}
		slowest(b, paths...)
	})
}

// compareGrowth sends each request to a smaller and a larger archive in turns, and logs those that are slow or grow.
// A rare filter can find ten times as many games in the larger, so it also counts those that grow by more than their reply does.
func compareGrowth(b *testing.B, served []server, token string, paths []string) {
	b.Helper()
	const repeats = 7
	var (
		conns              = []*conn{served[0].dial(b), served[1].dial(b)}
		times, ratios      []float64
		doubled, forNoMore float64
	)
	for _, path := range paths {
		var ms [2][repeats]float64
		var size [2]int
		for n := range repeats {
			for i, c := range conns {
				start := time.Now()
				got, err := c.do(request{method: http.MethodGet, path: path, token: token}, http.StatusOK)
				require.NoError(b, err, path)
				ms[i][n], size[i] = time.Since(start).Seconds()*1000, len(got.body)
			}
		}
		small, large := median(ms[0][:]), median(ms[1][:])
		if times, ratios = append(times, large), append(ratios, large/small); large > 2*small {
			if doubled++; large/small > float64(size[1])/float64(size[0]) {
				forNoMore++
			}
		}
		if large > 2*small || large > 30 {
			b.Logf("%5.1f ms for %6d bytes, then %5.1f ms for %6d: %s", small, size[0], large, size[1], path)
		}
	}
	b.ReportMetric(float64(len(paths)), "requests")
	b.ReportMetric(median(times), "median-ms")
	b.ReportMetric(slices.Max(times), "slowest-ms")
	b.ReportMetric(median(ratios), "median-ratio")
	b.ReportMetric(slices.Max(ratios), "highest-ratio")
	b.ReportMetric(doubled, "over-twice")
	b.ReportMetric(forNoMore, "over-twice-and-over-their-reply")
	b.ReportMetric(0, "ns/op")
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// fillEras stores what lists are made from.
func (a archive) fillEras(b *testing.B) {
	b.Helper()
	a.exec(b, `SET session_replication_role = replica; SET synchronous_commit = off; SET work_mem = '256MB'; SET jit = off;
		SET maintenance_work_mem = '1GB'; CREATE TEMPORARY TABLE copies (id uuid, original uuid, shift interval, players uuid[])`)
	_, err := a.db.CopyFrom(b.Context(), pgx.Identifier{"copies"}, []string{"id", "original", "shift", "players"}, pgx.CopyFromRows(a.planEras(b)))
	require.NoError(b, err)

	// Indexes are built far sooner than they are grown.
	const indexes = ` FROM pg_index JOIN pg_class c ON c.oid = indexrelid WHERE relnamespace = current_schema()::regnamespace AND NOT indisunique`
	build := value[string](b, a, `SELECT string_agg(pg_get_indexdef(indexrelid), ';')`+indexes)
	a.exec(b, value[string](b, a, `SELECT string_agg('DROP INDEX ' || relname, ';')`+indexes))

	a.exec(b, `INSERT INTO players (id, name, created_at) SELECT md5(n::text)::uuid, 'Guest ' || n, $2 FROM generate_series(0, $1) n`, a.games-1, archiveStart)
	for _, table := range []string{"games", "seats", "listings", "participants", "history_chunks"} {
		a.exec(b, a.copyStatement(b, table))
	}
	a.exec(b, `
		INSERT INTO ratings (player_id, mu, sigma, ordinal, games, listed, established)
		SELECT md5(n::text)::uuid, 25 + n / 1e5, 5, 10 + n / 1e5, 20, n < $1 / 20, n < 500 FROM generate_series(0, $1::integer) n`, a.games-1)
	a.exec(b, `INSERT INTO rating_changes SELECT game_id, player_id, row_number() OVER (PARTITION BY player_id), 25, 8, 25, 8 FROM participants WHERE NOT public`)
	a.addPlayerTotals(b)
	a.addStarts(b)
	a.exec(b, build)
	a.exec(b, `VACUUM ANALYZE`)
}

func (a archive) planEras(b *testing.B) (copies [][]any) {
	b.Helper()
	originals := openSchema(b, a.clusterURL, "originals")
	originals.reset(b, "originals")
	originals.exec(b, addStandIns)
	store, err := repository.Open(b.Context(), originals.url+"&synchronous_commit=off")
	require.NoError(b, err)
	defer store.Close()

	random := rand.New(rand.NewPCG(1, 0))
	skewed := rand.NewZipf(random, 1.1, 5, uint64(a.games-3))
	for number, era := range eras {
		ids := make([]uuid.UUID, 300)
		for i := range ids {
			s := commonScript(random)
			if s.waiting = era.change == nil; number == 0 && i < len(rarities) {
				s = plainScript(engine.Two)
				rarities[i](&s)
			}
			g, err := s.play(random)
			require.NoError(b, err)
			if era.change != nil {
				era.change(g)
			} else {
				for seat := range engine.Seat(len(g.Seats) - 1) {
					g.Seats[seat+1] = game.Seat{Player: &game.Player{ID: standIn(seat + 1)}, Invited: true}
				}
				ids = ids[:40] // within a player's limit of invitations
			}
			require.NoError(b, store.Games.Commit(b.Context(), play.Commit{Games: []*game.Game{g}}))
			if ids[i] = g.ID; i == len(ids)-1 {
				break
			}
		}
		for i := range a.games / 100 * era.percent {
			var players []uuid.UUID
			for len(players) < 6 {
				id := playerID(1 + int(skewed.Uint64()))
				if era.change == nil || number == 0 && i%len(ids) < 2 { // nobody has many unfinished games
					id = playerID(1 + random.IntN(a.games-2))
				}
				if !slices.Contains(players, id) {
					players = append(players, id)
				}
			}
			if number == 3 {
				players[0] = importer
			}
			shift := time.Duration(len(copies)*(1_000_000/a.games)) * time.Minute // so that every size spans the same dates
			copies = append(copies, []any{uuid.New(), ids[i%len(ids)], shift, players})
		}
	}
	return copies
}

// addStarts gives the explorer the first position of each game. Those of a layout for three or six are of the oldest games only.
func (a archive) addStarts(b *testing.B) {
	b.Helper()
	a.exec(b, `CREATE TEMPORARY TABLE starts (layout text, seat smallint, key bigint)`)
	for _, layout := range engine.Layouts() {
		for seat := range engine.Seat(layout.Seats()) {
			a.exec(b, `INSERT INTO starts VALUES ($1, $2, $3)`, layout, seat, explorer.PositionKey(engine.DefaultRules(layout), layout.Start(), seat))
		}
	}
	const seatKey = `('x' || left(encode(sha256(uuid_send(player_id) || set_byte('\x00', 0, seat)), 'hex'), 16))::bit(64)::bigint`
	a.exec(b, fmt.Sprintf(`
		INSERT INTO explored_games (game_id, created_at, bots, keys, plies, outcomes)
		SELECT g.id, g.created_at, s.bots, starts.key || s.keys, '{0}', '{0}'
		FROM games g JOIN starts ON starts.layout = g.layout AND starts.seat = g.first_seat
		JOIN (SELECT game_id, bool_or(bot_level IS NOT NULL OR player_id IS NULL) AS bots, array_remove(array_agg(%s), NULL) AS keys FROM seats GROUP BY 1) s ON s.game_id = g.id
		WHERE g.status = 'finished' AND g.visibility = 'public' AND (g.layout NOT IN ('three', 'six') OR NOT s.bots) ORDER BY g.created_at`, seatKey))
	a.exec(b, `INSERT INTO position_totals (key, outcome, bots, games) SELECT keys[1], 0, bots, count(*) FROM explored_games GROUP BY 1, 3`)
}
