package api

import (
	"context"
	"math"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/oapi"
)

func (h *handlers) GetReplay(ctx context.Context, req oapi.GetReplayRequestObject) (oapi.GetReplayResponseObject, error) {
	ctx, caller := enter(ctx)
	from, to := valueOr(req.Params.FromPly, 0), valueOr(req.Params.ToPly, math.MaxInt32)
	if from > to {
		return nil, fault.Invalid("from_ply", "give a ply that is not after to_ply")
	}
	g, frames, err := h.svc.Replay(ctx, caller, parseID(req.ID), from, to)
	if err != nil {
		return nil, err
	}
	return oapi.GetReplay200JSONResponse{Game: gameView(g, caller), Frames: mapSlice(frames, frameView)}, nil
}

func (h *handlers) GetPosition(ctx context.Context, req oapi.GetPositionRequestObject) (oapi.GetPositionResponseObject, error) {
	ctx, caller := enter(ctx)
	_, frame, err := h.svc.Frame(ctx, caller, parseID(req.ID), req.Ply)
	if err != nil {
		return nil, err
	}
	return oapi.GetPosition200JSONResponse(frameView(frame)), nil
}
