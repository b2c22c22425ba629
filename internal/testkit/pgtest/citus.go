package pgtest

import (
	"context"
	"os"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// clusterURL is TEST_DATABASE_URL if that leads to Citus with workers, and otherwise empty.
var clusterURL = sync.OnceValue(func() string {
	external := os.Getenv("TEST_DATABASE_URL")
	if external == "" || execute(external, "SELECT 1 / count(*) FROM pg_dist_node WHERE groupid <> 0") != nil {
		return ""
	}
	return external
})

// OnCluster reports whether the tests run on Citus.
func OnCluster() bool { return clusterURL() != "" }

// Distribute shards a schema if the tests run on a cluster. Pass migrations.Distribute, which this package cannot import.
func Distribute(tb testing.TB, databaseURL string, distribute func(context.Context, string) error) {
	tb.Helper()
	if OnCluster() {
		// Tests that changed Citus's catalog at the same time would keep deadlocking there.
		require.NoError(tb, inTurn(clusterURL(), func() error { return distribute(context.Background(), databaseURL) }))
	}
}
