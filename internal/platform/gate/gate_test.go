package gate_test

import (
	"context"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/platform/gate"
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

func TestAnAddressOrAnAccountThatFloodsTheGateDelaysAndLosesOnlyItsOwnWork(t *testing.T) {
	for _, clientNumber := range []func(n byte) gate.Client{
		func(n byte) gate.Client { return gate.Client{Address: netip.AddrFrom4([4]byte{192, 0, 2, n})} },
		func(n byte) gate.Client { return gate.Client{Account: uuid.UUID{n}} },
	} {
		synctest.Test(t, func(t *testing.T) {
			g, outcomes := gate.New("counting marbles", 1, 4), make(chan string, 10)
			require.NoError(t, g.Enter(t.Context()))
			for _, caller := range []string{"1a", "1b", "1c", "1d", "1e", "2a", "3a", "2b"} {
				go func() {
					if g.Enter(gate.ForClient(t.Context(), clientNumber(caller[0]))) != nil {
						caller += " refused"
					}
					outcomes <- caller
				}()
				synctest.Wait()
			}
			for _, want := range []string{"1e refused", "1d refused", "1c refused", "2b refused"} {
				assert.Equal(t, want, <-outcomes)
			}
			for _, want := range []string{"1a", "2a", "3a", "1b"} {
				g.Leave()
				assert.Equal(t, want, <-outcomes)
			}
		})
	}
}
