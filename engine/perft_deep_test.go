//go:build !race

package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// The race detector would make these trees over ten times slower, with nothing concurrent to check.
func TestDeepPerftMatchesTheVectors(t *testing.T) {
	t.Parallel()
	eachVector(t, "perft", func(t *testing.T, v vector) {
		t.Helper()
		for i, want := range v.Counts {
			if want > deepPerft {
				assert.Equal(t, want, v.rules().Perft(i+1), "depth %d", i+1)
			}
		}
	})
}
