// Package api serves the HTTP contract in openapi.yaml with Gin. It holds no SQL and no rules: a handler turns a
// request into a call to the service, and the result into a reply.
//
// It exports only what the sternhalma command needs. Go programs that call a server use package api/client.
package api

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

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

// In its default mode Gin prints every route on standard output, and the mode is a global.
func init() { gin.SetMode(gin.ReleaseMode) }

// handlers implements the operations, in a file for each resource.
type handlers struct {
	svc      Services
	limits   *limits
	adminKey player.Secret
}

// New returns the handler of all routes.
func New(svc Services, cfg Config) (http.Handler, error) {
	operations, err := loadOperations()
	if err != nil {
		return nil, fmt.Errorf("load openapi.yaml: %w", err)
	}
	if err := player.CheckAdminKey(cfg.AdminKey); err != nil {
		return nil, err
	}
	crossOrigin, err := allowOrigins(cfg.CORSOrigins)
	if err != nil {
		return nil, err
	}

	router := gin.New()
	router.ContextWithFallback = true
	router.HandleMethodNotAllowed = true
	router.RedirectTrailingSlash = false
	router.RemoteIPHeaders = []string{"X-Forwarded-For"}
	if err := router.SetTrustedProxies(cfg.TrustedProxies); err != nil {
		return nil, fmt.Errorf("trusted proxies: %w", err)
	}
	if cfg.Observe != nil {
		router.Use(observeRequests(cfg.Observe))
	}
	router.Use(logRequests(cfg.Logger), recoverPanics, crossOrigin)
	router.NoRoute(noSuchRoute)
	router.NoMethod(func(c *gin.Context) {
		fail(c, fault.New(fault.MethodNotAllowed, "This route takes %s.", c.Writer.Header().Get("Allow")))
	})
	serveDocs(router, cfg.WebClient)
	if cfg.WebClient {
		if err := serveWebClient(router); err != nil {
			return nil, err
		}
	}

	h := &handlers{svc: svc, limits: newLimits(cfg), adminKey: player.Secret(cfg.AdminKey)}
	strict := oapi.NewStrictHandlerWithOptions(h, nil, oapi.StrictGinServerOptions{
		RequestErrorHandlerFunc:  failToBind,
		HandlerErrorFunc:         fail,
		ResponseErrorHandlerFunc: fail,
	})
	admitted := router.Group("", h.admit(operations), tagReplies)
	oapi.RegisterHandlersWithOptions(admitted, strict, oapi.GinServerOptions{
		ErrorHandler: func(c *gin.Context, err error, _ int) { failToBind(c, err) },
	})
	serveHead(router, admitted, operations)

	return compressReplies(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		router.ServeHTTP(&replyWriter{ResponseWriter: w, now: svc.Database.Now}, r)
	})), nil
}

func noSuchRoute(c *gin.Context) {
	fail(c, fault.New(fault.NotFound, "There is no such route. GET /docs lists them."))
}
