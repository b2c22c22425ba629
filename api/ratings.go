package api

import (
	"context"
	"math"
	"strconv"

	"github.com/sternhalma/sternhalma/internal/oapi"
	"github.com/sternhalma/sternhalma/internal/rating"
)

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
