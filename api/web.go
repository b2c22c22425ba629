package api

import (
	"fmt"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/sternhalma/sternhalma/internal/web"
)

// serveWebClient gives each of the client's files a route of its own, so that any other path is still a 404 problem.
func serveWebClient(router *gin.Engine) error {
	routes, err := web.Routes()
	if err != nil {
		return fmt.Errorf("load the web client: %w", err)
	}
	for path, handler := range routes {
		router.Match([]string{http.MethodGet, http.MethodHead}, path, gin.WrapH(handler))
	}
	return nil
}
