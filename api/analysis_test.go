package api

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestAHintsThinkingTimeHasADefaultAndACap(t *testing.T) {
	t.Parallel()
	assert.Equal(t, 300*time.Millisecond, thinkTime(nil))
	assert.Equal(t, 1999*time.Millisecond, thinkTime(new(1999)))
	assert.Equal(t, 2*time.Second, thinkTime(new(math.MaxInt32)))
}
