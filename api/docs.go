package api

import (
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/swaggest/swgui"
	"github.com/swaggest/swgui/v5emb"

	"github.com/sternhalma/sternhalma"
)

// docsAssets are the files that the page of /docs loads.
var docsAssets = []string{
	"swagger-ui.css", "swagger-ui-bundle.js", "swagger-ui-standalone-preset.js", "favicon-16x16.png", "favicon-32x32.png",
}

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
	router.GET("/docs/", docs)
	for _, name := range docsAssets {
		router.GET("/docs/"+name, docs)
	}
}
