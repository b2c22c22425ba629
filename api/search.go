package api

import (
	"context"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/oapi"
	"github.com/sternhalma/sternhalma/internal/search"
)

func (h *handlers) ListGames(ctx context.Context, req oapi.ListGamesRequestObject) (oapi.ListGamesResponseObject, error) {
	ctx, caller := enter(ctx)
	p := req.Params
	after, err := search.ParseCursor(valueOr(p.Cursor, ""))
	if err != nil {
		return nil, err
	}
	page, err := h.svc.Search(ctx, caller, search.Query{
		Player: optionalID(p.Player), Status: match.Status(valueOr(p.Status, "")),
		After: after, Limit: valueOr(p.Limit, defaultLimit),
	})
	if err != nil {
		return nil, err
	}
	return oapi.ListGames200JSONResponse{
		Items:      gameViews(page.Items, caller),
		NextCursor: nextCursor(page, func(g *match.Game) string { return search.Cursor{CreatedAt: g.CreatedAt, ID: g.ID}.String() }),
	}, nil
}
