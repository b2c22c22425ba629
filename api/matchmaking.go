package api

import (
	"context"

	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/oapi"
)

func (h *handlers) FindMatch(ctx context.Context, req oapi.FindMatchRequestObject) (oapi.FindMatchResponseObject, error) {
	key := idempotencyKey(ctx, req.Params.IdempotencyKey)
	ctx, caller := enter(ctx)
	rules, err := readRules(req.Body.Rules, req.Body.Players, 0)
	if err != nil {
		return nil, err
	}
	clock, err := readClock(req.Body.Clock)
	if err != nil {
		return nil, err
	}
	plan, err := game.MatchmakingPlan(caller.Player, rules, clock, valueOr(req.Body.Rated, false), readColors(req.Body.Colors))
	if err != nil {
		return nil, err
	}
	plan.Takebacks = valueOr(req.Body.Takebacks, false)
	plan.ExpiresIn = seconds(req.Body.ExpiresIn)
	g, err := h.svc.Lobby.FindMatch(ctx, caller, plan, key)
	if err != nil {
		return nil, err
	}
	return oapi.FindMatch200JSONResponse{GameReplyJSONResponse: gameReply(g, caller)}, nil
}
