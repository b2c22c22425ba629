package api

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/gin-gonic/gin"

	"github.com/sternhalma/sternhalma"
	"github.com/sternhalma/sternhalma/internal/fault"
)

// maxFieldErrors bounds a problem's list of fields.
const maxFieldErrors = 20

// route is a method and a path, as Gin writes them.
type route struct{ method, path string }

// operation is what openapi.yaml demands of the requests for one route.
type operation struct {
	id                     string
	isProbe                bool
	waits                  bool // a long poll or a stream
	takesToken, needsToken bool
	parameters             []*openapi3.Parameter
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
	}
	return operations, nil
})

func newOperation(spec *openapi3.Operation) *operation {
	security := *spec.Security
	op := &operation{id: spec.OperationID, takesToken: len(security) > 0}
	op.isProbe, op.waits = slices.Contains(spec.Tags, "Health"), slices.Contains(spec.Tags, "Following")
	op.needsToken = op.takesToken && !slices.ContainsFunc(security, func(r openapi3.SecurityRequirement) bool { return len(r) == 0 })
	for _, p := range spec.Parameters {
		op.parameters = append(op.parameters, p.Value)
	}
	if spec.RequestBody != nil {
		if media := spec.RequestBody.Value.Content["application/json"]; media != nil {
			op.body = media.Schema.Value
		}
		op.takesRecord = op.body == nil
	}
	return op
}

func (op *operation) checkParameters(c *gin.Context) error {
	if len(op.parameters) == 0 {
		return nil
	}
	query, err := url.ParseQuery(c.Request.URL.RawQuery)
	if err != nil {
		return fault.Invalid("query", "percent-encode its values, and separate them with &")
	}
	for name, values := range query {
		// A client that fills in a template sends "cursor=" for the first page.
		if len(values) == 1 && values[0] == "" {
			delete(query, name)
			c.Request.URL.RawQuery = query.Encode()
		}
	}
	input := &openapi3filter.RequestValidationInput{
		Request: c.Request, QueryParams: query, PathParams: map[string]string{},
		Options: &openapi3filter.Options{SkipSettingDefaults: true},
	}
	for _, p := range c.Params {
		input.PathParams[p.Key] = p.Value
	}

	var fields []fault.Field
	for _, p := range op.parameters {
		if p.In == openapi3.ParameterInQuery && len(query[p.Name]) > 1 {
			fields = append(fields, fault.Field{Name: p.Name, Detail: "give it once"})
		} else if err := openapi3filter.ValidateParameter(c.Request.Context(), input, p); err != nil {
			fields = append(fields, fault.Field{Name: p.Name, Detail: parameterDetail(p, err)})
		}
	}
	if fields != nil {
		return fault.InvalidFields(fields)
	}
	return nil
}

func parameterDetail(p *openapi3.Parameter, err error) string {
	schemaErr, ok := errors.AsType[*openapi3.SchemaError](err)
	switch {
	case p.Schema.Value.Format == "date-time":
		return "give a time such as 2026-12-25T09:00:00Z; in a URL, write + as %2B"
	case ok:
		return schemaDetail(schemaErr)
	case errors.Is(err, openapi3filter.ErrInvalidRequired):
		return "this is required"
	default:
		return fmt.Sprintf("give a value of type %s", p.Schema.Value.Type.Slice()[0])
	}
}

// bodyFields lists what a body's schema found wrong with it.
func bodyFields(err error) []fault.Field {
	if many, ok := err.(openapi3.MultiError); ok { //nolint:errorlint // errors.As would find only its first element
		var fields []fault.Field
		for _, err := range many {
			fields = append(fields, bodyFields(err)...)
		}
		return fields[:min(len(fields), maxFieldErrors)]
	}
	schemaErr, ok := errors.AsType[*openapi3.SchemaError](err)
	if !ok {
		return []fault.Field{{Name: "body", Detail: "it does not fit the operation's schema"}}
	}
	path, detail := schemaErr.JSONPointer(), schemaDetail(schemaErr)
	var unknown string
	if _, err := fmt.Sscanf(schemaErr.Reason, "property %q is unsupported", &unknown); err == nil {
		known := slices.Sorted(maps.Keys(schemaErr.Schema.Properties))
		path, detail = append(path, fmt.Sprintf("%.64s", unknown)), "there is no such field; the fields are "+strings.Join(known, ", ")
	}
	return []fault.Field{{Name: fieldName(path), Detail: detail}}
}

func schemaDetail(err *openapi3.SchemaError) string {
	switch err.SchemaField {
	case "required":
		return "this is required"
	case "enum":
		return fmt.Sprintf("give one of %v", err.Schema.Enum)
	default:
		return err.Reason
	}
}

// fieldName writes a path into the body as a programmer would: seats[1].kind.
func fieldName(path []string) string {
	if len(path) == 0 {
		return "body"
	}
	var name strings.Builder
	name.WriteString(path[0])
	for _, step := range path[1:] {
		if _, err := strconv.Atoi(step); err == nil {
			name.WriteString("[" + step + "]")
		} else {
			name.WriteString("." + step)
		}
	}
	return name.String()
}
