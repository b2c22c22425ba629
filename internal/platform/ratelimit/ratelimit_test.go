package ratelimit

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var noon = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

// takeAll returns how many requests a client may make at one moment.
func takeAll[K comparable](l *Limiter[K], client K, now time.Time) (n int) {
	for n < 1000 && l.Take(client, now) == 0 {
		n++
	}
	return n
}

func TestAClientGetsItsBurstAndThenItsPace(t *testing.T) {
	l := New[string](Rate{Every: 4 * time.Second, Burst: 3})
	assert.Equal(t, 3, takeAll(l, "ada", noon))
	assert.Equal(t, 3, takeAll(l, "bo", noon), "each client has its own")
	assert.Equal(t, 2, takeAll(l, "ada", noon.Add(8*time.Second)))
	assert.Equal(t, 3, takeAll(l, "ada", noon.Add(time.Hour)), "a rest saves up no more than the burst")
}

func TestARefusalCostsNothingAndSaysHowLongToWait(t *testing.T) {
	l := New[string](Rate{Every: 4 * time.Second, Burst: 1})
	require.Zero(t, l.Take("ada", noon))
	for passed := time.Duration(0); passed < 4*time.Second; passed += time.Second {
		assert.Equal(t, 4*time.Second-passed, l.Take("ada", noon.Add(passed)))
	}
	assert.Zero(t, l.Take("ada", noon.Add(4*time.Second)))
}

func TestMemoryIsBoundedAndOnlyQuietClientsAreForgotten(t *testing.T) {
	const busy, quiet = -1, -2
	l, most := New[int](Rate{Every: time.Hour, Burst: 1}), 0
	require.Zero(t, l.Take(busy, noon)+l.Take(quiet, noon))
	for client := range 50_000 {
		l.Take(client, noon)
		most = max(most, len(l.recent)+len(l.older))
		if client%9_999 == 0 {
			require.Positive(t, l.Take(busy, noon), "forgotten after %d others", client)
		}
	}
	assert.Equal(t, 20_000, most)
	assert.Zero(t, l.Take(quiet, noon))
}

func TestCallersAtOnceShareOneBurstAndOneCount(t *testing.T) {
	var (
		l, c           = New[string](Rate{Every: time.Hour, Burst: 10}), NewCounter[string](7)
		taken, entered atomic.Int32
		callers        sync.WaitGroup
	)
	for range 50 {
		callers.Go(func() {
			if l.Take("ada", noon) == 0 {
				taken.Add(1)
			}
			if c.Enter("ada") {
				entered.Add(1)
			}
		})
	}
	callers.Wait()
	assert.Equal(t, int32(10), taken.Load())
	assert.Equal(t, int32(7), entered.Load())
}

func TestACounterFreesPlacesAndKeepsNothingOfClientsWhoLeft(t *testing.T) {
	c := NewCounter[string](1)
	require.True(t, c.Enter("ada"))
	assert.False(t, c.Enter("ada"))
	require.True(t, c.Enter("bo"))
	c.Leave("ada")
	require.True(t, c.Enter("ada"))
	c.Leave("ada")
	c.Leave("bo")
	assert.Empty(t, c.counts)
}
