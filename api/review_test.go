package api_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func askForReview(p *apitest.Player, id string) apitest.Reply {
	return p.Post(gamePath(id, "/review"), nil)
}

func awaitReview(t *testing.T, p *apitest.Player, id string) (review client.Review) {
	t.Helper()
	for range 5 { // under the race detector the bots are far slower
		if review = apitest.JSON[client.Review](p.Get(gamePath(id, "/review?wait=60")), 200); review.Status == "done" {
			break
		}
	}
	require.Equal(t, "done", review.Status)
	return review
}

func importRandomGame(t *testing.T, p *apitest.Player, moves int) client.Game {
	t.Helper()
	record, _ := apitest.RandomRecord(t, engine.Two, moves)
	return apitest.JSON[client.Game](importRecord(p, record), 201)
}

func TestAReviewGivesTheVerdictsOfPackageBotOnTheMovesThatStand(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada, bo := replicas[0].Player("Ada"), replicas[1].Player("Bo")
	id := ada.StartGame(`{"first_seat": 0, "takebacks": true, "visibility": "private"}`, bo).ID
	bo.Accept(ada.Offer(ada.Play(id, 1, "d8", "e9").Game, "takeback"))
	paths := [][]string{{"c5", "e7"}, {"n10", "m9"}, {"e7", "c5"}}
	for i, path := range paths {
		[]*apitest.Player{ada, bo}[i%2].Play(id, i+1, path...)
	}
	askForReview(ada, id).Problem(409, "game_not_over")
	bo.Resign(id)
	ada.Get(gamePath(id, "/review?wait=60")).Problem(404, "not_found")
	askForReview(replicas[0].Player("Cy"), id).Problem(404, "not_found")
	asked := apitest.Together(4, func(i int) apitest.Reply { return askForReview([]*apitest.Player{ada, bo}[i%2], id) })
	assert.Equal(t, map[string]int{"200": 4}, outcomes(asked))

	review := awaitReview(t, bo, id)
	require.Len(t, review.Moves, len(paths))
	board, err := engine.NewGame(engine.DefaultRules(engine.Two), engine.Two.Start(), 0)
	require.NoError(t, err)
	for i, m := range review.Moves {
		from, _ := engine.ParseHole(paths[i][0])
		to, _ := engine.ParseHole(paths[i][1])
		want, err := bot.Judge(context.Background(), board, engine.Move{From: from, To: to})
		require.NoError(t, err)
		assert.Equal(t, fmt.Sprint(i+1, i%2, want.Score, want.Chances[:2], want.Loss, want.Judgement, want.Best.From, want.Best.To),
			fmt.Sprint(m.Ply, m.Seat, m.Score, m.Chances, m.Loss, bot.Judgement(m.Judgement), mustHole(m.Best.From), mustHole(m.Best.To)))
		board.PlayUnchecked(engine.Move{From: from, To: to})
	}
	assert.Contains(t, []string{"mistake", "blunder"}, review.Moves[2].Judgement, "Ada jumped back")
	assert.InDelta(t, (review.Moves[0].Loss+review.Moves[2].Loss)/2, review.Seats[0].AverageLoss, 0.0051)
	assert.InDelta(t, 1, review.Progress, 0)
	assert.Equal(t, review, apitest.JSON[client.Review](askForReview(ada, id), 200))
	replicas[0].Anonymous().Get(gamePath(id, "/review")).Problem(404, "not_found")
}

func mustHole(name string) engine.Hole {
	hole, _ := engine.ParseHole(name)
	return hole
}

func TestAPlayerHasAtMostFiveReviewsUnderWayAndDeletingAnImportDeletesItsReview(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	srv.DB.Trigger("BEFORE INSERT ON jobs", "NEW.due_at = 'infinity'; RETURN NEW") // so that none finishes
	var ids []string
	for range 8 {
		ids = append(ids, importTwoMoves(ada).ID)
	}
	replies := apitest.Together(len(ids), func(i int) apitest.Reply { return askForReview(ada, ids[i]) })
	require.Equal(t, map[string]int{"200": 5, "too_many_reviews": 3}, outcomes(replies))
	for i, id := range ids {
		askForReview(ada, id).Want(replies[i].Status)
		askForReview(bo, id).Want(200)
	}
	for _, id := range ids {
		deleteGame(ada, id).Want(204)
	}
	assert.Zero(t, srv.DB.Count("reviews"))
}

func TestAskingAgainRevivesAReviewWhoseJobIsGone(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	id := importTwoMoves(ada).ID
	srv.DB.Exec("INSERT INTO reviews (game_id, player_id, created_at) VALUES ($1, $2, now())", id, ada.ID)
	askForReview(ada, id).Want(200)
	assert.Len(t, awaitReview(t, ada, id).Moves, 2)
}

func TestAnAccountAndItsAddressAreChargedForReviewsByTheirMoves(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t, withRateLimits)
	record, _ := apitest.RandomRecord(t, engine.Six, 4000)
	refusal := func(p *apitest.Player) string {
		return askForReview(p, importTwoMoves(p).ID).Problem(429, "rate_limited").Detail
	}
	for i, p := range guestsNamed(srv, "Ada", "Bo", "Cy", "Di") {
		for range 3 {
			askForReview(p, apitest.JSON[client.Game](importRecord(p, record), 201).ID).Want(200)
		}
		if i == 0 {
			assert.Contains(t, refusal(p), "from this account")
		}
	}
	assert.Contains(t, refusal(srv.Player("Ed")), "from this address")
}
