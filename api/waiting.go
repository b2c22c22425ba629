package api

import (
	"context"

	"github.com/sternhalma/sternhalma/internal/oapi"
)

func (h *handlers) RenewSeat(ctx context.Context, req oapi.RenewSeatRequestObject) (oapi.RenewSeatResponseObject, error) {
	ctx, caller := enter(ctx)
	g, err := h.svc.Lobby.Renew(ctx, caller, parseID(req.ID))
	if err != nil {
		return nil, err
	}
	return oapi.RenewSeat200JSONResponse{GameReplyJSONResponse: gameReply(g, caller)}, nil
}

func (h *handlers) FillGame(ctx context.Context, req oapi.FillGameRequestObject) (oapi.FillGameResponseObject, error) {
	ctx, caller := enter(ctx)
	g, err := h.svc.Lobby.Fill(ctx, caller, parseID(req.ID), valueOr(req.Body.Level, defaultBotLevel))
	if err != nil {
		return nil, err
	}
	return oapi.FillGame200JSONResponse{GameReplyJSONResponse: gameReply(g, caller)}, nil
}

func (h *handlers) ReplaceJoinCode(ctx context.Context, req oapi.ReplaceJoinCodeRequestObject) (oapi.ReplaceJoinCodeResponseObject, error) {
	ctx, caller := enter(ctx)
	g, err := h.svc.Lobby.ReplaceJoinCode(ctx, caller, parseID(req.ID))
	if err != nil {
		return nil, err
	}
	return oapi.ReplaceJoinCode200JSONResponse{GameReplyJSONResponse: gameReply(g, caller)}, nil
}
