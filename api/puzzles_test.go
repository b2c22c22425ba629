package api_test

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/server"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

const (
	giveUp = `{"moves": []}`
	// These are the two shortest ways home from twoStepsFromHome.
	byTheLeft  = `{"moves": [{"from": "l9", "to": "m9"}, {"from": "m9", "to": "n10"}]}`
	byTheRight = `{"moves": [{"from": "l9", "to": "m10"}, {"from": "m10", "to": "n10"}]}`
)

// twoStepsFromHome has the last marble of seat 0 in l9, and that of seat 1 in e5.
var twoStepsFromHome = "333333.333....3" + strings.Repeat(".", 75) + "0" + strings.Repeat(".", 21) + "000000000"

func dailyPuzzle(p *apitest.Player) client.Puzzle {
	return apitest.JSON[client.Puzzle](p.Get("/v1/puzzles/daily"), 200)
}

func nextPuzzle(p *apitest.Player) client.Puzzle {
	return apitest.JSON[client.Puzzle](p.Get("/v1/puzzles/next"), 200)
}

func attemptPuzzle(p *apitest.Player, id string, body any) client.PuzzleResult {
	return apitest.JSON[client.PuzzleResult](p.Post("/v1/puzzles/"+id+"/attempts", body), 200)
}

func puzzleAttempts(p *apitest.Player, query string) client.PuzzleAttemptList {
	return apitest.JSON[client.PuzzleAttemptList](p.Get("/v1/me/puzzle-attempts"+query), 200)
}

// missTheWayHome plays a game in which the first player walks away from home, and returns its id.
func missTheWayHome(first, second *apitest.Player, visibility string) string {
	id := first.StartGame(fmt.Sprintf(`{"first_seat": 0, "start_position": %q, "visibility": %q}`, twoStepsFromHome, visibility), second).ID
	first.Play(id, 1, "l9", "l8")
	return second.Resign(id).ID
}

// searchStoredGames runs a replica that looks for puzzles, until a game has given one. It leaves none but those of games.
func searchStoredGames(t *testing.T, db *apitest.Database, id string) {
	t.Helper()
	searcher := db.Serve(func(cfg *server.Config) { cfg.Service.PuzzleSearchEvery = 10 * time.Millisecond })
	require.Eventually(t, func() bool { return db.Count("puzzles WHERE game_id = $1", id) > 0 }, apitest.Timeout, 10*time.Millisecond)
	searcher.Stop()
	db.Exec(`DELETE FROM puzzles WHERE game_id IS NULL`)
}

// onePuzzle returns a server whose only puzzle is twoStepsFromHome.
func onePuzzle(t *testing.T) (*apitest.Server, client.Puzzle) {
	t.Helper()
	srv := apitest.Start(t)
	searchStoredGames(t, srv.DB, missTheWayHome(srv.Player("Ada"), srv.Player("Bo"), "public"))
	return srv, dailyPuzzle(srv.Anonymous())
}

func TestOnlyFinishedPublicGamesGivePuzzlesAndHidingOneWithdrawsItsPuzzle(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	public := missTheWayHome(ada, bo, "public")
	missTheWayHome(ada, bo, "private")
	missTheWayHome(ada, bo, "unlisted")
	hide(srv, missTheWayHome(ada, bo, "public"), true)
	ada.StartGame(fmt.Sprintf(`{"start_position": %q}`, twoStepsFromHome), srv.Player("Cy"))
	deleteMe(bo).Want(204) // whose games stay public, and a puzzle names nobody
	searchStoredGames(t, srv.DB, public)
	assert.Equal(t, 1, srv.DB.Count("puzzle_searches"))

	p := dailyPuzzle(ada)
	assert.Equal(t, client.Puzzle{
		ID: p.ID, Rules: ada.Game(public).Rules, Position: twoStepsFromHome, Seat: 0, Moves: 2, Difficulty: 825, GameID: &public, Ply: new(0),
	}, p)
	assert.Equal(t, p, nextPuzzle(ada))

	hide(srv, public, true)
	assert.Nil(t, nextPuzzle(ada).GameID)
	assert.Nil(t, dailyPuzzle(ada).GameID)
	assert.True(t, attemptPuzzle(ada, p.ID, byTheLeft).Solved, "whoever was solving it gets their answer")
}

func TestALongGameIsSearchedForAPuzzleHoweverManyBeganAfterIt(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	long := ada.StartGame(nil, bo).ID
	missTheWayHome(ada, bo, "public")
	bo.Resign(long)
	srv.DB.Exec(`UPDATE listings SET `+apitest.Earlier("'1 minute'", "finished_at")+` WHERE game_id <> $1`, long) // not in the same millisecond

	claimed, err := openStore(t, srv.DB).Puzzles.ClaimGames(t.Context(), 1, 5)
	require.NoError(t, err)
	assert.Equal(t, []string{long}, uuid.UUIDs(claimed).Strings())
}

func TestAnEmptyServerHasOneDailyPuzzleOnAllReplicasAndAnotherTheNextDay(t *testing.T) {
	t.Parallel()
	db := apitest.MigratedDatabase(t)
	replicas := []*apitest.Server{db.Serve(), db.Serve()}
	visitors := []*apitest.Player{replicas[0].Anonymous(), replicas[1].Anonymous()}
	today := func() string { return time.Now().UTC().Format(time.DateOnly) }
	began := today()
	all := apitest.Together(6, func(i int) client.Puzzle { return dailyPuzzle(visitors[i%2]) })
	for _, p := range all {
		assert.True(t, p.ID == all[0].ID || today() != began, "two puzzles in one day")
	}
	assert.LessOrEqual(t, db.Count("puzzles"), 3, "one for each replica, and one if midnight came")
	assert.Zero(t, db.Count("games"))

	ada := replicas[0].Player("Ada")
	solution := attemptPuzzle(ada, all[0].ID, giveUp).Solution
	assert.Len(t, solution, all[0].Moves)
	assert.True(t, attemptPuzzle(ada, all[0].ID, map[string]any{"moves": solution}).Solved)

	db.Exec(`UPDATE puzzles SET day = day - 7`)
	assert.NotEqual(t, all[0].ID, dailyPuzzle(ada).ID)
}

func TestBotsStockAServerThatHasNoGames(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t, func(cfg *server.Config) { cfg.Service.PuzzleSearchEvery = 10 * time.Millisecond })
	require.Eventually(t, func() bool { return srv.DB.Count("puzzles") > 0 }, apitest.Timeout, 10*time.Millisecond)
}

func TestAnyShortestWaySolvesAPuzzleAndOnlyTheFirstAttemptIsRated(t *testing.T) {
	t.Parallel()
	srv, p := onePuzzle(t)
	for body, solved := range map[string]bool{
		byTheLeft: true, byTheRight: true, giveUp: false,
		`{"moves": [{"from": "l9", "to": "m9"}]}`:                                                              false,
		`{"moves": [{"from": "l9", "to": "l10"}, {"from": "l10", "to": "m10"}, {"from": "m10", "to": "n10"}]}`: false,
	} {
		r := attemptPuzzle(srv.Player("Cy"), p.ID, body)
		assert.Equal(t, []bool{solved, solved, true}, []bool{r.Solved, r.RatingChange > 0, r.Rated}, body)
		assert.Equal(t, 900+r.RatingChange, r.Rating, body)
	}

	di := srv.Player("Di")
	storesNothing(t, srv, func() {
		for move, reason := range map[string]string{`"e5", "to": "d5"`: "not_your_marble", `"m9", "to": "z9"`: "unknown_hole"} {
			problem := di.Post("/v1/puzzles/"+p.ID+"/attempts", `{"moves": [{"from": "l9", "to": "m9"}, {"from": `+move+`}]}`).Problem(422, "illegal_move")
			assert.Equal(t, &reason, problem.Reason)
			assert.Contains(t, problem.Detail, "Move 2")
		}
		pastHome := strings.Replace(byTheLeft, "]", `, {"from": "zz", "to": "zz"}]`, 1)
		assert.Contains(t, di.Post("/v1/puzzles/"+p.ID+"/attempts", pastHome).Problem(422, "illegal_move").Detail, "Move 3")
		di.Post("/v1/puzzles/"+di.ID+"/attempts", giveUp).Problem(404, "not_found")
	})
	first, second := attemptPuzzle(di, p.ID, giveUp), attemptPuzzle(di, p.ID, byTheLeft)
	assert.Equal(t, -73, first.RatingChange)
	assert.Equal(t, client.PuzzleResult{Solved: true, Solution: first.Solution, Rating: first.Rating}, second)
}

// copyPuzzle adds a puzzle like the daily one for each difficulty.
func copyPuzzle(db *apitest.Database, difficulties ...int) {
	const same = `created_at, ply, seat, traps, stall_limit, turn_limit, extended_jumps, target_lock, anti_spoiling, play_on, layout, board, position, solution`
	db.Exec(`INSERT INTO puzzles (id, difficulty, `+same+`)
		SELECT gen_random_uuid(), d, `+same+` FROM puzzles, unnest($1::integer[]) d WHERE game_id IS NOT NULL`, difficulties)
}

func TestARepeatedAttemptGetsTheSameReplyAndIsRatedOnce(t *testing.T) {
	t.Parallel()
	srv, p := onePuzzle(t)
	copyPuzzle(srv.DB, 1000)
	cy := srv.Player("Cy")
	devices := []*apitest.Player{cy, cy.On(srv.DB.Serve())}
	replies := apitest.Together(8, func(i int) client.PuzzleResult { return attemptPuzzle(devices[i%2], p.ID, byTheLeft) })
	other := nextPuzzle(cy).ID
	later := attemptPuzzle(cy, other, giveUp)
	for _, r := range append(replies, attemptPuzzle(cy, p.ID, byTheLeft)) {
		assert.Equal(t, client.PuzzleResult{Solved: true, Solution: later.Solution, Rated: true, Rating: 947, RatingChange: 47}, r)
	}
	assert.Equal(t, 947+later.RatingChange, later.Rating)

	page := puzzleAttempts(cy, "?limit=1")
	assert.Equal(t, other, page.Items[0].PuzzleID)
	page = puzzleAttempts(cy, "?cursor="+*page.NextCursor)
	require.Len(t, page.Items, 1)
	assert.Equal(t, []client.PuzzleMove{{From: "l9", To: "m9"}, {From: "m9", To: "n10"}}, page.Items[0].Moves)
	assert.Empty(t, puzzleAttempts(srv.Player("Di"), "").Items)

	deleteMe(cy).Want(204)
	assert.Zero(t, srv.DB.Count("puzzle_attempts"))
}

func TestTheNextPuzzleFollowsThePlayersRatingAndIsNeverOneThatTheyHaveTried(t *testing.T) {
	t.Parallel()
	srv, _ := onePuzzle(t)
	copyPuzzle(srv.DB, 700, 900, 1000, 1100)
	assert.Equal(t, 900, nextPuzzle(srv.Anonymous()).Difficulty)
	for body, want := range map[string][]int{byTheLeft: {900, 1000, 1100, 825, 700}, giveUp: {900, 825, 700, 1000, 1100}} {
		player := srv.Player("Cy")
		for _, difficulty := range want {
			p := nextPuzzle(player)
			require.Equal(t, difficulty, p.Difficulty)
			attemptPuzzle(player, p.ID, body)
		}
		if body == giveUp {
			assert.Equal(t, 2, nextPuzzle(player).Moves, "bots make an easy one for a weak player who has tried them all")
			srv.DB.Exec(`DELETE FROM puzzles WHERE day IS NULL AND position <> $1`, twoStepsFromHome)
		}
	}
}

func TestAFullStockOfPuzzlesGrowsByOnlyAFewADay(t *testing.T) {
	t.Parallel()
	srv, _ := onePuzzle(t)
	copyPuzzle(srv.DB, slices.Repeat([]int{900}, 1999)...)
	missTheWayHome(srv.Player("Cy"), srv.Player("Di"), "public")
	puzzles := server.NewService(openStore(t, srv.DB), server.ServiceConfig{Logger: slog.New(slog.DiscardHandler)}).Puzzles
	require.NoError(t, puzzles.Search(t.Context()))
	assert.Equal(t, 1, srv.DB.Count("puzzle_searches"))

	srv.DB.Exec(`UPDATE puzzles SET ` + apitest.Earlier("'25 hours'", "created_at"))
	require.NoError(t, puzzles.Search(t.Context()))
	assert.Equal(t, 2, srv.DB.Count("puzzle_searches"))
	assert.Equal(t, 2000, srv.DB.Count("puzzles"), "the same position is not stored twice, and bots add none")
}
