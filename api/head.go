package api

import (
	"errors"
	"net/http"
	"slices"

	"github.com/gin-gonic/gin"
)

// serveHead gives a HEAD route to each GET route that lacks one, with the same handler: net/http drops the body.
// The operations of openapi.yaml get theirs in the group that admits them.
func serveHead(router *gin.Engine, admitted *gin.RouterGroup, operations map[route]*operation) {
	routes := router.Routes()
	for _, r := range routes {
		isItsHead := func(other gin.RouteInfo) bool { return other.Method == http.MethodHead && other.Path == r.Path }
		switch {
		case r.Method != http.MethodGet || slices.ContainsFunc(routes, isItsHead):
		case operations[route{r.Method, r.Path}] != nil:
			admitted.HEAD(r.Path, answerAtOnce, r.HandlerFunc)
		default:
			router.HEAD(r.Path, r.HandlerFunc)
		}
	}
}

// answerAtOnce keeps a HEAD from waiting for news, and from producing an endless body that nobody gets.
func answerAtOnce(c *gin.Context) {
	if query := c.Request.URL.Query(); query.Has("wait") {
		query.Del("wait")
		c.Request.URL.RawQuery = query.Encode()
	}
	switch admissionOf(c).operation.id {
	case "exportGames": // once it is admitted, its headers depend on nothing that it would read
		c.Header("Content-Type", "application/x-ndjson")
		c.Writer.Flush()
		c.Abort()
	case "streamEvents":
		c.Writer = headersOnly{c.Writer}
		c.Next()
		c.Errors = slices.DeleteFunc(c.Errors, func(err *gin.Error) bool { return errors.Is(err, http.ErrBodyNotAllowed) })
	}
}

// headersOnly ends a stream at its first Write, as a client that hung up would. The Flush keeps net/http from
// announcing a length.
type headersOnly struct{ gin.ResponseWriter }

func (w headersOnly) Write([]byte) (int, error) {
	w.Flush()
	return 0, http.ErrBodyNotAllowed
}

func (w headersOnly) Unwrap() http.ResponseWriter { return w.ResponseWriter }
