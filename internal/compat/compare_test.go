package compat

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// differences lists where decoded JSON departs from what a release gave. Objects may have gained fields,
// and times are expected to be later by shift.
func differences(path string, was, is any, shift time.Duration) (found []string) {
	switch was := was.(type) {
	case map[string]any:
		if is, ok := is.(map[string]any); ok {
			for name, value := range was {
				if now, ok := is[name]; ok {
					found = append(found, differences(path+"."+name, value, now, shift)...)
				} else {
					found = append(found, path+"."+name+" is gone")
				}
			}
			return found
		}
	case []any:
		if is, ok := is.([]any); ok && len(is) == len(was) {
			for i := range was {
				found = append(found, differences(fmt.Sprintf("%s[%d]", path, i), was[i], is[i], shift)...)
			}
			return found
		}
	case float64:
		// The last digits of a rating depend on the processor.
		if is, ok := is.(float64); ok && math.Abs(is-was) < 1e-9 {
			return nil
		}
	case string:
		if at, err := time.Parse(time.RFC3339, was); err == nil {
			was = at.Add(shift).Format("2006-01-02T15:04:05.000Z07:00")
		}
		if is == was {
			return nil
		}
	default:
		if is == was {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s was %v, and is %v", path, was, is)}
}

func TestOnlyAddedFieldsAndTheShiftInTimeAreForgiven(t *testing.T) {
	type object = map[string]any
	assert.Empty(t, differences("", object{"at": "2026-01-01T00:00:00.120Z"}, object{"at": "2026-01-01T01:00:00.120Z", "new": 1.0}, time.Hour))
	for _, pair := range [][2]any{
		{object{"a": nil}, object{}},
		{object{"a": 1.0}, object{"a": 2.0}},
		{object{}, nil},
		{nil, object{}},
		{[]any{"a"}, []any{"a", "b"}},
		{[]any{"a"}, []any{"b"}},
		{true, false},
		{"2026-01-01T00:00:00.120Z", "2026-01-01T00:00:00.120Z"},
	} {
		assert.Len(t, differences("", pair[0], pair[1], time.Hour), 1, pair)
	}
}
