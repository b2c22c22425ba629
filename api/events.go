package api

import (
	"context"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/oapi"
)

func (h *handlers) ListEvents(ctx context.Context, req oapi.ListEventsRequestObject) (oapi.ListEventsResponseObject, error) {
	ctx, caller := enter(ctx)
	p := req.Params
	news, err := h.svc.Events(ctx, caller, parseID(req.ID), valueOr(p.After, 0), valueOr(p.Limit, defaultLimit), seconds(p.Wait))
	if err != nil {
		return nil, err
	}
	return oapi.ListEvents200JSONResponse{
		Events:  mapSlice(news.Items, func(e match.Event) oapi.Event { return eventView(e, news.Game) }),
		HasMore: news.More,
		Game:    gameView(news.Game, caller),
	}, nil
}
