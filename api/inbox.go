package api

import (
	"context"

	"github.com/sternhalma/sternhalma/internal/oapi"
	"github.com/sternhalma/sternhalma/internal/service"
)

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
