package api_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func tryOffer(p *apitest.Player, game client.Game, kind string) apitest.Reply {
	return p.Post(gamePath(game.ID, "/offers"), client.NewOffer{Kind: kind, Version: game.Version})
}

func offerPath(game client.Game) string {
	return gamePath(game.ID, fmt.Sprint("/offers/", game.Offer.ID))
}

// eventsAfter sums up what has happened since a snapshot: each event's type, then its seat and reason if it has them.
func eventsAfter(p *apitest.Player, game client.Game) (lines []string) {
	for _, e := range p.Events(game.ID)[game.Version:] {
		line := e.Type
		if e.Seat != nil {
			line += fmt.Sprint(" ", *e.Seat)
		}
		if e.Reason != nil {
			line += " " + *e.Reason
		}
		lines = append(lines, line)
	}
	return lines
}

func requireVerified(t *testing.T, db *apitest.Database) {
	t.Helper()
	output, err := apitest.Command(t, "verify", "--database-url", db.URL).CombinedOutput()
	require.NoError(t, err, "%s", output)
}

func TestAGameCanBeCalledOffUntilItIsUnderWay(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	game := openRated("two", ada, bo)
	game = ada.Offer([]*apitest.Player{ada, bo}[*game.Turn].PlayAny(game.ID).Game, "draw")

	aborted := bo.CallOff(game.ID)
	assert.Equal(t, []any{"aborted", new("called_off"), new(1)}, []any{aborted.Status, aborted.AbortReason, aborted.AbortedBySeat})
	assert.Nil(t, aborted.Offer)
	assert.Nil(t, aborted.Result)
	assert.Equal(t, []string{"offer_closed 1 aborted", "aborted 1 called_off"}, eventsAfter(ada, game))
	assert.Equal(t, aborted, bo.CallOff(game.ID), "a repeat")
	assert.Equal(t, aborted, ada.CallOff(game.ID))
	assert.Zero(t, statsOf(ada, ada).Played)
	assert.Nil(t, statsOf(ada, ada).Rating)

	for id, code := range map[string]string{
		afterOneRound(seatZeroFirst, ada, bo).ID:                 "too_late",
		cy.Resign(ada.StartGame(`{"players": 3}`, bo, cy).ID).ID: "too_late",
		bo.Resign(ada.StartGame(nil, bo).ID).ID:                  "too_late",
		ada.CreateGame(nil).ID:                                   "game_not_active",
		ada.Leave(ada.CreateGame(nil).ID).ID:                     "game_not_active",
	} {
		storesNothing(t, srv, func() { ada.Post(gamePath(id, "/abort"), nil).Problem(409, code) })
	}
	requireVerified(t, srv.DB)
}

func TestADrawNeedsEveryRacingPersonAndGivesThemTheBestRankLeft(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	p := guestsNamed(srv, "Ada", "Bo", "Cy", "Di")
	before := p[3].Resign(startRated("four", p...).ID)
	offered := p[1].Offer(before, "draw")
	assert.Equal(t, &client.Offer{ID: before.Version + 1, Kind: "draw", Seat: 1, AcceptedBy: []int{}}, offered.Offer)
	assert.Equal(t, before.Deadline, offered.Deadline, "the clock runs on")

	p[3].Post(offerPath(offered)+"/accept", nil).Problem(409, "seat_not_racing")
	p[3].Do(http.MethodDelete, offerPath(offered), nil).Problem(409, "seat_not_racing")
	tryOffer(p[3], offered, "draw").Problem(409, "seat_not_racing")
	tryOffer(p[0], offered, "draw").Problem(409, "offer_open")
	half := p[2].Accept(offered)
	assert.Equal(t, []int{2}, half.Offer.AcceptedBy)
	assert.Equal(t, half, p[2].Accept(offered), "a repeat")
	assert.Equal(t, half, p[1].Accept(offered), "whoever offers has agreed")

	drawn := p[0].Accept(offered)
	assert.Equal(t, &client.GameResult{Reason: "agreed", Drawn: true, Ranks: []int{1, 1, 1, 4}, Winners: []int{0, 1, 2}}, drawn.Result)
	assert.Equal(t, []string{"offered 1", "offer_accepted 2", "offer_accepted 0", "offer_closed 0 accepted", "finished agreed"}, eventsAfter(p[0], before))
	assert.Equal(t, drawn, p[0].Accept(offered), "a repeat")
	assert.Equal(t, drawn, p[1].Offer(before, "draw"), "a late repeat")

	want := expectedRatings{}
	want.record([]int{1, 1, 1, 4}, p[:1], p[1:2], p[2:3], p[3:])
	want.check(t)
	assert.Equal(t, []client.LayoutResults{{Layout: "four", Played: 1, Drawn: 1, AverageRank: 1}}, statsOf(p[0], p[0]).Layouts)
	assert.Equal(t, []string{drawn.ID}, listedIDs(t, p[0], "reason=agreed"))
	requireVerified(t, srv.DB)
}

func TestAnOfferClosesWhenItIsRefusedOrOvertaken(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	for _, c := range []struct {
		close func(client.Game) client.Game
		want  []string
	}{
		{cy.Decline, []string{"offer_closed 2 declined"}},
		{bo.Decline, []string{"offer_closed 1 withdrawn"}},
		{func(g client.Game) client.Game { return ada.PlayAny(g.ID).Game }, []string{"moved 0", "offer_closed 0 moved"}},
		{func(g client.Game) client.Game { return cy.Resign(g.ID) }, []string{"seat_out 2 resigned", "offer_closed 2 seat_out"}},
	} {
		start := ada.StartGame(`{"players": 3, "first_seat": 0}`, bo, cy)
		offered := bo.Offer(start, "draw")
		closed := c.close(offered)
		assert.Nil(t, closed.Offer)
		assert.Equal(t, c.want, eventsAfter(ada, offered))
		storesNothing(t, srv, func() {
			ada.Post(offerPath(offered)+"/accept", nil).Problem(409, "offer_closed")
			assert.Equal(t, closed, ada.Decline(offered))
			assert.Equal(t, closed, bo.Offer(start, "draw"), "a late repeat does not open it again")
			tryOffer(bo, closed, "draw").Problem(409, "already_offered")
		})
	}
	requireVerified(t, srv.DB)
}

func TestAnOfferIsMadeAtAVersionAndOnceBetweenMoves(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	start := ada.StartGame(withTakebacks, bo)
	moved := ada.PlayAny(start.ID).Game
	tryOffer(bo, start, "draw").Problem(409, "stale_ply")
	tryOffer(bo, client.Game{ID: start.ID, Version: moved.Version + 1}, "draw").Problem(409, "stale_ply")
	ada.Post(gamePath(start.ID, "/offers/4/accept"), nil).Problem(404, "not_found")

	bo.Decline(ada.Offer(moved, "draw"))
	bo.Decline(ada.Offer(moved, "takeback")) // offers do not make a version stale
	tryOffer(ada, bo.PlayAny(start.ID).Game, "takeback").Problem(409, "already_offered")
	assert.NotNil(t, ada.Offer(ada.PlayAny(start.ID).Game, "takeback").Offer)
}

func TestADrawIsImmediateInPassAndPlayAndImpossibleWithABot(t *testing.T) {
	t.Parallel()
	ada := apitest.Start(t).Player("Ada")
	game := ada.CreateGame(passAndPlay)
	tryOffer(ada, game, "draw").Invalid("seat")
	drawn := apitest.JSON[client.Game](ada.Post(gamePath(game.ID, "/offers"), client.NewOffer{Kind: "draw", Version: game.Version, Seat: new(1)}), 200)
	assert.Equal(t, []int{1, 1}, drawn.Result.Ranks)
	tryOffer(ada, awaitBots(t, ada, ada.CreateGame(botFirst(1))), "draw").Problem(409, "cannot_draw")
}

func TestOfAnAcceptanceAndAMoveOnTwoReplicasOneComesFirst(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada, bo := replicas[0].Player("Ada"), replicas[1].Player("Bo")
	for range raceRounds {
		offered := bo.Offer(ada.StartGame(seatZeroFirst, bo), "draw")
		got := outcomes(apitest.Together(2, func(i int) apitest.Reply {
			if i == 0 {
				return ada.On(replicas[1]).Post(offerPath(offered)+"/accept", nil)
			}
			return ada.Post(gamePath(offered.ID, "/moves"), `{"from": "c5", "to": "e5", "ply": 1}`)
		}))
		assert.Contains(t, []map[string]int{{"200": 1, "game_not_active": 1}, {"201": 1, "offer_closed": 1}}, got)
	}
	requireVerified(t, replicas[0].DB)
}

func TestADrawAndACalledOffGameImportFromTheirRecordsAndExports(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	id := cy.Resign(afterOneRound(`{"players": 3, "first_seat": 0, "takebacks": true}`, ada, bo, cy).ID).ID
	bo.Accept(ada.Offer(bo.Accept(ada.Offer(ada.PlayAny(id).Game, "takeback")), "draw"))
	bo.Accept(ada.Offer(ada.StartGame(nil, bo), "draw"))
	bo.CallOff(ada.PlayAny(ada.StartGame(seatZeroFirst, bo).ID).Game.ID)
	assert.Contains(t, string(ada.Get(gamePath(id, "/board.svg")).Body), "Drawn by agreement")

	lines, err := readExport(t, openExport(t, ada, ""))
	require.NoError(t, err)
	require.Len(t, lines, 3)
	ending := func(g client.Game) []any { return []any{g.Ply, g.Position, g.Result, g.AbortReason, g.AbortedBySeat} }
	for _, line := range lines {
		for _, body := range []any{line, recordOf(ada, line.Game.ID)} {
			assert.Equal(t, ending(*line.Game), ending(apitest.JSON[client.Game](cy.Post("/v1/imports", body), 201)), body)
		}
	}
	requireVerified(t, srv.DB)
}
