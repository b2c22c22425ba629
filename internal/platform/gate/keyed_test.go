package gate

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/fault"
)

func TestAFullGateHoldsUpOnlyItsOwnKeyAndIsForgottenOnceEmpty(t *testing.T) {
	gates := NewKeyed[string]("testing", 1, 0)
	leaveFirst, err := gates.Enter(t.Context(), "first")
	require.NoError(t, err)
	leaveSecond, err := gates.Enter(t.Context(), "second")
	require.NoError(t, err)
	for range 2 {
		_, err = gates.Enter(t.Context(), "first")
		assert.True(t, fault.Is(err, fault.Unavailable), err)
	}

	leaveFirst()
	leaveSecond()
	assert.Empty(t, gates.gates)
}
