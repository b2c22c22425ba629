package coalesce_test

import (
	"io"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/platform/coalesce"
)

func TestKeysThatAreAskedForDuringAReadAreReadTogetherByTheNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var (
			b       coalesce.Batch[string, int]
			reads   [][]string
			callers sync.WaitGroup
			finish  = make(chan struct{})
		)
		ask := func(key string, wantRead int) {
			callers.Go(func() {
				got, found, err := b.Get(key, func(keys []string) (map[string]int, error) {
					reads = append(reads, keys)
					<-finish
					return map[string]int{"a": len(reads), "b": len(reads)}, nil
				})
				assert.NoError(t, err)
				assert.Equal(t, wantRead, got)
				assert.Equal(t, wantRead > 0, found)
			})
			synctest.Wait()
		}
		ask("a", 1)
		ask("b", 2)
		ask("a", 2) // the read that is under way may be out of date
		ask("b", 2)
		ask("absent", 0)
		close(finish)
		callers.Wait()
		assert.Equal(t, [][]string{{"a"}, {"b", "a", "absent"}}, reads)
	})
}

func TestABatchWorksOnAfterAReadHasFailedOrPanicked(t *testing.T) {
	var b coalesce.Batch[string, int]
	assert.Panics(t, func() { _, _, _ = b.Get("a", func([]string) (map[string]int, error) { panic("broken") }) })
	_, _, err := b.Get("a", func([]string) (map[string]int, error) { return nil, io.EOF })
	require.ErrorIs(t, err, io.EOF)
	got, _, err := b.Get("a", func([]string) (map[string]int, error) { return map[string]int{"a": 1}, nil })
	require.NoError(t, err)
	assert.Equal(t, 1, got)
}
