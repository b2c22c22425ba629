package api

import (
	"context"
	"net/http"
	"slices"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/account"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/oapi"
	"github.com/sternhalma/sternhalma/internal/play/follow"
)

func (h *handlers) GetInbox(ctx context.Context, req oapi.GetInboxRequestObject) (oapi.GetInboxResponseObject, error) {
	ctx, caller := enter(ctx)
	var reply inboxReply
	err := h.svc.Follow.Inbox(ctx, caller, seconds(req.Params.Wait), func(inbox *follow.Inbox) bool {
		if reply = inboxReply(renderInbox(inbox, caller)); hasETag(req.Params.IfNoneMatch, reply.ETag) {
			reply.Body = nil // a waiting poll keeps only the tag
		}
		return reply.Body != nil
	})
	if reply.Body == nil {
		return oapi.GetInbox304Response{Headers: oapi.NotModifiedResponseHeaders{ETag: reply.ETag}}, err
	}
	return reply, err
}

// renderInbox gives all of a player's tokens one rendering, except those that see a join code.
func renderInbox(inbox *follow.Inbox, caller account.Caller) follow.Rendering {
	render := func() follow.Rendering {
		body := mustMarshal(oapi.Inbox{
			YourTurn:    gameViews(inbox.YourTurn, caller),
			Waiting:     gameViews(inbox.Waiting, caller),
			Invitations: gameViews(inbox.Invitations, caller),
		})
		return follow.Rendering{ETag: etagOf(body), Body: append(body, '\n')}
	}
	return inbox.Render(caller.TokenID, func() follow.Rendering {
		if slices.ContainsFunc(inbox.Waiting, func(g *match.Game) bool { return caller.JoinCode(g) != "" }) {
			return render()
		}
		return inbox.Render(uuid.Nil, render)
	})
}

// inboxReply is written as it is, so that polls share its bytes.
type inboxReply follow.Rendering

func (r inboxReply) VisitGetInboxResponse(w http.ResponseWriter) error {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("ETag", r.ETag)
	_, err := w.Write(r.Body)
	return err
}
