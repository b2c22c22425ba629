package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"unicode/utf8"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/sternhalma/sternhalma/internal/archive/record"
	"github.com/sternhalma/sternhalma/internal/fault"
)

const maxJSONBytes = 64 << 10

func (op *operation) maxBody() int64 {
	if op.takesRecord {
		return record.MaxBytes
	}
	return maxJSONBytes
}

// body is a request's body that has passed its checks: a record, JSON, or nothing.
type body struct {
	record []byte
	value  any // decoded JSON, without null fields
	unread io.Reader
}

// bytes returns a record as it came, and JSON in one spelling, so that equal requests have equal bytes:
// no byte-order mark, no null fields, sorted keys, and {} for none.
func (b *body) bytes() []byte {
	if b.value == nil {
		return b.record
	}
	return mustMarshal(b.value)
}

// ValidatedValue is for the generated handlers, which bind it in place of decoding the body again.
func (b *body) ValidatedValue() any { return b.value }

// Read is what they fall back on if the value does not fit their type.
func (b *body) Read(p []byte) (int, error) {
	if b.unread == nil {
		b.unread = bytes.NewReader(b.bytes())
	}
	return b.unread.Read(p)
}

func (*body) Close() error { return nil }

// checkBody validates a JSON body, whatever its Content-Type.
func (op *operation) checkBody(raw []byte, readErr error) (body, error) {
	if op.body == nil && !op.takesRecord {
		return body{}, nil
	}
	if op.takesRecord || readErr != nil {
		return body{record: raw}, readErr
	}
	value, err := parseJSON(raw)
	if err != nil {
		return body{}, err
	}
	if err := op.body.VisitJSON(value, openapi3.MultiErrors()); err != nil {
		return body{}, fault.InvalidFields(bodyFields(err))
	}
	return body{value: value}, nil
}

func parseJSON(raw []byte) (any, error) {
	raw = bytes.TrimSpace(bytes.TrimPrefix(raw, []byte("\uFEFF")))
	if !utf8.Valid(raw) {
		return nil, fault.New(fault.MalformedRequest, "The body is not UTF-8. Send JSON in UTF-8.")
	}
	var value any
	if len(raw) > 0 {
		if err := json.Unmarshal(raw, &value); err != nil {
			if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
				return nil, fault.New(fault.MalformedRequest, "The body is not JSON: %v, at byte %d.", syntax, syntax.Offset)
			}
			return nil, fault.Invalid("body", "a number in it is out of range")
		}
	}
	if value == nil {
		return map[string]any{}, nil
	}
	dropNulls(value)
	return value, nil
}

func dropNulls(value any) {
	switch v := value.(type) {
	case map[string]any:
		for name, field := range v {
			if field == nil {
				delete(v, name)
			}
			dropNulls(field)
		}
	case []any:
		for _, item := range v {
			dropNulls(item)
		}
	}
}
