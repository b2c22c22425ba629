package api

import (
	"bytes"
	"context"
	"math"

	"github.com/gin-gonic/gin"

	"github.com/sternhalma/sternhalma/internal/archive/picture"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/oapi"
)

func (h *handlers) GetReplay(ctx context.Context, req oapi.GetReplayRequestObject) (oapi.GetReplayResponseObject, error) {
	ctx, caller := enter(ctx)
	from, to := valueOr(req.Params.FromPly, 0), valueOr(req.Params.ToPly, math.MaxInt32)
	if from > to {
		return nil, fault.BadField("from_ply", fault.Conflict, "give a ply that is not after to_ply")
	}
	g, frames, err := h.svc.Archive.Replay(ctx, caller, parseID(req.ID), from, to)
	if err != nil {
		return nil, err
	}
	return oapi.GetReplay200JSONResponse{Body: oapi.Replay{Game: gameView(g, caller), Frames: mapSlice(frames, func(f match.Frame) oapi.Frame { return frameView(f, g) })}}, nil
}

func (h *handlers) GetPosition(ctx context.Context, req oapi.GetPositionRequestObject) (oapi.GetPositionResponseObject, error) {
	ctx, caller := enter(ctx)
	g, frame, err := h.svc.Archive.Frame(ctx, caller, parseID(req.ID), req.Ply)
	if err != nil {
		return nil, err
	}
	return oapi.GetPosition200JSONResponse{Body: frameView(frame, g)}, nil
}

func (h *handlers) GetPicture(ctx context.Context, req oapi.GetPictureRequestObject) (oapi.GetPictureResponseObject, error) {
	// Opened by itself an SVG is a document, so forbid all that one could do besides drawing.
	ctx.(*gin.Context).Header("Content-Security-Policy", "default-src 'none'")
	ctx, caller := enter(ctx)
	var (
		g     *match.Game
		frame match.Frame
		err   error
	)
	if ply := req.Params.Ply; ply != nil {
		g, frame, err = h.svc.Archive.Frame(ctx, caller, parseID(req.ID), *ply)
	} else if g, err = h.svc.Games.Get(ctx, caller, parseID(req.ID)); err == nil {
		frame = g.Frame()
	}
	if err != nil {
		return nil, err
	}
	return oapi.GetPicture200ImageSvgXMLResponse{Body: bytes.NewReader(picture.SVG(g, frame))}, nil
}
