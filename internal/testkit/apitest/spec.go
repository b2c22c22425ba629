package apitest

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/sternhalma/sternhalma"
)

// Route is an operation of openapi.yaml. Its schemas are shared, so it must not be changed.
type Route struct {
	*openapi3.Operation

	Method string
	Path   string // such as /v1/games/{id}
}

// Routes returns every operation, so that a test of them all covers new ones too.
func Routes() []Route { return slices.Clone(contract().routes) }

// strictSpec is openapi.yaml, except that a reply may have no field that it does not name.
type strictSpec struct {
	routes  []Route // a literal segment comes before a parameter in the same place
	problem *openapi3.Response
}

var contract = sync.OnceValue(func() strictSpec {
	doc, err := openapi3.NewLoader().LoadFromData([]byte(sternhalma.OpenAPI()))
	if err != nil {
		panic("load openapi.yaml: " + err.Error())
	}
	spec := strictSpec{problem: doc.Components.Responses["NotFound"].Value}
	for path, item := range doc.Paths.Map() {
		for method, op := range item.Operations() {
			route := Route{Operation: op, Method: method, Path: path}
			route.EachReplySchema(func(s *openapi3.Schema) {
				if len(s.Properties) > 0 && s.AdditionalProperties == (openapi3.AdditionalProperties{}) {
					s.AdditionalProperties.Has = new(false)
				}
			})
			spec.routes = append(spec.routes, route)
		}
	}
	slices.SortFunc(spec.routes, func(a, b Route) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Method, b.Method)) })
	return spec
})

// EachReplySchema visits the schemas of the route's reply bodies, and all that are inside them.
func (r Route) EachReplySchema(visit func(*openapi3.Schema)) {
	seen := map[*openapi3.Schema]bool{}
	var walk func(...*openapi3.SchemaRef)
	walk = func(refs ...*openapi3.SchemaRef) {
		for _, ref := range refs {
			if ref == nil || seen[ref.Value] {
				continue
			}
			s := ref.Value
			seen[s] = true
			visit(s)
			walk(s.Items, s.AdditionalProperties.Schema)
			walk(s.AllOf...)
			for _, property := range s.Properties {
				walk(property)
			}
		}
	}
	for _, response := range r.Responses.Map() {
		for _, media := range response.Value.Content {
			walk(media.Schema)
		}
	}
}

func (r Route) matches(method, path string) bool {
	if method == http.MethodHead {
		method = http.MethodGet
	}
	return r.Method == method && slices.EqualFunc(strings.Split(r.Path, "/"), strings.Split(path, "/"), func(want, got string) bool {
		return want == got || strings.HasPrefix(want, "{") && got != ""
	})
}
