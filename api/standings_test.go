package api_test

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/rating"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func guestsNamed(srv *apitest.Server, names ...string) (players []*apitest.Player) {
	for _, name := range names {
		players = append(players, srv.Player(name))
	}
	return players
}

func statsOf(viewer, p *apitest.Player) client.PlayerStats {
	return apitest.JSON[client.PlayerStats](viewer.Get("/v1/players/"+p.ID+"/stats"), 200)
}

// startRated seats the players in order, and has each of them move once, after which they are all rated.
func startRated(layout string, players ...*apitest.Player) client.Game {
	game := openRated(layout, players...)
	for range players {
		game = players[*game.Turn].PlayAny(game.ID).Game
	}
	return game
}

func openRated(layout string, players ...*apitest.Player) client.Game {
	body := fmt.Sprintf(`{"rated": true, "clock": {"turn_seconds": 3600}, "rules": {"layout": %q}}`, layout)
	return players[0].StartGame(body, players[1:]...)
}

// expectedRatings follows games with package rating alone.
type expectedRatings map[*apitest.Player]client.Rating

func (e expectedRatings) record(ranks []int, sides ...[]*apitest.Player) {
	before := make([][]rating.Rating, len(sides))
	for i, side := range sides {
		for _, p := range side {
			r := rating.Initial()
			if known, ok := e[p]; ok {
				r = rating.Rating{Mu: known.Mu, Sigma: known.Sigma}
			}
			before[i] = append(before[i], r)
		}
	}
	for i, side := range rating.Update(before, ranks) {
		for j, r := range side {
			p := sides[i][j]
			e[p] = client.Rating{Mu: r.Mu, Sigma: r.Sigma, Ordinal: r.Ordinal(), Games: e[p].Games + 1, Provisional: true}
		}
	}
}

func (e expectedRatings) recordWin(winner, loser *apitest.Player) {
	e.record([]int{1, 2}, []*apitest.Player{winner}, []*apitest.Player{loser})
}

func (e expectedRatings) check(t *testing.T) {
	t.Helper()
	for p, want := range e {
		assert.Equal(t, &want, statsOf(p, p).Rating)
	}
}

func TestStatisticsCountFinishedGamesByLayoutAndShowOthersThePublicOnes(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	bo.Resign(ada.StartGame(nil, bo).ID)
	ada.Resign(ada.StartGame(nil, bo).ID)
	ada.Resign(bo.StartGame(nil, ada).ID)
	bo.Resign(ada.StartGame(`{"visibility": "unlisted"}`, bo).ID)
	cy.Resign(ada.Resign(ada.StartGame(`{"players": 3, "visibility": "private"}`, bo, cy).ID).ID)

	summary := client.PlayerSummary{ID: ada.ID, Name: "Ada"}
	assert.Equal(t, client.PlayerStats{Player: summary, Played: 5, Won: 2, Lost: 3, Layouts: []client.LayoutResults{
		{Layout: "two", Played: 4, Won: 2, Lost: 2, AverageRank: 1.5}, {Layout: "three", Played: 1, Lost: 1, AverageRank: 3},
	}}, statsOf(ada, ada))
	public := client.PlayerStats{Player: summary, Played: 3, Won: 1, Lost: 2, Layouts: []client.LayoutResults{
		{Layout: "two", Played: 3, Won: 1, Lost: 2, AverageRank: 1.67},
	}}
	assert.Equal(t, public, statsOf(bo, ada))
	assert.Equal(t, public, statsOf(srv.Anonymous(), ada))
	ada.Get("/v1/players/nobody/stats").Problem(404, "not_found")
}

func TestStatisticsLeaveOutImportsPassAndPlayAndGamesWithoutAResult(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	record := bo.Get(gamePath(cy.Resign(afterOneRound(seatZeroFirst, bo, cy).ID).ID, "/record")).Want(200)
	imported := apitest.JSON[client.Game](ada.Post("/v1/imports", string(record.Body), "Content-Type", "text/plain"), 201)
	alone := apitest.JSON[client.Game](ada.Post(gamePath(ada.StartGame(passAndPlay).ID, "/resign"), `{"seat": 1}`), 200)
	watched := bo.Resign(ada.StartGame(`{"seats": [{"kind": "open"}, {"kind": "open"}]}`, bo, cy).ID)
	for _, game := range []client.Game{imported, alone, watched} {
		require.Equal(t, "finished", game.Status)
	}
	ada.Leave(ada.CreateGame(nil).ID)
	ada.Resign(ada.StartGame(`{"players": 3}`, bo, cy).ID) // the others play on

	assert.Equal(t, client.PlayerStats{Player: client.PlayerSummary{ID: ada.ID, Name: "Ada"}, Layouts: []client.LayoutResults{}}, statsOf(ada, ada))
}

func TestRatedGamesOfAnyShapeUpdateRatingsAsTheFormulasSay(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	p, want := guestsNamed(srv, "Ada", "Bo", "Cy", "Di", "Ed", "Flo"), expectedRatings{}

	p[0].Resign(startRated("two", p[0], p[1]).ID)
	want.recordWin(p[1], p[0])
	want.check(t)

	three := p[2].Resign(startRated("three", p[:3]...).ID)
	want.check(t) // not yet finished
	p[0].Resign(three.ID)
	want.record([]int{2, 1, 3}, p[0:1], p[1:2], p[2:3])
	want.check(t)

	p[0].Resign(p[4].Resign(startRated("six_teams", p...).ID).ID)
	want.record([]int{2, 3, 1}, []*apitest.Player{p[0], p[3]}, []*apitest.Player{p[1], p[4]}, []*apitest.Player{p[2], p[5]})
	want.check(t)

	// A rated game has at least 200 turns, so this one is cut short in the database. Both players step forwards once.
	tied := openRated("two", p[1], p[2])
	srv.DB.Exec(`UPDATE games SET turn_limit = 1 WHERE id = $1`, tied.ID)
	srv.Restart() // so that it reads the row, not its memory of it
	for ply := range 2 {
		seat := (*tied.FirstSeat + ply) % 2
		tied = p[1+seat].Play(tied.ID, ply+1, [][]string{{"d5", "e5"}, {"n13", "m13"}}[seat]...).Game
	}
	require.Equal(t, []int{1, 1}, tied.Result.Ranks)
	want.record([]int{1, 1}, p[1:2], p[2:3])
	want.check(t)

	// None of these counts: a rematch offer, an unrated game, and a rated one that nobody moves in.
	rematchOf(p[1], three.ID)
	p[0].Resign(p[0].StartGame(nil, p[1]).ID)
	idle := openRated("two", p[0], p[1])
	letTimePass(srv.DB, idle.ID, 2*time.Hour)
	awaitStatus(t, srv.DB, idle.ID, "aborted")
	want.check(t)
}

func TestASideThatNeverMovedIsLeftOutOfTheRating(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	p, want := guestsNamed(srv, "Ada", "Bo", "Cy", "Di", "Ed", "Flo"), expectedRatings{}

	farmed := openRated("six", p...)
	winner := p[*farmed.Turn]
	winner.PlayAny(farmed.ID)
	for _, other := range p {
		if other != winner {
			farmed = other.Resign(farmed.ID)
		}
	}
	require.Equal(t, "finished", farmed.Status)
	assert.Zero(t, srv.DB.Count("ratings"), "one side is nobody to compare with")

	game := p[0].Resign(openRated("three", p[:3]...).ID)
	for range 2 {
		game = p[*game.Turn].PlayAny(game.ID).Game
	}
	p[2].Resign(game.ID)
	want.recordWin(p[1], p[2])
	want.check(t)
	assert.Nil(t, statsOf(p[0], p[0]).Rating)
}

func TestRacingFinishersOnTwoReplicasRateAGameOnce(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	p, want := guestsNamed(replicas[0], "Ada", "Bo"), expectedRatings{}
	for range raceRounds {
		game := startRated("two", p...)
		replies := apitest.Together(8, func(i int) apitest.Reply {
			return p[i%2].On(replicas[i/2%2]).Post(gamePath(game.ID, "/resign"), `{}`)
		})
		assert.Equal(t, map[string]int{"200": 4, "game_not_active": 4}, outcomes(replies))
		winner := p[0].Game(game.ID).Result.Winners[0]
		want.recordWin(p[winner], p[1-winner])
		want.check(t)
	}
	assert.Equal(t, 2*raceRounds, replicas[0].DB.Count("rating_changes"))
}

func TestGamesOfTheSamePlayersThatFinishTogetherAllCount(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	p, want := guestsNamed(replicas[0], "Ada", "Bo"), expectedRatings{}
	var games []client.Game
	for i := range 8 {
		games = append(games, startRated("two", p[i%2], p[1-i%2])) // both orders of seats, to invite a deadlock
		want.recordWin(p[0], p[1])
	}
	replies := apitest.Together(len(games), func(i int) apitest.Reply {
		return p[1].On(replicas[i/2%2]).Post(gamePath(games[i].ID, "/resign"), `{}`)
	})
	assert.Equal(t, map[string]int{"200": len(games)}, outcomes(replies))
	want.check(t)
}

func TestTheLeaderboardPagesFromTheBestAndLeavesOutDeletedPlayers(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	anyone := srv.Anonymous()
	assert.Equal(t, client.StandingList{Items: []client.Standing{}}, apitest.JSON[client.StandingList](anyone.Get("/v1/leaderboard"), 200))

	p, want := guestsNamed(srv, "Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Unrated"), expectedRatings{}
	for _, pair := range [][2]int{{0, 1}, {2, 3}, {4, 5}, {0, 1}} { // Cy and Ed end level, as do Di and Flo
		winner, loser := p[pair[0]], p[pair[1]]
		loser.Resign(startRated("two", winner, loser).ID)
		want.recordWin(winner, loser)
	}
	check := func() {
		var rows []client.Standing
		for player, r := range want {
			rows = append(rows, client.Standing{Player: statsOf(anyone, player).Player, Rating: r})
		}
		slices.SortFunc(rows, func(a, b client.Standing) int {
			return cmp.Or(cmp.Compare(b.Rating.Ordinal, a.Rating.Ordinal), cmp.Compare(b.Player.ID, a.Player.ID))
		})
		for i := range rows {
			rows[i].Rank = i + 1
		}
		for _, limit := range []int{1, 2, 50} {
			pages := allPages[client.Standing](t, anyone, fmt.Sprint("/v1/leaderboard?limit=", limit))
			assert.Equal(t, slices.Collect(slices.Chunk(rows, limit)), pages)
		}
	}
	check()

	// Deleting an account resigns its games, and the winner keeps that win.
	startRated("two", p[0], p[1])
	deleteMe(p[0]).Want(http.StatusNoContent)
	want.recordWin(p[1], p[0])
	delete(want, p[0])
	check()

	anyone.Get("/v1/leaderboard?cursor=AAAA").Invalid("cursor")
}
