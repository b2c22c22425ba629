package api

import (
	"context"

	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/oapi"
	"github.com/sternhalma/sternhalma/internal/player"
)

func (h *handlers) CreateGame(ctx context.Context, req oapi.CreateGameRequestObject) (oapi.CreateGameResponseObject, error) {
	key := idempotencyKey(ctx, req.Params.IdempotencyKey)
	ctx, caller := unwrap(ctx)
	plan, err := readPlan(*req.Body, caller.Player)
	if err != nil {
		return nil, err
	}
	g, err := h.svc.Lobby.Create(ctx, caller, plan, key)
	if err != nil {
		return nil, err
	}
	return oapi.CreateGame201JSONResponse{GameCreatedJSONResponse: gameCreated(g, caller)}, nil
}

func (h *handlers) GetGame(ctx context.Context, req oapi.GetGameRequestObject) (oapi.GetGameResponseObject, error) {
	ctx, caller := unwrap(ctx)
	g, err := h.svc.Lobby.Preview(ctx, caller, parseID(req.ID), valueOr(req.Params.JoinCode, ""))
	if err != nil {
		return nil, err
	}
	return oapi.GetGame200JSONResponse{Body: gameView(g, caller)}, nil
}

func (h *handlers) ResignGame(ctx context.Context, req oapi.ResignGameRequestObject) (oapi.ResignGameResponseObject, error) {
	ctx, caller := unwrap(ctx)
	g, err := h.svc.Games.Resign(ctx, caller, parseID(req.ID), optionalSeat(req.Body.Seat))
	if err != nil {
		return nil, err
	}
	return oapi.ResignGame200JSONResponse{GameReplyJSONResponse: gameReply(g, caller)}, nil
}

func (h *handlers) AbortGame(ctx context.Context, req oapi.AbortGameRequestObject) (oapi.AbortGameResponseObject, error) {
	ctx, caller := unwrap(ctx)
	g, err := h.svc.Games.CallOff(ctx, caller, parseID(req.ID))
	if err != nil {
		return nil, err
	}
	return oapi.AbortGame200JSONResponse{GameReplyJSONResponse: gameReply(g, caller)}, nil
}

func (h *handlers) RematchGame(ctx context.Context, req oapi.RematchGameRequestObject) (oapi.RematchGameResponseObject, error) {
	ctx, caller := unwrap(ctx)
	g, err := h.svc.Lobby.Rematch(ctx, caller, parseID(req.ID))
	if err != nil {
		return nil, err
	}
	return oapi.RematchGame200JSONResponse{GameReplyJSONResponse: gameReply(g, caller)}, nil
}

func gameReply(g *game.Game, caller player.Caller) oapi.GameReplyJSONResponse {
	return oapi.GameReplyJSONResponse(gameView(g, caller))
}

func gameCreated(g *game.Game, caller player.Caller) oapi.GameCreatedJSONResponse {
	return oapi.GameCreatedJSONResponse{
		Body:    gameView(g, caller),
		Headers: oapi.GameCreatedResponseHeaders{Location: "/v1/games/" + g.ID.String()},
	}
}
