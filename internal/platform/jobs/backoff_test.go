package jobs

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestBackoffDoublesFromASecondToAQuarterOfAnHourWithJitter(t *testing.T) {
	t.Parallel()
	for attempt, most := range map[int]time.Duration{
		1: time.Second, 2: 2 * time.Second, 10: 512 * time.Second, 11: 15 * time.Minute, 1000: 15 * time.Minute,
	} {
		waits := map[time.Duration]bool{}
		for range 100 {
			wait := backoff(attempt)
			assert.LessOrEqual(t, wait, most)
			assert.Greater(t, wait, most*4/5)
			waits[wait] = true
		}
		assert.Greater(t, len(waits), 1)
	}
}
