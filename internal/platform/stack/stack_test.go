package stack_test

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/platform/stack"
)

func TestBorrowReturnsTheErrorOfItsWork(t *testing.T) {
	require.NoError(t, stack.Borrow(func() error { return nil }))
	assert.Equal(t, io.EOF, stack.Borrow(func() error { return io.EOF }))
}

func TestAPanicReachesTheCallerWithThePlaceWhereItBegan(t *testing.T) {
	defer func() {
		panicErr, _ := recover().(error)
		require.ErrorContains(t, panicErr, "out of marbles")
		assert.ErrorContains(t, panicErr, "stack_test.spill")
	}()
	_ = stack.Borrow(spill)
}

func spill() error { panic("out of marbles") }
