// Package api serves the HTTP contract in openapi.yaml with Gin. It holds no SQL and no rules: a handler turns a
// request into a call to the service, and the result into a reply. Limits, tokens and validation come before it, in
// api/internal/middleware.
//
// It exports only what the sternhalma command needs. Go programs that call a server use package api/client.
package api

import (
	"context"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/sternhalma/sternhalma/api/internal/middleware"
	"github.com/sternhalma/sternhalma/internal/archive"
	"github.com/sternhalma/sternhalma/internal/chat"
	"github.com/sternhalma/sternhalma/internal/delta"
	"github.com/sternhalma/sternhalma/internal/explorer"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/friend"
	"github.com/sternhalma/sternhalma/internal/moderation"
	"github.com/sternhalma/sternhalma/internal/oapi"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/player"
	"github.com/sternhalma/sternhalma/internal/presence"
	"github.com/sternhalma/sternhalma/internal/push"
	"github.com/sternhalma/sternhalma/internal/puzzle"
	"github.com/sternhalma/sternhalma/internal/rating"
	"github.com/sternhalma/sternhalma/internal/review"
	"github.com/sternhalma/sternhalma/internal/tournament"
)

// Config says how to serve the API.
type Config = middleware.Config

// Services are the features that the handlers call.
type Services struct {
	Players     *player.Players
	Friends     *friend.Friends
	Presence    *presence.Tracker
	Games       *play.Games
	Lobby       *play.Lobby
	Follow      *play.Feeds
	Syncs       *delta.Syncs
	Chat        *chat.Chat
	Archive     *archive.Archive
	Explorer    *explorer.Explorer
	Reviews     *review.Reviews
	Puzzles     *puzzle.Puzzles
	Pushes      *push.Pushes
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
	router, err := middleware.NewRouter(cfg, middleware.Services{
		Authenticate: svc.Players.Authenticate, Connect: svc.Presence.Connect, LargeReads: svc.Archive.LargeReads, Now: svc.Database.Now,
	})
	if err != nil {
		return nil, err
	}
	router.NoRoute(noSuchRoute)
	router.NoMethod(noSuchMethod)
	serveDocs(router.Engine, cfg.WebClient)
	if err := serveKit(router.Engine); err != nil {
		return nil, err
	}
	if cfg.WebClient {
		if err := serveWebClient(router.Engine); err != nil {
			return nil, err
		}
		serveGameLinks(router, svc.Games, cfg.Origin)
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
