// Package apitest runs real servers for end-to-end tests, and holds every reply to openapi.yaml.
//
// A package that uses it declares
//
//	func TestMain(m *testing.M) { os.Exit(Main(m)) }
//
// and a test begins like this:
//
//	srv := Start(t)
//	ada, bo := srv.Player("Ada"), srv.Player("Bo")
//	game := ada.StartGame(`{"first_seat": 0}`, bo)
//	ada.PlayAny(game.ID)
//	ada.Post("/v1/games/"+game.ID+"/moves", `{"from": "d5", "to": "e5"}`).Problem(409, "not_your_turn")
//
// [Database.Serve] adds a replica, and [Database.Spawn] one that is a process of its own. Whatever a test starts is
// stopped when it ends. A handle reports to the test that made it; [Player.In] gives one for a subtest.
package apitest

import (
	"fmt"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

// Timeout is how long a test waits for something that must happen. It is generous, since only a failure uses it up.
const Timeout = time.Minute

// Main runs the tests as [pgtest.Main] does, removes the binary that they built, and returns the exit code.
func Main(m *testing.M) int {
	code := pgtest.Main(m)
	if err := os.RemoveAll(binaryDir); err != nil {
		fmt.Fprintln(os.Stderr, "apitest:", err)
		return 1
	}
	return code
}

// Together calls do(0) to do(n-1) at the same moment, and returns their results in that order.
func Together[T any](n int, do func(i int) T) []T {
	results, start := make([]T, n), make(chan struct{})
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() {
			<-start
			results[i] = do(i)
		})
	}
	close(start)
	wg.Wait()
	return results
}
