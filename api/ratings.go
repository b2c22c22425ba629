package api

import (
	"context"
	"math"
	"strconv"

	"github.com/sternhalma/sternhalma/internal/archive"
	"github.com/sternhalma/sternhalma/internal/oapi"
	"github.com/sternhalma/sternhalma/internal/rating"
)

func (h *handlers) GetPlayerStats(ctx context.Context, req oapi.GetPlayerStatsRequestObject) (oapi.GetPlayerStatsResponseObject, error) {
	ctx, caller := unwrap(ctx)
	player, err := h.svc.Players.Player(ctx, parseID(req.ID))
	if err != nil {
		return nil, err
	}
	ids := idFilters{caller: caller}
	opponent := ids.player("opponent", req.Params.Opponent)
	if ids.err != nil {
		return nil, ids.err
	}
	stats, err := h.svc.Archive.Stats(ctx, caller, player.ID, opponent)
	if err != nil {
		return nil, err
	}
	rank, err := h.svc.Ratings.Store.Rank(ctx, player.ID)
	if err != nil {
		return nil, err
	}
	standing, err := h.svc.Ratings.Store.Standing(ctx, player.ID)
	view := oapi.PlayerStats{
		Player: playerSummaryView(player.Player), Rank: orNil(rank), Streak: stats.Streak,
		Layouts: mapSlice(stats.Layouts, func(r archive.Results) oapi.LayoutResults {
			return oapi.LayoutResults{Layout: string(r.Layout), Played: r.Played, Won: r.Won, Drawn: r.Drawn, Lost: r.Lost(), AverageRank: r.AverageRank}
		}),
	}
	for _, r := range stats.Layouts {
		view.Played, view.Won, view.Drawn, view.Lost = view.Played+r.Played, view.Won+r.Won, view.Drawn+r.Drawn, view.Lost+r.Lost()
	}
	if best := stats.FastestWin; best.WinMoves > 0 {
		view.FastestWin = &oapi.FastestWin{GameID: best.GameID.String(), Moves: best.WinMoves}
	}
	if best := stats.LongestJump; best.Jumps > 0 {
		view.LongestJump = &oapi.LongestJump{GameID: best.GameID.String(), Ply: best.JumpPly, Jumps: best.Jumps}
	}
	if standing != nil {
		view.Rating = new(ratingView(*standing))
	}
	return oapi.GetPlayerStats200JSONResponse(view), err
}

func (h *handlers) GetLeaderboard(ctx context.Context, req oapi.GetLeaderboardRequestObject) (oapi.GetLeaderboardResponseObject, error) {
	ctx, _ = unwrap(ctx)
	after, err := rating.ParsePlace(valueOr(req.Params.Cursor, ""))
	if err != nil {
		return nil, err
	}
	page, err := h.svc.Ratings.Leaderboard(ctx, rating.Board{Established: req.Params.Established, Engines: valueOr(req.Params.Engines, false)}, after, valueOr(req.Params.Limit, defaultLimit))
	rank := after.Rank
	items := mapSlice(page.Items, func(s rating.Standing) oapi.Standing {
		rank++
		return oapi.Standing{Rank: rank, Player: playerSummaryView(s.Player), Rating: ratingView(s)}
	})
	return oapi.GetLeaderboard200JSONResponse{Items: items, NextCursor: nextCursor(page, func(s rating.Standing) string {
		return rating.Place{PlayerID: s.Player.ID, Established: !s.Provisional, Ordinal: s.Rating.Ordinal(), Rank: rank}.String()
	})}, err
}

func (h *handlers) ListRatingChanges(ctx context.Context, req oapi.ListRatingChangesRequestObject) (oapi.ListRatingChangesResponseObject, error) {
	ctx, caller := unwrap(ctx)
	before, err := numberCursor(req.Params.Cursor, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	player, err := h.svc.Players.Player(ctx, parseID(req.ID))
	if err != nil {
		return nil, err
	}
	page, err := h.svc.Ratings.History(ctx, caller.ID, player.Player, before, valueOr(req.Params.Limit, defaultLimit))
	return oapi.ListRatingChanges200JSONResponse{
		Items: mapSlice(page.Items, func(c rating.Point) oapi.RatingChange {
			return oapi.RatingChange{GameID: valueOr(idOrNil(c.GameID), ""), At: oapi.Time(c.At), Before: c.Before.Ordinal(), After: c.After.Ordinal()}
		}),
		NextCursor: nextCursor(page, func(c rating.Point) string { return strconv.Itoa(c.Nth) }),
	}, err
}

func ratingView(s rating.Standing) oapi.Rating {
	return oapi.Rating{Mu: s.Rating.Mu, Sigma: s.Rating.Sigma, Ordinal: s.Rating.Ordinal(), Games: s.Games, Provisional: s.Provisional}
}
