//go:build unix

package chaos

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestMain(m *testing.M) { os.Exit(apitest.Main(m)) }

// await polls a condition on the test's own goroutine, so that it may use require.
func await(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(apitest.Timeout); !condition(); time.Sleep(10 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "gave up waiting until %s", what)
	}
}

// run runs the sternhalma command, and returns all that it printed.
func run(t *testing.T, args ...string) (string, error) {
	t.Helper()
	output, err := apitest.Command(t, args...).CombinedOutput()
	return string(output), err
}

// requireOneGame has two replicas, which may be the same, each take a move of one game.
func requireOneGame(t *testing.T, a, b *apitest.Server) {
	t.Helper()
	ada, bo := a.Player("Ada"), b.Player("Bo")
	game := ada.StartGame(`{"first_seat": 0}`, bo)
	ada.PlayAny(game.ID)
	bo.PlayAny(game.ID)
	require.Equal(t, 2, ada.Game(game.ID).Ply)
}
