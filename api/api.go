// Package api serves the HTTP contract in openapi.yaml with Gin. It holds no SQL and no rules: a handler turns a
// request into a call to the service, and the result into a reply. Limits, tokens and validation come before it, in
// api/internal/middleware.
//
// It exports only what the sternhalma command needs. Go programs that call a server use package api/client.
package api

import (
	"context"
	"log/slog"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/sternhalma/sternhalma/api/internal/middleware"
	"github.com/sternhalma/sternhalma/internal/archive"
	"github.com/sternhalma/sternhalma/internal/explorer"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/moderation"
	"github.com/sternhalma/sternhalma/internal/oapi"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/player"
	"github.com/sternhalma/sternhalma/internal/rating"
	"github.com/sternhalma/sternhalma/internal/review"
	"github.com/sternhalma/sternhalma/internal/tournament"
)

// Config says how to serve the API.
type Config struct {
	// Logger gets a line for each request. It must be set.
	Logger *slog.Logger
	// CORSOrigins are the origins whose pages may call the API, such as https://example.com or https://*.example.com.
	// None, or "*", allows any: the API uses no cookies, so a page can do only what its own token allows.
	CORSOrigins []string
	// WebClient serves the web client at /.
	WebClient bool
	// RateLimits turns on the limits for each account and address.
	RateLimits bool
	// TrustedProxies are the addresses or CIDR ranges whose X-Forwarded-For is believed. By default, none.
	// The header is read from the right, up to the first address that is not trusted, so a client gains nothing by sending it.
	TrustedProxies []string
	// MaxWaiting is the most long polls and streams at once. Zero means 20,000.
	MaxWaiting int
	// AdminKey is the bearer token of the routes under /v1/admin, of 32 characters or more. Without one they are 404.
	AdminKey string
	// Observe, if set, is called as each request ends. The operation is an operationId, or "other".
	Observe func(operation string, status int, took time.Duration)
}

// Services are the features that the handlers call.
type Services struct {
	Players     *player.Players
	Games       *play.Games
	Lobby       *play.Lobby
	Follow      *play.Feeds
	Archive     *archive.Archive
	Explorer    *explorer.Explorer
	Reviews     *review.Reviews
	Ratings     *rating.Ratings
	Tournaments *tournament.Tournaments
	Moderation  *moderation.Moderation
	Admin       *moderation.Admin
	// Database gives the time that clocks run on, and says whether it can be reached.
	Database interface {
		Now() time.Time
		Ping(context.Context) error
	}
}

// handlers implements the operations, in a file for each resource.
type handlers struct{ svc Services }

// New returns the handler of all routes.
func New(svc Services, cfg Config) (http.Handler, error) {
	router, err := middleware.NewRouter(middleware.Config{
		Logger: cfg.Logger, CORSOrigins: cfg.CORSOrigins, RateLimits: cfg.RateLimits, TrustedProxies: cfg.TrustedProxies,
		MaxWaiting: cfg.MaxWaiting, AdminKey: cfg.AdminKey, Observe: cfg.Observe,
		Authenticate: svc.Players.Authenticate, LargeReads: svc.Archive.LargeReads, Now: svc.Database.Now,
	})
	if err != nil {
		return nil, err
	}
	router.NoRoute(noSuchRoute)
	router.NoMethod(noSuchMethod)
	serveDocs(router.Engine, cfg.WebClient)
	if cfg.WebClient {
		if err := serveWebClient(router.Engine); err != nil {
			return nil, err
		}
	}

	strict := oapi.NewStrictHandlerWithOptions(&handlers{svc}, nil, oapi.StrictGinServerOptions{
		RequestErrorHandlerFunc:  failToBind,
		HandlerErrorFunc:         middleware.Fail,
		ResponseErrorHandlerFunc: middleware.Fail,
	})
	oapi.RegisterHandlersWithOptions(router.API, strict, oapi.GinServerOptions{
		ErrorHandler: func(c *gin.Context, err error, _ int) { failToBind(c, err) },
	})
	return router.Handler(), nil
}

func noSuchRoute(c *gin.Context) {
	middleware.Fail(c, fault.New(fault.NotFound, "There is no such route. GET /docs lists them."))
}

func noSuchMethod(c *gin.Context) {
	middleware.Fail(c, fault.New(fault.MethodNotAllowed, "This route takes %s.", c.Writer.Header().Get("Allow")))
}

// failToBind answers a request that passed validation, but that the generated code cannot bind, such as limit=0x10.
func failToBind(c *gin.Context, _ error) {
	middleware.Fail(c, fault.BadField("request", fault.BadFormat, "write each parameter once, and plainly: numbers in decimal, booleans as true or false"))
}
