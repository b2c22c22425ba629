package api

import (
	"context"

	"github.com/sternhalma/sternhalma/internal/account"
	"github.com/sternhalma/sternhalma/internal/oapi"
	"github.com/sternhalma/sternhalma/internal/search"
	"github.com/sternhalma/sternhalma/internal/service"
)

func (h *handlers) CreateToken(ctx context.Context, req oapi.CreateTokenRequestObject) (oapi.CreateTokenResponseObject, error) {
	ctx, _ = enter(ctx)
	session, err := h.svc.SignIn(ctx, req.Body.Username, req.Body.Password, valueOr(req.Body.Device, ""))
	return oapi.CreateToken201JSONResponse(sessionView(session)), err
}

func (h *handlers) ListTokens(ctx context.Context, req oapi.ListTokensRequestObject) (oapi.ListTokensResponseObject, error) {
	ctx, caller := enter(ctx)
	after, err := search.ParseCursor(valueOr(req.Params.Cursor, ""))
	if err != nil {
		return nil, err
	}
	page, err := h.svc.Tokens(ctx, caller, after, valueOr(req.Params.Limit, defaultLimit))
	return oapi.ListTokens200JSONResponse{
		Items: mapSlice(page.Items, func(t account.Token) oapi.Token {
			return oapi.Token{ID: t.ID.String(), Device: orNil(t.Device), Current: t.ID == caller.TokenID, CreatedAt: oapi.Time(t.CreatedAt)}
		}),
		NextCursor: nextCursor(page, func(t account.Token) string { return search.Cursor{CreatedAt: t.CreatedAt, ID: t.ID}.String() }),
	}, err
}

func (h *handlers) RevokeToken(ctx context.Context, req oapi.RevokeTokenRequestObject) (oapi.RevokeTokenResponseObject, error) {
	ctx, caller := enter(ctx)
	id := caller.TokenID
	if req.ID != "current" {
		id = parseID(req.ID)
	}
	return oapi.RevokeToken204Response{}, h.svc.RevokeToken(ctx, caller, id)
}

func sessionView(s service.Session) oapi.Session {
	return oapi.Session{Player: playerView(s.Profile), Token: string(s.Secret)}
}
