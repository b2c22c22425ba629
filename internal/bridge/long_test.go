//go:build long

package bridge

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTwoEnginesPlayARatedGameToItsEnd(t *testing.T) {
	tb := newTable(t)
	tb.run()
	id := tb.invite(`"rules": {"anti_spoiling": true}, "rated": true, "clock": {"initial_seconds": 600}`)
	other := tb.config
	other.Token = tb.ada.Token
	ended := make(chan error, 1)
	ctx, stop := context.WithCancel(t.Context())
	go func() { ended <- Run(ctx, other) }()

	tb.awaitSaid("game " + id + ": won (home)")
	tb.awaitSaid("game " + id + ": lost (home)")
	stop()
	require.NoError(t, <-ended)
	assert.True(t, tb.ada.Game(id).Rated)
	assert.Contains(t, tb.said(), "Sternhalma level 2 is playing as Deep")
	assert.Equal(t, 1, strings.Count(tb.said(), "warning"), "only Ada is no engine")
	assert.NotContains(t, tb.said(), "failed")
}
