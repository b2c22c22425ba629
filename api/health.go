package api

import (
	"context"

	"github.com/sternhalma/sternhalma/internal/oapi"
)

var healthy = oapi.HealthyJSONResponse{Status: "ok"}

func (*handlers) GetLiveness(context.Context, oapi.GetLivenessRequestObject) (oapi.GetLivenessResponseObject, error) {
	return oapi.GetLiveness200JSONResponse{HealthyJSONResponse: healthy}, nil
}

func (h *handlers) GetReadiness(ctx context.Context, _ oapi.GetReadinessRequestObject) (oapi.GetReadinessResponseObject, error) {
	ctx, _ = unwrap(ctx)
	err := h.svc.Database.Ping(ctx)
	if err == nil {
		err = h.svc.Games.Uptime.Writable(ctx)
	}
	return oapi.GetReadiness200JSONResponse{HealthyJSONResponse: healthy}, err
}
