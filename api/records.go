package api

import (
	"context"

	"github.com/gin-gonic/gin"

	"github.com/sternhalma/sternhalma/internal/oapi"
)

func (h *handlers) GetRecord(ctx context.Context, req oapi.GetRecordRequestObject) (oapi.GetRecordResponseObject, error) {
	ctx, caller := unwrap(ctx)
	text, err := h.svc.Archive.Record(ctx, caller, parseID(req.ID))
	// The generated reply names no charset, and browsers would guess wrong.
	return bytesReply{contentType: "text/plain; charset=utf-8", body: text}, err
}

func (h *handlers) ImportGame(ctx context.Context, req oapi.ImportGameRequestObject) (oapi.ImportGameResponseObject, error) {
	request := requestOf(ctx)
	text, err := recordIn(request.Body(), ctx.(*gin.Context).GetHeader("Content-Type"))
	if err != nil {
		return nil, err
	}
	key := idempotencyKeyFor(ctx, req.Params.IdempotencyKey, text) // not its form, whose boundary is new on each try
	ctx, caller := unwrap(ctx)
	g, err := h.svc.Archive.Import(ctx, caller, text, key)
	if err != nil {
		return nil, err
	}
	request.ChargeMoves(g.State.Ply)
	return oapi.ImportGame201JSONResponse{GameCreatedJSONResponse: gameCreated(g, caller)}, nil
}

func (h *handlers) DeleteGame(ctx context.Context, req oapi.DeleteGameRequestObject) (oapi.DeleteGameResponseObject, error) {
	ctx, caller := unwrap(ctx)
	return oapi.DeleteGame204Response{}, h.svc.Archive.DeleteImport(ctx, caller, parseID(req.ID))
}
