package middleware

import (
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/gin-gonic/gin"

	"github.com/sternhalma/sternhalma/internal/fault"
)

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

// unknownParameters catches a mistyped filter, which would otherwise match everything. A name that starts with _ is allowed, as a cache buster.
func (op *operation) unknownParameters(query url.Values) (fields []fault.Field) {
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if !slices.Contains(op.queryNames, name) && !strings.HasPrefix(name, "_") && len(fields) < maxFieldErrors {
			detail := "there is no such parameter; this route takes " + strings.Join(op.queryNames, ", ")
			fields = append(fields, fault.Field{Name: shorten(name), Code: fault.UnknownField, Detail: detail})
		}
	}
	return fields
}
