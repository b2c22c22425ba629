package api

import (
	"context"
	"crypto/sha256"

	"github.com/gin-gonic/gin"

	"github.com/sternhalma/sternhalma/api/internal/middleware"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/player"
)

// The generated code passes each handler its *gin.Context as a context.Context. The functions here take that one.

func requestOf(ctx context.Context) *middleware.Request {
	return middleware.RequestOf(ctx.(*gin.Context))
}

// unwrap returns the request's own context, and its caller.
// A service must get that context and never Gin's, which Gin reuses for the next request.
func unwrap(ctx context.Context) (context.Context, player.Caller) {
	return ctx.(*gin.Context).Request.Context(), requestOf(ctx).Caller
}

// idempotencyKey ties the Idempotency-Key header to the request's operation and body.
func idempotencyKey(ctx context.Context, header *string) play.Key {
	if header == nil {
		return play.Key{} // without encoding the body
	}
	return idempotencyKeyFor(ctx, header, requestOf(ctx).Body())
}

// idempotencyKeyFor ties the header to the request's operation, and to content that a retry must repeat unchanged.
func idempotencyKeyFor(ctx context.Context, header *string, content []byte) play.Key {
	if header == nil {
		return play.Key{}
	}
	hash := sha256.Sum256(content)
	return play.Key{Operation: requestOf(ctx).OperationID(), Value: *header, RequestHash: hash[:]}
}
