package budget_test

import (
	"net/netip"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/internal/platform/budget"
)

func TestTheClientWhoHoldsMostLosesTheirOldestTransfers(t *testing.T) {
	var (
		b   = budget.New(100)
		cut []string
	)
	hold := func(name string, bytes int) *budget.Hold {
		return b.Hold(netip.MustParseAddr("192.0.2."+name[:1]), bytes, func() { cut = append(cut, name) })
	}
	modest, first, second := hold("1a", 25), hold("2a", 20), hold("2b", 20)
	last := hold("2c", 35)
	assert.Empty(t, cut, "the budget may be used up exactly")

	newcomer := hold("3a", 30)
	assert.Equal(t, []string{"2a", "2b"}, cut)
	assert.True(t, first.Release())
	assert.True(t, second.Release())
	for _, h := range []*budget.Hold{modest, last, newcomer} {
		assert.False(t, h.Release())
	}

	assert.False(t, hold("4a", 100).Release(), "all of it came back")
	assert.True(t, hold("4b", 101).Release(), "and no more")
}
