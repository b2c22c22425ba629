package api_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma"
	"github.com/sternhalma/sternhalma/internal/server"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestTheServerIsHealthyAndServesItsContract(t *testing.T) {
	t.Parallel()
	anyone := apitest.Start(t).Anonymous()
	anyone.Get("/healthz").Want(200)
	anyone.Get("/readyz").Want(200)
	assert.Equal(t, sternhalma.OpenAPI(), string(anyone.Get("/openapi.yaml").Want(200).Body))
}

func TestTheDocsPageNeedsNoOtherHost(t *testing.T) {
	t.Parallel()
	anyone := apitest.Start(t).Anonymous()
	for _, path := range []string{"/docs", "/docs/"} {
		page := string(anyone.Get(path).Want(200).Body)
		assert.Contains(t, page, "openapi.yaml")
		assert.Regexp(t, `validatorUrl"?: *null`, page, "or Swagger UI would send the contract to its makers")

		assets := regexp.MustCompile(`(?:src|href)="([^"]+)"`).FindAllStringSubmatch(page, -1)
		require.NotEmpty(t, assets)
		for _, asset := range assets {
			require.Regexp(t, `^/docs/`, asset[1])
			reply := anyone.Get(asset[1]).Want(200)
			assert.NotEmpty(t, reply.Body, asset[1])
			assert.NotContains(t, reply.Header.Get("Content-Type"), "html", asset[1])
		}
	}
}

func TestTheDocsPageLinksToTheWebClientOnlyIfThereIsOne(t *testing.T) {
	t.Parallel()
	for _, served := range []bool{true, false} {
		anyone := apitest.Start(t, func(cfg *server.Config) { cfg.API.WebClient = served }).Anonymous()
		assert.Equal(t, served, strings.Contains(string(anyone.Get("/docs").Want(200).Body), `href="/"`))
	}
}

func TestAMissingDocsAssetIsAProblem(t *testing.T) {
	t.Parallel()
	apitest.Start(t).Anonymous().Get("/docs/nothing.js").Problem(404, "not_found")
}
