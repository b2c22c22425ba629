package fault

import (
	"fmt"
	"strings"
)

// FieldCode is a stable word for what is wrong with a field, by which an app can say it in its user's language.
type FieldCode string

// The field codes, as openapi.yaml documents them.
const (
	Required      FieldCode = "required"
	UnknownField  FieldCode = "unknown_field"  // or parameter
	WrongType     FieldCode = "wrong_type"     // such as a string for a number
	BadFormat     FieldCode = "bad_format"     // text that does not read as a time, a position or a cursor
	BadCharacters FieldCode = "bad_characters" // text with characters that the field does not take
	Blank         FieldCode = "blank"          // text that is empty or invisible
	UnknownValue  FieldCode = "unknown_value"  // none of the choices, or an id that names nothing
	Duplicate     FieldCode = "duplicate"      // given twice, or used before
	Conflict      FieldCode = "conflict"       // good by itself, but not with the rest of the request
	InvalidValue  FieldCode = "invalid"        // anything else

	// These come with a limit.
	TooShort FieldCode = "too_short" // text
	TooLong  FieldCode = "too_long"
	TooLow   FieldCode = "too_low" // a number
	TooHigh  FieldCode = "too_high"
	TooFew   FieldCode = "too_few" // the items of a list
	TooMany  FieldCode = "too_many"
)

// Field is what is wrong with one field of a request.
type Field struct {
	Name   string
	Code   FieldCode
	Limit  *int // the nearest length, number or count that is allowed
	Detail string
}

// BadField returns an InvalidRequest error about one field.
func BadField(field string, code FieldCode, format string, args ...any) *Error {
	return InvalidFields([]Field{{Name: field, Code: code, Detail: fmt.Sprintf(format, args...)}})
}

// PastLimit is [BadField] for a code that comes with a limit.
func PastLimit(field string, code FieldCode, limit int, format string, args ...any) *Error {
	return InvalidFields([]Field{{Name: field, Code: code, Limit: &limit, Detail: fmt.Sprintf(format, args...)}})
}

// Invalid is [BadField] for a fault that no narrower code describes.
func Invalid(field, format string, args ...any) *Error {
	return BadField(field, InvalidValue, format, args...)
}

// InvalidFields returns an InvalidRequest error whose detail sums up the fields.
func InvalidFields(fields []Field) *Error {
	sentences := make([]string, len(fields))
	for i, f := range fields {
		sentences[i] = f.Name + ": " + strings.TrimSuffix(f.Detail, ".") + "."
	}
	return &Error{Code: InvalidRequest, Detail: strings.Join(sentences, " "), Fields: fields}
}
