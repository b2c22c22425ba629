package api

import (
	"context"

	"github.com/sternhalma/sternhalma/internal/account"
	"github.com/sternhalma/sternhalma/internal/oapi"
	"github.com/sternhalma/sternhalma/internal/service"
)

func (h *handlers) CreatePlayer(ctx context.Context, req oapi.CreatePlayerRequestObject) (oapi.CreatePlayerResponseObject, error) {
	ctx, _ = enter(ctx)
	session, err := h.svc.CreatePlayer(ctx, req.Body.Name)
	if err != nil {
		return nil, err
	}
	return oapi.CreatePlayer201JSONResponse(sessionView(session)), nil
}

func (h *handlers) GetMe(ctx context.Context, _ oapi.GetMeRequestObject) (oapi.GetMeResponseObject, error) {
	ctx, caller := enter(ctx)
	p, err := h.svc.Player(ctx, caller.ID)
	if err != nil {
		return nil, err
	}
	return oapi.GetMe200JSONResponse{PlayerReplyJSONResponse: oapi.PlayerReplyJSONResponse(playerView(p))}, nil
}

func playerView(p account.Profile) oapi.Player {
	return oapi.Player{ID: p.ID.String(), Name: p.Name, Username: orNil(p.Username), Deleted: p.Deleted, CreatedAt: p.CreatedAt}
}

func sessionView(s service.Session) oapi.Session {
	return oapi.Session{Player: playerView(s.Profile), Token: string(s.Secret)}
}
