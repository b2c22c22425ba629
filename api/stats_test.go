package api_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func headToHead(viewer, p *apitest.Player, opponent string) client.PlayerStats {
	return apitest.JSON[client.PlayerStats](viewer.Get("/v1/players/"+p.ID+"/stats?opponent="+opponent), 200)
}

func tally(s client.PlayerStats) string {
	return fmt.Sprintf("%d won, %d drawn, %d lost, streak %d", s.Won, s.Drawn, s.Lost, s.Streak)
}

// playPaths has two players make moves such as c5-e5 in turn, from the start of a game.
func playPaths(id, moves string, players ...*apitest.Player) (game client.Game) {
	for ply, move := range strings.Fields(moves) {
		game = players[ply%2].Play(id, ply+1, strings.Split(move, "-")...).Game
	}
	return game
}

func TestAStreakGoesByTheEndsOfTheGamesThatTheViewerMaySee(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	slow := ada.StartGame(nil, bo).ID
	bo.Resign(ada.StartGame(nil, bo).ID)
	lost := ada.Resign(ada.StartGame(nil, bo).ID).ID
	bo.Resign(slow)
	bo.Resign(ada.StartGame(`{"visibility": "private"}`, bo).ID)
	ada.Post(gamePath(lost, "/rematch"), nil).Want(200) // which changes that game, and not its end
	check := func(own, public string) {
		t.Helper()
		assert.Equal(t, []string{own, own, own}, []string{tally(statsOf(ada, ada)), tally(headToHead(ada, ada, bo.ID)), tally(headToHead(bo, ada, "me"))})
		assert.Equal(t, []string{public, public}, []string{tally(statsOf(cy, ada)), tally(headToHead(cy, ada, bo.ID))})
	}
	check("3 won, 0 drawn, 1 lost, streak 2", "2 won, 0 drawn, 1 lost, streak 1")
	hide(srv, lost, true)
	check("3 won, 0 drawn, 1 lost, streak 2", "2 won, 0 drawn, 0 lost, streak 2")
	bo.Accept(ada.Offer(afterOneRound(seatZeroFirst, ada, bo), "draw"))
	check("3 won, 1 drawn, 1 lost, streak 0", "2 won, 1 drawn, 0 lost, streak 0")
}

func TestAHeadToHeadGoesToWhoeverRankedAheadAndOutlastsAnAccount(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	var p []*apitest.Player
	for i := range 6 {
		p = append(p, srv.Player(fmt.Sprint("Player ", i)))
	}
	p[0].Resign(p[0].StartGame(nil, p[2]).ID)
	p[0].Resign(p[1].Resign(p[0].StartGame(`{"players": 3}`, p[1], p[2]).ID).ID)
	teams := p[2].Resign(p[1].Resign(p[0].StartGame(`{"rules": {"layout": "six_teams"}}`, p[1:]...).ID).ID)
	require.Equal(t, teams.Seats[0].Team, teams.Seats[3].Team)

	against := headToHead(p[0], p[0], p[1].ID)
	assert.Equal(t, []client.LayoutResults{
		{Layout: "six_teams", Played: 1, Won: 1, AverageRank: 1}, {Layout: "three", Played: 1, Won: 1, AverageRank: 2},
	}, against.Layouts)
	assert.Equal(t, "0 won, 0 drawn, 2 lost, streak 0", tally(headToHead(p[0], p[1], "me")))
	assert.Zero(t, headToHead(p[0], p[0], p[3].ID).Played, "partners do not meet")

	p[1].Do(http.MethodDelete, "/v1/me", nil).Want(204)
	reply, err := p[0].API.GetPlayerStatsWithResponse(t.Context(), p[0].ID, client.WithOpponent(p[1].ID))
	require.NoError(t, err)
	assert.Equal(t, &against, reply.JSON200)

	for _, opponent := range []string{"me", "nobody"} {
		p[0].Get("/v1/players/" + p[0].ID + "/stats?opponent=" + opponent).Invalid("opponent")
	}
	srv.Anonymous().Get("/v1/players/"+p[0].ID+"/stats?opponent=me").Problem(401, "unauthenticated")
}

func TestTheLongestJumpIsTheFirstThatStandsInAGameFromTheUsualStart(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	const steps, double = "d5-e5 n10-m10", "d5-e5 n10-m10 b5-d5-f5"
	bo.Resign(playPaths(ada.StartGame(seatZeroFirst, bo).ID, steps, ada, bo).ID)
	bo.Resign(bo.Accept(ada.Offer(playPaths(ada.StartGame(`{"first_seat": 0, "takebacks": true}`, bo).ID, double, ada, bo), "takeback")).ID)
	setUp := playPaths(ada.StartGame(seatZeroFirst, bo).ID, steps, ada, bo).Position
	bo.Resign(playPaths(ada.StartGame(fmt.Sprintf(`{"first_seat": 0, "start_position": %q}`, setUp), bo).ID, "b5-d5-f5", ada, bo).ID)
	ada.Post("/v1/imports", double+"\nseat 1 resigns", "Content-Type", "text/plain").Want(201)
	assert.Nil(t, statsOf(ada, ada).LongestJump)
	assert.Nil(t, statsOf(ada, ada).FastestWin, "nobody has got home")

	play := func(moves string) string {
		return ada.Resign(playPaths(ada.StartGame(seatZeroFirst, bo).ID, moves, ada, bo).ID).ID
	}
	single, first, second := play("c5-e5"), play(double), play(double)
	check := func(viewer *apitest.Player, want client.LongestJump) {
		t.Helper()
		assert.Equal(t, &want, statsOf(viewer, ada).LongestJump)
		assert.Equal(t, &want, headToHead(viewer, ada, bo.ID).LongestJump)
	}
	check(srv.Anonymous(), client.LongestJump{GameID: first, Ply: 3, Jumps: 2})
	hide(srv, first, true)
	hide(srv, second, true)
	check(srv.Anonymous(), client.LongestJump{GameID: single, Ply: 1, Jumps: 1})
	check(ada, client.LongestJump{GameID: first, Ply: 3, Jumps: 2})
	assert.Nil(t, statsOf(bo, bo).LongestJump)
}

func TestTheFastestWinCountsTheWinnersOwnMoves(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	players := []*apitest.Player{srv.Player("Ada"), srv.Player("Bo")}
	id := players[0].StartGame(seatZeroFirst, players[1]).ID
	board, err := engine.NewGame(engine.DefaultRules(engine.Two), engine.Two.Start(), 0)
	require.NoError(t, err)
	var (
		game    client.Game
		longest [2]client.LongestJump
	)
	for !board.Over() {
		choice, err := bot.Choose(t.Context(), board, bot.Options{Level: 2, Seed: 1})
		require.NoError(t, err)
		seat := board.State().Turn
		path, err := board.Play(choice.Move)
		require.NoError(t, err)
		game = players[seat].Play(id, game.Ply+1, strings.Split(path.String(), "-")...).Game
		if jumps := len(path.Over()); jumps > longest[seat].Jumps {
			longest[seat] = client.LongestJump{GameID: id, Ply: game.Ply, Jumps: jumps}
		}
	}
	require.Equal(t, "home", game.Result.Reason)
	for seat, p := range players {
		var want *client.FastestWin
		if seat == game.Result.Winners[0] {
			want = &client.FastestWin{GameID: id, Moves: (game.Ply + 1) / 2}
		}
		for _, stats := range []client.PlayerStats{statsOf(p, p), headToHead(p, p, players[1-seat].ID)} {
			assert.Equal(t, want, stats.FastestWin)
			assert.Equal(t, &longest[seat], stats.LongestJump)
		}
	}
}
