package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"unicode/utf8"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/gin-gonic/gin"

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

// checkBody validates a JSON body, whatever its Content-Type, and leaves it for the handler in one spelling:
// no byte-order mark, no null fields, sorted keys, and {} for none. It returns those bytes, or a record as it came.
func (op *operation) checkBody(c *gin.Context, raw []byte, readErr error) ([]byte, error) {
	if op.body == nil && !op.takesRecord {
		return nil, nil
	}
	if op.takesRecord || readErr != nil {
		return raw, readErr
	}
	value, err := parseJSON(raw)
	if err != nil {
		return nil, err
	}
	if err := op.body.VisitJSON(value, openapi3.MultiErrors()); err != nil {
		return nil, fault.InvalidFields(bodyFields(err))
	}
	body, err := json.Marshal(value)
	c.Request.Body = io.NopCloser(bytes.NewReader(body))
	return body, err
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
