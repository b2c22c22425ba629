package api_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/url"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func explore(p *apitest.Player, query string) client.Exploration {
	return apitest.JSON[client.Exploration](p.Get("/v1/explorer?"+query), 200)
}

func awaitExplorer(t *testing.T, db *apitest.Database) {
	t.Helper()
	waitUntil(t, "the games are indexed", func() bool {
		return db.Count("jobs WHERE kind LIKE 'explorer%' AND due_at < now() + interval '1 minute'") == 0
	})
}

// witnessedVisit is a game's first visit to a position, as its players saw it.
type witnessedVisit struct {
	game       string
	ply        int
	move       string // empty if none followed
	won, drawn bool
}

// plainExplorer holds the visits that each query should find, oldest first.
type plainExplorer map[string][]witnessedVisit

// play makes random moves among the first few, so that games meet and marbles shuffle. It has seats resign until the game ends.
func (e plainExplorer) play(r *rand.Rand, rules string, plies int, players ...*apitest.Player) {
	game := players[0].StartGame(`{"first_seat": 0, "rules": `+rules+`}`, players[1:]...)
	visits, seats := map[string]witnessedVisit{}, map[string]int{}
	for game.Status == "active" {
		seat, visit := *game.Turn, witnessedVisit{game: game.ID, ply: game.Ply}
		query := url.Values{
			"position": {game.Position}, "seat": {strconv.Itoa(seat)}, "layout": {game.Rules.Layout}, "board": {game.Rules.Board},
			"extended_jumps": {strconv.FormatBool(game.Rules.ExtendedJumps)},
		}.Encode()
		if game.Ply >= plies || game.Ply > 2 && r.IntN(12) == 0 {
			game = players[seat].Resign(game.ID)
		} else {
			move := players[seat].LegalMoves(game.ID).Moves[r.IntN(2)]
			game, visit.move = players[seat].Play(game.ID, game.Ply+1, move.Path...).Game, move.From+"-"+move.To
		}
		queries := []string{query, query + "&to_move=true&player=" + players[seat].ID}
		if visit.ply <= 1 {
			for _, p := range players {
				queries = append(queries, query+"&player="+p.ID)
			}
		}
		for _, query := range queries {
			if _, seen := visits[query]; !seen {
				visits[query], seats[query] = visit, seat
			}
		}
	}
	for query, visit := range visits {
		first := slices.Contains(game.Result.Winners, seats[query])
		visit.won, visit.drawn = first && !game.Result.Drawn, first && game.Result.Drawn
		e[query] = append(e[query], visit)
	}
}

func (e plainExplorer) check(t *testing.T, p *apitest.Player) {
	t.Helper()
	for _, query := range slices.Sorted(maps.Keys(e)) {
		want, got := map[string][3]int{}, map[string][3]int{}
		for _, v := range e[query] {
			counts := want[v.move]
			for i, is := range []bool{true, v.won, v.drawn} {
				if is {
					counts[i]++
				}
			}
			want[v.move] = counts
		}
		delete(want, "")
		reply := explore(p, query)
		for _, m := range reply.Moves {
			got[m.From+"-"+m.To] = [3]int{m.Games, m.Won, m.Drawn}
		}
		require.Len(t, e[query], reply.Games, query)
		require.Equal(t, want, got, query)
		require.True(t, slices.IsSortedFunc(reply.Moves, func(a, b client.ExploredMove) int { return b.Games - a.Games }), query)
		if len(e[query]) > 1 || e[query][0].ply%4 == 0 {
			e.checkGames(t, p, query)
		}
	}
}

func (e plainExplorer) checkGames(t *testing.T, p *apitest.Player, query string) {
	t.Helper()
	var want, got []string
	for _, v := range slices.Backward(e[query]) {
		want = append(want, fmt.Sprint(v.game, v.ply))
	}
	for _, item := range slices.Concat(allPages[client.ExploredGame](t, p, "/v1/explorer/games?limit=20&"+query)...) {
		got = append(got, fmt.Sprint(item.Game.ID, item.Ply))
	}
	require.Equal(t, want, got, query)
}

func TestAGameCountsByItsFirstVisitAndWithoutTheMovesThatWereTakenBack(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	id := ada.StartGame(`{"first_seat": 0, "takebacks": true}`, bo).ID
	withdrawn := ada.Play(id, 1, "d8", "e9").Game
	bo.Accept(ada.Offer(withdrawn, "takeback"))
	for i, path := range [][]string{{"d5", "e5"}, {"n10", "m9"}, {"e5", "d5"}, {"m9", "n10"}, {"d6", "e6"}} {
		[]*apitest.Player{ada, bo}[i%2].Play(id, i+1, path...)
	}
	bo.Resign(id)
	awaitExplorer(t, srv.DB)
	assert.Equal(t, client.Exploration{Games: 1, Moves: []client.ExploredMove{{From: "d5", To: "e5", Path: []string{"d5", "e5"}, Games: 1, Won: 1}}},
		explore(ada, ""))
	assert.Zero(t, explore(ada, "seat=1&position="+withdrawn.Position).Games)
	for query, games := range map[string]int{"": 1, "&to_move=true": 0, "&to_move=false": 1} {
		assert.Equal(t, games, explore(bo, "player=me"+query).Games, query)
	}
}

func TestTheExplorerHasOnlyFinishedPublicGames(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	for _, visibility := range []string{"unlisted", "private"} {
		bo.Resign(ada.StartGame(fmt.Sprintf(`{"first_seat": 0, "visibility": %q}`, visibility), bo).ID)
	}
	importTwoMoves(ada)
	ada.PlayAny(ada.StartGame(seatZeroFirst, bo).ID)
	ada.CallOff(ada.StartGame(seatZeroFirst, bo).ID)
	ada.Resign(ada.CreateGame(`{"first_seat": 0, "seats": [{"kind": "me"}, {"kind": "bot"}]}`).ID)
	srv.DB.Exec("INSERT INTO jobs (id, owner_id, kind, payload, created_at, due_at) SELECT id, id, 'explorer', '{}', created_at, created_at FROM games")
	awaitExplorer(t, srv.DB)
	for query, games := range map[string]int{"": 1, "bots=true": 1, "bots=false": 0, "player=" + ada.ID: 1, "player=" + bo.ID: 0} {
		assert.Equal(t, games, explore(ada, query).Games, query)
		assert.Len(t, apitest.JSON[client.ExploredGameList](ada.Get("/v1/explorer/games?"+query), 200).Items, games, query)
	}
}

func TestTheExplorerSaysWhatIsWrongWithAQuestion(t *testing.T) {
	t.Parallel()
	anyone := apitest.Start(t).Anonymous()
	for query, field := range map[string]string{
		"position=00": "position", "to_move=true": "player",
		"seat=2": "seat", "layout=six&board=diamond": "board", "position=" + engine.Six.Start().String(): "position",
	} {
		anyone.Get("/v1/explorer?" + query).Invalid(field)
		anyone.Get("/v1/explorer/games?" + query).Invalid(field)
	}
	anyone.Get("/v1/explorer/games?cursor=x").Invalid("cursor")
}

func TestTheExplorerKeepsTheGamesSinceATimeOrFromARating(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	const rated = `{"rated": true, "clock": {"turn_seconds": 3600}}`
	strong, weak := ratedAt(srv, 30), ratedAt(srv, 12.5)
	for _, guest := range []*apitest.Player{weak, ratedAt(srv, 20)} {
		guest.Resign(strong.StartGame(rated, guest).ID)
	}
	last := weak.Resign(strong.StartGame(nil, weak).ID)
	awaitExplorer(t, srv.DB)
	since := "since=" + url.QueryEscape(last.CreatedAt.Format(time.RFC3339Nano))
	for query, want := range map[string]int{
		"min_rating=-5": 2, "min_rating=12": 2, "min_rating=13": 1, "min_rating=20": 1, "min_rating=21": 0, "min_rating=12&player=" + weak.ID: 1,
		"since=2020-01-01": 3, since: 1, since + "&min_rating=0": 0,
	} {
		var counted, listed int
		for _, seat := range []string{"&seat=0", "&seat=1"} { // as a coin chose who began
			counted += explore(weak, query+seat).Games
			listed += len(apitest.JSON[client.ExploredGameList](weak.Get("/v1/explorer/games?"+query+seat), 200).Items)
		}
		assert.Equal(t, []int{want, want}, []int{counted, listed}, query)
	}
}

func TestTheExplorerListsNoMoveThatTheLockForbids(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	// Seat 0 has a marble in n10, at the edge of its target, and seat 1 one in the middle.
	position := []byte(engine.Two.Start().String())
	position[111], position[9], position[60] = '0', '.', '3'
	id := ada.StartGame(fmt.Sprintf(`{"first_seat": 0, "rules": {"target_lock": false}, "start_position": %q}`, position), bo).ID
	ada.Play(id, 1, "n10", "m10")
	bo.Resign(id)
	awaitExplorer(t, srv.DB)
	for lock, moves := range map[string]int{"": 0, "&target_lock=true": 0, "&target_lock=false": 1} {
		reply := explore(ada, "position="+string(position)+lock)
		assert.Equal(t, []int{1, moves}, []int{reply.Games, len(reply.Moves)}, lock)
	}
}
