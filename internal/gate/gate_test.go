package gate_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/gate"
)

func TestCallersBeyondTheLimitWaitInOrderAndThoseBeyondTheQueueAreRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, start, entered := gate.New("counting marbles", 2, 3), time.Now(), make(chan int, 5)
		for i := range 5 {
			go func() {
				assert.NoError(t, g.Enter(t.Context()))
				entered <- i
			}()
			synctest.Wait()
		}
		assert.Equal(t, []int{0, 1}, []int{<-entered, <-entered})

		err := g.Enter(t.Context())
		assert.True(t, fault.Is(err, fault.Unavailable))
		assert.ErrorContains(t, err, "counting marbles")
		assert.Zero(t, time.Since(start), "the refusal did not wait")

		for i := 2; i < 5; i++ {
			synctest.Wait()
			assert.Empty(t, entered)
			g.Leave()
			assert.Equal(t, i, <-entered)
		}
	})
}

func TestAWaitEndsWithItsContextOrAfterFiveSecondsAndFreesItsPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, start := gate.New("counting marbles", 1, 1), time.Now()
		require.NoError(t, g.Enter(t.Context()))
		impatient, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()

		assert.ErrorIs(t, g.Enter(impatient), context.DeadlineExceeded)
		assert.True(t, fault.Is(g.Enter(t.Context()), fault.Unavailable))
		assert.Equal(t, 6*time.Second, time.Since(start))

		time.AfterFunc(time.Second, g.Leave)
		assert.NoError(t, g.Enter(t.Context()))
	})
}
