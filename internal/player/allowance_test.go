package player

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// guessForADay has each of some addresses guess wrongly every 10 seconds. It returns how many guesses got an answer,
// and at how many of those moments the owner would have been held up at a new address.
func guessForADay(addresses int) (answered, ownerWaited int) {
	var strangers Allowance
	own, start := make([]Allowance, addresses), time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)
	for now := start; now.Before(start.Add(24 * time.Hour)); now = now.Add(10 * time.Second) {
		for i := range own {
			if (Guess{At: now}).Count(&own[i], &strangers) == 0 {
				answered++
			}
		}
		if (Guess{Right: true, At: now}).Count(new(Allowance), &strangers) > 0 {
			ownerWaited++
		}
	}
	return answered, ownerWaited
}

func TestAFewStrangersNeverHoldTheOwnerUpAndManyGetNoMoreGuesses(t *testing.T) {
	answered, waited := guessForADay(9)
	assert.Equal(t, 9*(10+95), answered)
	assert.Zero(t, waited)
	answered, _ = guessForADay(500)
	assert.Equal(t, 100+1439, answered)
}
