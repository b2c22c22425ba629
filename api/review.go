package api

import (
	"context"
	"math"

	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/oapi"
	"github.com/sternhalma/sternhalma/internal/review"
)

func (h *handlers) RequestReview(ctx context.Context, req oapi.RequestReviewRequestObject) (oapi.RequestReviewResponseObject, error) {
	request := requestOf(ctx)
	ctx, caller := unwrap(ctx)
	moves, err := h.svc.Reviews.Request(ctx, caller, parseID(req.ID))
	if err != nil {
		return nil, err
	}
	request.ChargeMoves(moves)
	g, review, err := h.svc.Reviews.Get(ctx, caller, parseID(req.ID), 0)
	if err != nil {
		return nil, err
	}
	return oapi.RequestReview200JSONResponse(reviewView(g, review)), nil
}

func (h *handlers) GetReview(ctx context.Context, req oapi.GetReviewRequestObject) (oapi.GetReviewResponseObject, error) {
	ctx, caller := unwrap(ctx)
	g, review, err := h.svc.Reviews.Get(ctx, caller, parseID(req.ID), seconds(req.Params.Wait))
	if err != nil {
		return nil, err
	}
	return oapi.GetReview200JSONResponse(reviewView(g, review)), nil
}

func reviewView(g *game.Game, r review.Review) oapi.Review {
	hundredths := func(x float64) float64 { return math.Round(x*100) / 100 }
	view := oapi.Review{Status: "queued", Moves: mapSlice(r.Moves, func(v review.Verdict) oapi.ReviewedMove {
		return oapi.ReviewedMove{
			Ply: v.Ply, Seat: int(v.Seat), Score: v.Score, Chances: v.Chances, Loss: v.Loss, Judgement: v.Judgement, Best: legalMoveView(v.Best),
		}
	})}
	if r.Done {
		view.Status, view.Progress = "done", 1
	} else if len(r.Moves) > 0 {
		view.Status, view.Progress = "running", float64(100*len(r.Moves)/g.State.Ply)/100
	}
	var losses, moves [6]float64
	for _, v := range r.Moves {
		losses[v.Seat] += v.Loss
		moves[v.Seat]++
	}
	for seat := range g.Seats {
		view.Seats = append(view.Seats, oapi.ReviewedSeat{Seat: seat, AverageLoss: hundredths(losses[seat] / max(1, moves[seat]))})
	}
	return view
}
