package api

import (
	"context"
	"net/http"
	"slices"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/oapi"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/player"
)

func (h *handlers) GetInbox(ctx context.Context, req oapi.GetInboxRequestObject) (oapi.GetInboxResponseObject, error) {
	ctx, caller := enter(ctx)
	var reply inboxReply
	err := h.svc.Follow.Inbox(ctx, caller, seconds(req.Params.Wait), func(inbox *play.Inbox) bool {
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
func renderInbox(inbox *play.Inbox, caller player.Caller) play.Rendering {
	render := func() play.Rendering {
		body := mustMarshal(oapi.Inbox{
			YourTurn:    gameViews(inbox.YourTurn, caller),
			Waiting:     gameViews(inbox.Waiting, caller),
			Invitations: gameViews(inbox.Invitations, caller),
		})
		return play.Rendering{ETag: etagOf(body), Body: append(body, '\n')}
	}
	return inbox.Render(caller.TokenID, func() play.Rendering {
		if slices.ContainsFunc(inbox.Waiting, func(g *game.Game) bool { return caller.JoinCode(g) != "" }) {
			return render()
		}
		return inbox.Render(uuid.Nil, render)
	})
}

// inboxReply is written as it is, so that polls share its bytes.
type inboxReply play.Rendering

func (r inboxReply) VisitGetInboxResponse(w http.ResponseWriter) error {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("ETag", r.ETag)
	_, err := w.Write(r.Body)
	return err
}
