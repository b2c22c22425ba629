package oapi

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTimesAreWrittenInUTCWithThreeDigitsAfterTheSecond(t *testing.T) {
	for in, want := range map[string]string{
		"2026-12-25T09:00:00Z":           `"2026-12-25T09:00:00.000Z"`,
		"2026-12-25T09:00:00.5Z":         `"2026-12-25T09:00:00.500Z"`,
		"2026-12-25T10:00:00.0079+01:00": `"2026-12-25T09:00:00.007Z"`,
		"2026-12-25T09:00:00.123Z":       `"2026-12-25T09:00:00.123Z"`,
	} {
		parsed, err := time.Parse(time.RFC3339, in)
		require.NoError(t, err)
		got, err := json.Marshal(Time(parsed))
		require.NoError(t, err)
		assert.Equal(t, want, string(got))
	}
}
