package bench

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

// inTurns times each request on its connection, 100 times after 10 to warm up.
func inTurns(b *testing.B, names []string, conns []*conn, paths []string) {
	b.Helper()
	times := make([]latencies, len(names))
	for round := range 110 {
		for i := range names {
			sent := time.Now()
			_, err := conns[i].do(request{method: http.MethodGet, path: paths[i]}, http.StatusOK)
			require.NoError(b, err)
			if round >= 10 {
				times[i].add(time.Since(sent))
			}
		}
	}
	for i, name := range names {
		times[i].report(b, name)
	}
}

// importLongest stores a game of 6,000 moves, and returns its path.
func importLongest(b *testing.B, c *conn) string {
	b.Helper()
	text, _ := apitest.RandomRecord(b, engine.Six, 6000)
	stored, err := c.do(request{method: http.MethodPost, path: "/v1/imports", token: signUp(b, c), body: text}, http.StatusCreated)
	require.NoError(b, err)
	var g struct{ ID string }
	require.NoError(b, json.Unmarshal(stored.body, &g))
	return "/v1/games/" + g.ID
}

// BenchmarkLatePosition asks for the positions that are furthest from a checkpoint, at both ends of the longest game.
func BenchmarkLatePosition(b *testing.B) {
	c := startServer(b, pgtest.DurableURL(b)).dial(b)
	game := importLongest(b, c)
	inTurns(b, []string{"ply-200", "ply-6000"}, []*conn{c, c}, []string{game + "/positions/200", game + "/positions/6000"})
}

// BenchmarkUnfinishedByLength searches 5,000 and 50,000 abandoned games of 0 to 39 moves.
func BenchmarkUnfinishedByLength(b *testing.B) {
	var conns []*conn
	for _, games := range []int{5_000, 50_000} {
		url := pgtest.DurableURL(b)
		c := startServer(b, url).dial(b)
		token := signUp(b, c)
		for ply := range 40 {
			g, err := startGame(c, [2]string{token, token}, ply)
			for err == nil && g.board.State().Ply < ply {
				err = g.play(c)
			}
			require.NoError(b, err)
		}
		copyGames(b, url, games/40-1)
		conns = append(conns, c)
	}
	for _, query := range []string{"min_ply=100", "min_ply=20", "max_ply=1", "min_ply=38&max_ply=38"} {
		b.Run(query, func(b *testing.B) {
			inTurns(b, []string{"5k", "50k"}, conns, []string{"/v1/games?" + query, "/v1/games?" + query})
		})
	}
}

// copyGames adds older copies of what a search reads of each game.
func copyGames(b *testing.B, databaseURL string, copies int) {
	b.Helper()
	db, err := pgx.Connect(b.Context(), databaseURL)
	require.NoError(b, err)
	defer db.Close(b.Context())
	for _, t := range [][2]string{{"games", "id"}, {"seats", "game_id"}, {"listings", "game_id"}} {
		_, err := db.Exec(b.Context(), fmt.Sprintf(`
			INSERT INTO %[1]s SELECT copy.* FROM %[1]s t, generate_series(1, %[3]d) n, jsonb_populate_record(t, jsonb_build_object(
				'%[2]s', md5(t.%[2]s::text || n), 'created_at', (to_jsonb(t)->>'created_at')::timestamptz - make_interval(mins => n))) copy;
			ANALYZE %[1]s`, t[0], t[1], copies))
		require.NoError(b, err)
	}
}
