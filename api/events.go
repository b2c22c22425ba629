package api

import (
	"context"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/oapi"
)

func (h *handlers) ListEvents(ctx context.Context, req oapi.ListEventsRequestObject) (oapi.ListEventsResponseObject, error) {
	ctx, caller := enter(ctx)
	follower := h.svc.Follow.Game(caller, parseID(req.ID), valueOr(req.Params.After, 0), valueOr(req.Params.Limit, defaultLimit))
	defer follower.Close()
	news, err := follower.Next(ctx, seconds(req.Params.Wait))
	if err != nil {
		return nil, err
	}
	return oapi.ListEvents200JSONResponse{
		Events:  mapSlice(news.Items, func(e match.Event) oapi.Event { return eventView(e, news.Game) }),
		HasMore: news.More,
		Game:    gameView(news.Game, caller),
	}, nil
}
