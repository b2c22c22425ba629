package pgtest

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheSharedClusterOutlivesThePackageThatStartedItAndGoesWithTheLast(t *testing.T) {
	socket := filepath.Join(DataDir(t), "socket") // t.TempDir's name is too long for one
	var leases [3]lease
	for i := range leases {
		var err error
		leases[i], err = acquire(socket)
		require.NoError(t, err)
		require.Equal(t, leases[0].url, leases[i].url)
	}
	dir := filepath.Dir(queryText(t, leases[0].url, "SHOW data_directory"))

	require.NoError(t, leases[0].release())
	require.NoError(t, leases[1].release())
	assert.Equal(t, "1", queryText(t, leases[2].url, "SELECT '1'"))

	require.NoError(t, leases[2].release())
	assert.NoDirExists(t, dir)
	assert.NoFileExists(t, socket)
}
