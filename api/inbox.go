package api

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/api/internal/middleware"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/oapi"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/player"
)

func (h *handlers) GetInbox(ctx context.Context, req oapi.GetInboxRequestObject) (oapi.GetInboxResponseObject, error) {
	ctx, caller := unwrap(ctx)
	var reply play.Rendering
	err := h.svc.Follow.Inbox(ctx, caller, seconds(req.Params.Wait), func(inbox *play.Inbox) bool {
		if reply = renderInbox(inbox, caller); middleware.HasETag(valueOr(req.Params.IfNoneMatch, ""), reply.ETag) {
			reply.Body = nil // a waiting poll keeps only the tag
		}
		return reply.Body != nil
	})
	if reply.Body == nil {
		return oapi.GetInbox304Response{Headers: oapi.NotModifiedResponseHeaders{ETag: reply.ETag}}, err
	}
	return bytesReply{contentType: jsonType, etag: reply.ETag, body: reply.Body}, err
}

// renderInbox renders an inbox once for all of a player's tokens. A token that may see a join code gets its own rendering.
func renderInbox(inbox *play.Inbox, caller player.Caller) play.Rendering {
	render := func() play.Rendering {
		body := mustMarshal(oapi.Inbox{
			YourTurn:    gameViews(inbox.YourTurn, caller),
			Waiting:     gameViews(inbox.Waiting, caller),
			Invitations: gameViews(inbox.Invitations, caller),
		})
		return play.Rendering{ETag: middleware.ETag(body), Body: append(body, '\n')}
	}
	return inbox.Render(caller.TokenID, func() play.Rendering {
		if slices.ContainsFunc(inbox.Waiting, func(g *game.Game) bool { return caller.JoinCode(g) != "" }) {
			return render()
		}
		return inbox.Render(uuid.Nil, render)
	})
}
