package middleware

import (
	"errors"
	"net/http"
	"slices"

	"github.com/gin-gonic/gin"
)

// addHeadRoutes gives a HEAD route to each GET route that lacks one, with the same handler: net/http drops the body.
func (r *Router) addHeadRoutes() {
	routes := r.Routes()
	for _, get := range routes {
		isItsHead := func(other gin.RouteInfo) bool { return other.Method == http.MethodHead && other.Path == get.Path }
		switch {
		case get.Method != http.MethodGet || slices.ContainsFunc(routes, isItsHead):
		case r.operations[route{get.Method, get.Path}] != nil:
			r.API.HEAD(get.Path, withoutWaiting, get.HandlerFunc)
		default:
			r.HEAD(get.Path, get.HandlerFunc)
		}
	}
}

// withoutWaiting keeps a HEAD from waiting for a change, and from producing an endless body that nobody gets.
func withoutWaiting(c *gin.Context) {
	if query := c.Request.URL.Query(); query.Has("wait") {
		query.Del("wait")
		c.Request.URL.RawQuery = query.Encode()
	}
	if RequestOf(c).operation.id == streamOperation {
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
