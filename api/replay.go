package api

import (
	"bytes"
	"context"
	"fmt"
	"math"

	"github.com/gin-gonic/gin"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/oapi"
	"github.com/sternhalma/sternhalma/internal/picture"
	"github.com/sternhalma/sternhalma/internal/player"
)

func (h *handlers) GetReplay(ctx context.Context, req oapi.GetReplayRequestObject) (oapi.GetReplayResponseObject, error) {
	ctx, caller := unwrap(ctx)
	from, to := valueOr(req.Params.FromPly, 0), valueOr(req.Params.ToPly, math.MaxInt32)
	if from > to {
		return nil, fault.BadField("from_ply", fault.Conflict, "give a ply that is not after to_ply")
	}
	g, frames, err := h.svc.Archive.Replay(ctx, caller, parseID(req.ID), from, to)
	if err != nil {
		return nil, err
	}
	return bytesReply{contentType: jsonType, body: renderReplay(g, frames, caller)}, nil
}

// renderReplay writes an oapi.Replay.
func renderReplay(g *game.Game, frames []game.Frame, caller player.Caller) []byte {
	const frameBytes, seatBytes = 400, 15 // a little more than is usual
	body := append(make([]byte, 0, (frameBytes+seatBytes*len(g.Seats))*len(frames)), `{"frames":`...)
	body = appendList(body, frames, func(b []byte, f game.Frame) []byte { return appendFrame(b, &f, g) })
	return fmt.Appendf(body, `,"game":%s}`+"\n", mustMarshal(gameView(g, caller)))
}

func (h *handlers) GetPosition(ctx context.Context, req oapi.GetPositionRequestObject) (oapi.GetPositionResponseObject, error) {
	ctx, caller := unwrap(ctx)
	g, frame, err := h.svc.Archive.Frame(ctx, caller, parseID(req.ID), req.Ply, 0)
	if err != nil {
		return nil, err
	}
	return oapi.GetPosition200JSONResponse{Body: frameView(frame, g)}, nil
}

func (h *handlers) GetPicture(ctx context.Context, req oapi.GetPictureRequestObject) (oapi.GetPictureResponseObject, error) {
	// Opened by itself an SVG is a document, so forbid all that one could do besides drawing.
	ctx.(*gin.Context).Header("Content-Security-Policy", "default-src 'none'")
	g, frame, err := h.frameToDraw(ctx, req.ID, req.Params.Ply, req.Params.Version)
	if err != nil {
		return nil, err
	}
	return oapi.GetPicture200ImageSvgXMLResponse{Body: bytes.NewReader(picture.SVG(g, frame))}, nil
}

func (h *handlers) GetPicturePNG(ctx context.Context, req oapi.GetPicturePNGRequestObject) (oapi.GetPicturePNGResponseObject, error) {
	g, frame, err := h.frameToDraw(ctx, req.ID, req.Params.Ply, req.Params.Version)
	if err != nil {
		return nil, err
	}
	file, err := picture.PNG(g, frame)
	return oapi.GetPicturePNG200ImagePngResponse{Body: bytes.NewReader(file), ContentLength: int64(len(file))}, err
}

func (h *handlers) GetReplayGIF(ctx context.Context, req oapi.GetReplayGIFRequestObject) (oapi.GetReplayGIFResponseObject, error) {
	ctx, caller := unwrap(ctx)
	file, err := h.svc.Archive.Animation(ctx, caller, parseID(req.ID))
	return oapi.GetReplayGIF200ImageGifResponse{Body: bytes.NewReader(file), ContentLength: int64(len(file))}, err
}

// frameToDraw returns the frame of a ply, or without one the game as it is now.
func (h *handlers) frameToDraw(ctx context.Context, id string, ply, version *int) (*game.Game, game.Frame, error) {
	ctx, caller := unwrap(ctx)
	if ply != nil {
		return h.svc.Archive.Frame(ctx, caller, parseID(id), *ply, valueOr(version, 0))
	}
	g, err := h.svc.Games.Get(ctx, caller, parseID(id))
	if err != nil {
		return nil, game.Frame{}, err
	}
	return g, g.Frame(), nil
}
