package api

import (
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/swaggest/swgui"
	"github.com/swaggest/swgui/v5emb"

	"github.com/sternhalma/sternhalma"
)

// serveDocs serves the contract, and a browsable form of it that needs no other host.
func serveDocs(router *gin.Engine) {
	spec := []byte(sternhalma.OpenAPI())
	router.GET("/openapi.yaml", func(c *gin.Context) { c.Data(http.StatusOK, "application/yaml; charset=utf-8", spec) })

	docs := gin.WrapH(v5emb.NewHandlerWithConfig(swgui.Config{
		Title:       "Sternhalma API",
		SwaggerJSON: "/openapi.yaml",
		BasePath:    "/docs/",
		SettingsUI:  map[string]string{"validatorUrl": "null", "defaultModelsExpandDepth": "0"},
	}))
	router.GET("/docs", docs)
	router.GET("/docs/*file", docs)
}
