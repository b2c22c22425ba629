package coalesce_test

import (
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/internal/platform/coalesce"
)

func TestCallersWhoArriveDuringAReadShareTheNextOneAfterARest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var (
			g       coalesce.Group[string, int32]
			reads   atomic.Int32
			callers sync.WaitGroup
			start   = time.Now()
		)
		ask := func(key string, wantRead int32, wantAfter time.Duration) {
			callers.Go(func() {
				got, err := g.Do(key, func() (int32, error) {
					defer time.Sleep(10 * time.Millisecond)
					return reads.Add(1), nil
				})
				assert.NoError(t, err)
				assert.Equal(t, wantRead, got)
				assert.Equal(t, wantAfter, time.Since(start))
			})
			synctest.Wait()
		}
		ask("a", 1, 10*time.Millisecond)
		ask("b", 2, 10*time.Millisecond)
		for range 100 {
			ask("a", 3, 50*time.Millisecond)
		}
		callers.Wait()
		ask("a", 4, 60*time.Millisecond)
		callers.Wait()
	})
}

func TestAReadThatPanicsDoesNotBlockItsKey(t *testing.T) {
	var g coalesce.Group[string, int]
	assert.Panics(t, func() { _, _ = g.Do("a", func() (int, error) { panic("damaged") }) })
	got, err := g.Do("a", func() (int, error) { return 7, nil })
	assert.NoError(t, err)
	assert.Equal(t, 7, got)
}
