package middleware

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

// These bound a problem's size: how many fields it lists, and how much of an unknown field's name it quotes.
const (
	maxFieldErrors = 20
	maxNameLength  = 64
)

func shorten(name string) string { return fmt.Sprintf("%.*s", maxNameLength, name) }

// parameterField says what a parameter's schema found wrong with it.
func parameterField(p *openapi3.Parameter, err error) fault.Field {
	f := fault.Field{Name: p.Name}
	schemaErr, ok := errors.AsType[*openapi3.SchemaError](err)
	switch {
	case isTime(p):
		f.Code, f.Detail = fault.BadFormat, "give a day such as 2026-12-25, or a time such as 2026-12-25T09:00:00Z; in a URL, write + as %2B"
	case ok:
		return schemaField(p.Name, schemaErr)
	case errors.Is(err, openapi3filter.ErrInvalidRequired):
		f.Code, f.Detail = fault.Required, "this is required"
	case errors.Is(err, openapi3filter.ErrInvalidEmptyValue):
		f.Code, f.Detail = fault.Blank, "give a value, or leave this out"
	default:
		f.Code, f.Detail = fault.WrongType, "give a value of type "+p.Schema.Value.Type.Slice()[0]
	}
	return f
}

// bodyFields lists what a body's schema found wrong with it.
func bodyFields(err error) []fault.Field {
	if many, ok := err.(openapi3.MultiError); ok { //nolint:errorlint // errors.As would find only its first element
		var fields []fault.Field
		for _, err := range many {
			// An empty string can break both minLength and pattern. Compact reports it once.
			if fields = slices.Compact(append(fields, bodyFields(err)...)); len(fields) >= maxFieldErrors {
				return fields[:maxFieldErrors]
			}
		}
		return fields
	}
	schemaErr, ok := errors.AsType[*openapi3.SchemaError](err)
	if !ok {
		return []fault.Field{{Name: "body", Code: fault.InvalidValue, Detail: "it does not fit the operation's schema"}}
	}
	path := schemaErr.JSONPointer()
	if quoted, ok := strings.CutSuffix(schemaErr.Reason, " is unsupported"); ok {
		unknown, _ := strconv.Unquote(strings.TrimPrefix(quoted, "property "))
		known := slices.Sorted(maps.Keys(schemaErr.Schema.Properties))
		return []fault.Field{{
			Name: fieldName(append(path, unknown)), Code: fault.UnknownField,
			Detail: "there is no such field; the fields are " + strings.Join(known, ", "),
		}}
	}
	return []fault.Field{schemaField(fieldName(path), schemaErr)}
}

// schemaField turns the JSON Schema keyword that a value breaks into a field error.
func schemaField(name string, err *openapi3.SchemaError) fault.Field {
	f, schema := fault.Field{Name: name, Code: fault.InvalidValue, Detail: err.Reason}, err.Schema
	switch err.SchemaField {
	case "required":
		f.Code, f.Detail = fault.Required, "this is required"
	case "type":
		f.Code = fault.WrongType
	case "nullable":
		f.Code, f.Detail = fault.WrongType, "give a value, not null"
	case "enum":
		var values []string
		for _, v := range schema.Enum {
			values = append(values, fmt.Sprint(v))
		}
		f.Code, f.Detail = fault.UnknownValue, "give one of "+strings.Join(values, ", ")
	case "pattern":
		f.Code, f.Detail = fault.BadCharacters, "use only the characters that "+schema.Pattern+" allows"
	case "format":
		if schema.Format == "date-time" {
			f.Code, f.Detail = fault.BadFormat, "give a time with its seconds and its zone, such as 2026-12-25T09:00:00Z"
		}
	case "minLength":
		f.Code, f.Limit = fault.TooShort, limitOf(schema.MinLength)
	case "maxLength":
		f.Code, f.Limit = fault.TooLong, limitOf(*schema.MaxLength)
	case "minimum":
		f.Code, f.Limit = fault.TooLow, limitOf(*schema.Min)
	case "maximum":
		f.Code, f.Limit = fault.TooHigh, limitOf(*schema.Max)
	case "minItems":
		f.Code, f.Limit = fault.TooFew, limitOf(schema.MinItems)
	case "maxItems":
		f.Code, f.Limit = fault.TooMany, limitOf(*schema.MaxItems)
	}
	if err.Value == "" && (f.Code == fault.BadCharacters || f.Code == fault.TooShort && schema.MinLength == 1) {
		return fault.Field{Name: name, Code: fault.Blank, Detail: "give at least one character"}
	}
	return f
}

func limitOf[N uint64 | float64](bound N) *int { return new(int(bound)) }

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
