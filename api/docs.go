package api

import (
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/swaggest/swgui"
	"github.com/swaggest/swgui/v5emb"

	"github.com/sternhalma/sternhalma"
	"github.com/sternhalma/sternhalma/internal/web"
)

// docsAssets are the files that the page of /docs loads.
var docsAssets = []string{
	"swagger-ui.css", "swagger-ui-bundle.js", "swagger-ui-standalone-preset.js", "favicon-16x16.png", "favicon-32x32.png",
}

// docsHead fits Swagger UI to a phone, and gives it the web client's colours and fonts.
const docsHead = `<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
html body, .swagger-ui.swagger-ui .scheme-container { background: #faf6ee; box-shadow: none; }
.swagger-ui.swagger-ui .wrapper { max-width: 1080px; }
.swagger-ui.swagger-ui :is(.title, .info h2, .opblock-tag a) { color: #26221c; font-family: Palatino, "Palatino Linotype", Georgia, serif; }
.swagger-ui.swagger-ui .info :is(p, li) { font-size: 15px; line-height: 1.6; }
.swagger-ui.swagger-ui :is(.markdown, .renderedMarkdown) :not(pre) > code { padding: 1px 4px; background: #efe5d2; color: #27384a; font-size: .9em; }
.swagger-ui.swagger-ui .info :is(ol, ul) { padding-left: 22px; }
.swagger-ui.swagger-ui select { max-width: 80vw; }
.home-link { display: block; max-width: 1080px; margin: 0 auto -30px; padding: 20px 20px 0; color: #27384a; font: 600 15px system-ui, sans-serif; }
</style>
<script src="/docs/guide.js"></script>`

const docsHomeLink = `<a class="home-link" href="/">← Play Sternhalma</a>`

// serveDocs serves the contract, and a browsable form of it that needs no other host.
func serveDocs(router *gin.Engine, linkHome bool) {
	spec := []byte(sternhalma.OpenAPI())
	router.GET("/openapi.yaml", func(c *gin.Context) { c.Data(http.StatusOK, "application/yaml; charset=utf-8", spec) })

	config := swgui.Config{
		Title:       "Sternhalma API",
		SwaggerJSON: "/openapi.yaml",
		BasePath:    "/docs/",
		AppendHead:  docsHead,
		SettingsUI: map[string]string{
			"validatorUrl":             "null",
			"defaultModelsExpandDepth": "0",
			"tryItOutEnabled":          "true",
			"persistAuthorization":     "true",
			"plugins":                  "[SwaggerUIBundle.plugins.DownloadUrl, guide.plugin]",
			"requestInterceptor":       "guide.request",
			"responseInterceptor":      "guide.response",
		},
	}
	if linkHome {
		config.PrependHTML = docsHomeLink
	}
	docs := gin.WrapH(v5emb.NewHandlerWithConfig(config))
	router.GET("/docs/guide.js", func(c *gin.Context) { c.Data(http.StatusOK, "text/javascript; charset=utf-8", []byte(web.DocsGuide)) })
	router.GET("/docs", docs)
	router.GET("/docs/", docs)
	for _, name := range docsAssets {
		router.GET("/docs/"+name, docs)
	}
}
