package api

import (
	"context"
	"crypto/sha256"

	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/oapi"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/player"
)

func (h *handlers) CreateGame(ctx context.Context, req oapi.CreateGameRequestObject) (oapi.CreateGameResponseObject, error) {
	key := idempotencyKey(ctx, req.Params.IdempotencyKey)
	ctx, caller := enter(ctx)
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
	ctx, caller := enter(ctx)
	g, err := h.svc.Lobby.Preview(ctx, caller, parseID(req.ID), valueOr(req.Params.JoinCode, ""))
	if err != nil {
		return nil, err
	}
	return oapi.GetGame200JSONResponse{Body: gameView(g, caller)}, nil
}

func (h *handlers) JoinGame(ctx context.Context, req oapi.JoinGameRequestObject) (oapi.JoinGameResponseObject, error) {
	ctx, caller := enter(ctx)
	g, err := h.svc.Lobby.Join(ctx, caller, parseID(req.ID), play.JoinRequest{
		Seat: optionalSeat(req.Body.Seat), Colors: readColors(req.Body.Colors), Code: valueOr(req.Body.JoinCode, ""),
		HoldFor: seconds(req.Body.ExpiresIn),
	})
	if err != nil {
		return nil, err
	}
	return oapi.JoinGame200JSONResponse{GameReplyJSONResponse: gameReply(g, caller)}, nil
}

func (h *handlers) LeaveGame(ctx context.Context, req oapi.LeaveGameRequestObject) (oapi.LeaveGameResponseObject, error) {
	ctx, caller := enter(ctx)
	g, err := h.svc.Lobby.Leave(ctx, caller, parseID(req.ID))
	if err != nil {
		return nil, err
	}
	return oapi.LeaveGame200JSONResponse{GameReplyJSONResponse: gameReply(g, caller)}, nil
}

func (h *handlers) ResignGame(ctx context.Context, req oapi.ResignGameRequestObject) (oapi.ResignGameResponseObject, error) {
	ctx, caller := enter(ctx)
	g, err := h.svc.Games.Resign(ctx, caller, parseID(req.ID), optionalSeat(req.Body.Seat))
	if err != nil {
		return nil, err
	}
	return oapi.ResignGame200JSONResponse{GameReplyJSONResponse: gameReply(g, caller)}, nil
}

func (h *handlers) RematchGame(ctx context.Context, req oapi.RematchGameRequestObject) (oapi.RematchGameResponseObject, error) {
	ctx, caller := enter(ctx)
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

// idempotencyKey ties the header to the request's operation and body. It takes the context that the handler was given.
func idempotencyKey(ctx context.Context, header *string) play.Key {
	return keyOf(ctx, header, admissionOf(ctx).body.bytes)
}

// keyOf takes what a repeat must have unchanged.
func keyOf(ctx context.Context, header *string, content func() []byte) play.Key {
	if header == nil {
		return play.Key{}
	}
	hash := sha256.Sum256(content())
	return play.Key{Operation: admissionOf(ctx).operation.id, Value: *header, RequestHash: hash[:]}
}
