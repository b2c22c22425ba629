package middleware

import (
	"net/netip"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheClientWhoHoldsMostLosesTheirOldestTransfers(t *testing.T) {
	var (
		b   = newBudget(100)
		cut []string
	)
	hold := func(name string, bytes int) *reservation {
		return b.reserve(netip.MustParseAddr("192.0.2."+name[:1]), bytes, func() { cut = append(cut, name) })
	}
	modest, first, second := hold("1a", 25), hold("2a", 20), hold("2b", 20)
	last := hold("2c", 35)
	assert.Empty(t, cut, "the budget may be used up exactly")

	newcomer := hold("3a", 30)
	assert.Equal(t, []string{"2a", "2b"}, cut)
	assert.True(t, first.release())
	assert.True(t, second.release())
	for _, h := range []*reservation{modest, last, newcomer} {
		assert.False(t, h.release())
	}

	assert.False(t, hold("4a", 100).release(), "all of it came back")
	assert.True(t, hold("4b", 101).release(), "and no more")
}
