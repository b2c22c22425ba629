package notify

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTypesAreTheDefaultThreeAllOrThoseNamed(t *testing.T) {
	for _, c := range []struct {
		names []string
		want  Types
	}{
		{nil, Types{"your_turn", "invited", "finished"}},
		{[]string{""}, Types{"your_turn", "invited", "finished"}},
		{[]string{"offer", " player_deleted"}, Types{"offer", "player_deleted"}},
		{[]string{"all"}, allTypes},
	} {
		chosen, err := ParseTypes(c.names)
		require.NoError(t, err)
		for _, kind := range allTypes {
			assert.Equal(t, c.want.has(kind), chosen.OrDefault().has(kind), "%s in %q", kind, c.names)
		}
	}
	_, err := ParseTypes([]string{"offer", "moved"})
	assert.ErrorContains(t, err, `no type "moved"`)
}
