package api

import (
	"context"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/oapi"
	"github.com/sternhalma/sternhalma/internal/service"
)

func (h *handlers) ListEvents(ctx context.Context, req oapi.ListEventsRequestObject) (oapi.ListEventsResponseObject, error) {
	ctx, caller := enter(ctx)
	follower := h.svc.Follow(caller, parseID(req.ID), valueOr(req.Params.After, 0), valueOr(req.Params.Limit, defaultLimit))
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

func (h *handlers) GetInbox(ctx context.Context, req oapi.GetInboxRequestObject) (oapi.GetInboxResponseObject, error) {
	ctx, caller := enter(ctx)
	var (
		changed *oapi.Inbox
		etag    string
	)
	err := h.svc.WatchInbox(ctx, caller, seconds(req.Params.Wait), func(inbox service.Inbox) bool {
		view := oapi.Inbox{
			YourTurn:    gameViews(inbox.YourTurn, caller),
			Waiting:     gameViews(inbox.Waiting, caller),
			Invitations: gameViews(inbox.Invitations, caller),
		}
		if etag = etagOf(view); !hasETag(req.Params.IfNoneMatch, etag) {
			changed = &view
		}
		return changed != nil
	})
	if changed == nil {
		return oapi.GetInbox304Response{Headers: oapi.NotModifiedResponseHeaders{ETag: etag}}, err
	}
	return oapi.GetInbox200JSONResponse{Body: *changed, Headers: oapi.GetInbox200ResponseHeaders{ETag: etag}}, err
}
