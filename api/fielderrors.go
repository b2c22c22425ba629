package api

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"

	"github.com/sternhalma/sternhalma/internal/fault"
)

// maxFieldErrors bounds a problem's list of fields.
const maxFieldErrors = 20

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
		return "give one of " + strings.Join(mapSlice(err.Schema.Enum, func(v any) string { return fmt.Sprint(v) }), ", ")
	case "nullable":
		return "give a value, not null"
	case "pattern":
		return "use only the characters that " + err.Schema.Pattern + " allows"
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
