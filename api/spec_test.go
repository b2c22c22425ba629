package api_test

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func exampleOf(media *openapi3.MediaType) any {
	for _, name := range slices.Sorted(maps.Keys(media.Examples)) {
		return media.Examples[name].Value.Value
	}
	if media.Example == nil && media.Schema != nil {
		return media.Schema.Value.Example
	}
	return media.Example
}

func TestTheSpecAndItsExamplesAreValid(t *testing.T) {
	t.Parallel()
	doc, err := openapi3.NewLoader().LoadFromData([]byte(sternhalma.OpenAPI()))
	require.NoError(t, err)
	require.NoError(t, doc.Validate(t.Context(), openapi3.EnableExamplesValidation(), openapi3.EnableSchemaFormatValidation()))
}

func TestEveryOperationIsDescribedWithExamples(t *testing.T) {
	t.Parallel()
	for _, route := range apitest.Routes() {
		name := route.Method + " " + route.Path
		assert.NotEmpty(t, route.OperationID, name)
		assert.NotEmpty(t, route.Summary, name)
		assert.NotEmpty(t, route.Description, name)
		assert.NotEmpty(t, route.Tags, name)
		for _, p := range route.Parameters {
			assert.NotEmpty(t, p.Value.Description, "%s: parameter %s", name, p.Value.Name)
		}

		contents := map[string]openapi3.Content{}
		if route.RequestBody != nil {
			contents["request"] = route.RequestBody.Value.Content
		}
		for status, response := range route.Responses.Map() {
			contents[status] = response.Value.Content
		}
		for part, content := range contents {
			for mediaType, media := range content {
				example := exampleOf(media)
				isJSON := mediaType == "application/json" || mediaType == "application/problem+json"
				if assert.NotNil(t, example, "%s: %s has no example", name, part) && isJSON {
					// These schemas refuse undocumented fields, which the document's own do not.
					assert.NoError(t, media.Schema.Value.VisitJSON(example), "%s: %s", name, part)
				}
			}
		}
	}
}

func TestEveryOperationListsTheErrorsThatItsInputsCanCause(t *testing.T) {
	t.Parallel()
	for _, route := range apitest.Routes() {
		// An EventSource would give up for good on a 429 or 503, so a stream never sends them.
		ok := route.Responses.Status(200)
		stream := ok != nil && ok.Value.Content["text/event-stream"] != nil
		for status, possible := range map[int]bool{
			400: route.RequestBody != nil,
			401: len(*route.Security) > 0,
			404: strings.Contains(route.Path, "{"),
			413: route.RequestBody != nil,
			422: route.RequestBody != nil || len(route.Parameters) > 0,
			429: strings.HasPrefix(route.Path, "/v1/") && !stream,
			503: len(*route.Security) > 0 && !stream,
		} {
			if response := route.Responses.Status(status); possible && assert.NotNil(t, response, "%s lacks %d", route.OperationID, status) {
				assert.Contains(t, response.Value.Content, "application/problem+json", "%s: %d", route.OperationID, status)
			}
		}
	}
}

func TestRepliesHaveNoEnumsOrAlternativesToBreakOldClients(t *testing.T) {
	t.Parallel()
	for _, route := range apitest.Routes() {
		route.EachReplySchema(func(s *openapi3.Schema) {
			assert.Empty(t, s.Enum, route.OperationID)
			assert.Empty(t, slices.Concat(s.OneOf, s.AnyOf), route.OperationID)
			for name := range s.Properties {
				assert.Regexp(t, `^[a-z][a-z0-9_]*$`, name, route.OperationID)
			}
		})
	}
}

// Generators for Kotlin, Swift and Dart make a class of every allOf, which cannot then hold an array or a string.
func TestAllOfWrapsOnlyObjects(t *testing.T) {
	t.Parallel()
	doc, err := openapi3.NewLoader().LoadFromData([]byte(sternhalma.OpenAPI()))
	require.NoError(t, err)
	text, err := doc.MarshalJSON()
	require.NoError(t, err)
	// This finds them wherever they are: in requests, replies, parameters and extensions.
	wrapped := regexp.MustCompile(`"allOf":\[\{"\$ref":"#/components/schemas/(\w+)"\}\]`).FindAllStringSubmatch(string(text), -1)
	require.NotEmpty(t, wrapped)
	assert.Len(t, wrapped, strings.Count(string(text), `"allOf":`), "each allOf holds one reference")
	for _, match := range wrapped {
		assert.True(t, doc.Components.Schemas[match[1]].Value.Type.Is(openapi3.TypeObject), match[1])
	}
}

func TestTheSpecDocumentsEveryFieldCode(t *testing.T) {
	t.Parallel()
	source, err := os.ReadFile("../internal/fault/field.go")
	require.NoError(t, err)
	codes := regexp.MustCompile(`FieldCode = "(\w+)"`).FindAllStringSubmatch(string(source), -1)
	require.NotEmpty(t, codes)
	doc, err := openapi3.NewLoader().LoadFromData([]byte(sternhalma.OpenAPI()))
	require.NoError(t, err)
	for _, code := range codes {
		assert.Contains(t, doc.Components.Schemas["FieldError"].Value.Properties["code"].Value.Description, "`"+code[1]+"`")
	}
}
