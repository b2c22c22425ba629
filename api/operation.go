package api

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/gin-gonic/gin"

	"github.com/sternhalma/sternhalma"
	"github.com/sternhalma/sternhalma/internal/fault"
)

// route is a method and a path, as Gin writes them.
type route struct{ method, path string }

// operation is what openapi.yaml demands of the requests for one route.
type operation struct {
	id                     string
	isProbe                bool
	waits                  bool // a long poll or a stream
	takesToken, needsToken bool
	needsAdminKey          bool
	parameters             []*openapi3.Parameter
	queryNames             []string         // of those parameters
	body                   *openapi3.Schema // nil unless it takes JSON
	takesRecord            bool
}

var loadOperations = sync.OnceValues(func() (map[route]*operation, error) {
	spec, err := openapi3.NewLoader().LoadFromData([]byte(sternhalma.OpenAPI()))
	if err != nil {
		return nil, err
	}
	operations := map[route]*operation{}
	ginPath := strings.NewReplacer("{", ":", "}", "")
	for path, item := range spec.Paths.Map() {
		for method, op := range item.Operations() {
			operations[route{method, ginPath.Replace(path)}] = newOperation(op)
		}
		if get := operations[route{http.MethodGet, ginPath.Replace(path)}]; get != nil {
			operations[route{http.MethodHead, ginPath.Replace(path)}] = get
		}
	}
	return operations, nil
})

func newOperation(spec *openapi3.Operation) *operation {
	security := *spec.Security
	op := &operation{id: spec.OperationID, takesToken: len(security) > 0}
	op.needsAdminKey = op.takesToken && security[0]["adminKey"] != nil
	op.isProbe, op.waits = slices.Contains(probes, op.id), slices.Contains(waiters, op.id)
	op.needsToken = op.takesToken && !slices.ContainsFunc(security, func(r openapi3.SecurityRequirement) bool { return len(r) == 0 })
	for _, p := range spec.Parameters {
		op.parameters = append(op.parameters, p.Value)
		if p.Value.In == openapi3.ParameterInQuery {
			op.queryNames = append(op.queryNames, p.Value.Name)
		}
	}
	if spec.RequestBody != nil {
		if media := spec.RequestBody.Value.Content["application/json"]; media != nil {
			op.body = media.Schema.Value
		}
		op.takesRecord = op.body == nil
	}
	return op
}

// maxQueryParameters bounds the work of parsing a query. It is several times what any route takes.
const maxQueryParameters = 100

// readQuery parses a request's query, and rewrites it as the generated handlers should read it.
func (op *operation) readQuery(u *url.URL) (url.Values, error) {
	if op.queryNames == nil {
		u.RawQuery = ""
	}
	if strings.Count(u.RawQuery, "&") >= maxQueryParameters {
		return nil, fault.PastLimit("query", fault.TooMany, maxQueryParameters, "give at most %d parameters", maxQueryParameters)
	}
	query, err := url.ParseQuery(u.RawQuery)
	if err != nil {
		return nil, fault.BadField("query", fault.BadFormat, "percent-encode its values, and separate them with &")
	}
	given := len(query)
	// A client that fills in a template sends "cursor=" for the first page.
	maps.DeleteFunc(query, func(_ string, values []string) bool { return len(values) == 1 && values[0] == "" })
	if op.expandDays(query) || len(query) < given {
		u.RawQuery = query.Encode()
	}
	return query, nil
}

func (op *operation) checkParameters(c *gin.Context) error {
	query, err := op.readQuery(c.Request.URL)
	if err != nil || len(op.parameters) == 0 {
		return err
	}
	input := &openapi3filter.RequestValidationInput{
		Request: c.Request, QueryParams: query, PathParams: map[string]string{},
		Options: &openapi3filter.Options{SkipSettingDefaults: true},
	}
	for _, p := range c.Params {
		input.PathParams[p.Key] = p.Value
	}

	fields := op.unknownParameters(query)
	for _, p := range op.parameters {
		if p.In == openapi3.ParameterInQuery && len(query[p.Name]) > 1 {
			fields = append(fields, fault.Field{Name: p.Name, Code: fault.Duplicate, Detail: "give it once"})
		} else if err := openapi3filter.ValidateParameter(c.Request.Context(), input, p); err != nil {
			fields = append(fields, parameterField(p, err))
		}
	}
	if fields != nil {
		return fault.InvalidFields(fields)
	}
	return nil
}

// expandDays rewrites each time that is given as a day to that day's midnight in UTC, and reports whether there was one.
func (op *operation) expandDays(query url.Values) (expanded bool) {
	for _, p := range op.parameters {
		if values := query[p.Name]; len(values) == 1 && isTime(p) {
			if day, err := time.Parse(time.DateOnly, values[0]); err == nil {
				values[0], expanded = day.Format(time.RFC3339), true
			}
		}
	}
	return expanded
}

func isTime(p *openapi3.Parameter) bool { return p.Schema.Value.Format == "date-time" }

// unknownParameters catches a mistyped filter, which would otherwise pick everything. A leading _ is for cache busters.
func (op *operation) unknownParameters(query url.Values) (fields []fault.Field) {
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if !slices.Contains(op.queryNames, name) && !strings.HasPrefix(name, "_") && len(fields) < maxFieldErrors {
			detail := "there is no such parameter; this route takes " + strings.Join(op.queryNames, ", ")
			fields = append(fields, fault.Field{Name: shorten(name), Code: fault.UnknownField, Detail: detail})
		}
	}
	return fields
}
