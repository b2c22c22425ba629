package api

import (
	"context"
	"net/http"

	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/oapi"
	"github.com/sternhalma/sternhalma/internal/platform/stack"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/player"
)

func (h *handlers) ListEvents(ctx context.Context, req oapi.ListEventsRequestObject) (oapi.ListEventsResponseObject, error) {
	ctx, caller := enter(ctx)
	follower := h.svc.Follow.Game(caller, parseID(req.ID), valueOr(req.Params.After, 0), valueOr(req.Params.Limit, defaultLimit))
	defer follower.Close()
	news, err := follower.Next(ctx, seconds(req.Params.Wait))
	return &eventsReply{news, caller, req.Params.Include != nil}, err
}

// eventsReply is rendered on a borrowed stack, because the connection's own is the one on which its next poll waits.
type eventsReply struct {
	news           play.News
	caller         player.Caller
	withLegalMoves bool
}

func (r *eventsReply) VisitListEventsResponse(w http.ResponseWriter) error {
	return stack.Borrow(func() error {
		page := &oapi.ListEvents200JSONResponse{
			Events:  mapSlice(r.news.Items, func(e game.Event) oapi.Event { return eventView(e, r.news.Game) }),
			HasMore: r.news.More,
			Game:    gameView(r.news.Game, r.caller),
		}
		if r.withLegalMoves {
			page.LegalMoves = new(legalMovesView(r.news.Game, r.news.Game.LegalPaths()))
		}
		return writeJSON(w, http.StatusOK, page)
	})
}
