package api_test

import (
	"math"
	"net/http"
	"runtime/metrics"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func allocatedSoFar() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// This test is not parallel, as it counts all that its process allocates: for the client and the server together.
func TestTheWorstRequestsForEveryOperationAllocateUnderAMebibyteAndGetShortReplies(t *testing.T) {
	const maxAllocated, maxRefusal = 1 << 20, 16 << 10
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	for _, route := range apitest.Routes() {
		for _, r := range route.WorstRequests() {
			allocated := uint64(math.MaxUint64)
			for try := 0; try < 3 && allocated > maxAllocated; try++ { // a try can also count background work, or a cache being filled
				caller := map[bool]*apitest.Player{false: ada, true: srv.Admin()}[isForAdmin(route)]
				before := allocatedSoFar()
				reply := caller.Do(r.Method, r.Path, r.Body)
				allocated = allocatedSoFar() - before

				require.Less(t, reply.Status, http.StatusInternalServerError, r.Name)
				if reply.Status >= http.StatusBadRequest {
					assert.Less(t, len(reply.Body), maxRefusal, r.Name)
				} else if r.Method == http.MethodDelete {
					ada = srv.Player("Ada") // it may have deleted her, or her token
				}
			}
			assert.LessOrEqual(t, allocated, uint64(maxAllocated), r.Name)
		}
	}
}

func TestABodyMayHold256ValuesAndAQuery100Parameters(t *testing.T) {
	t.Parallel()
	ada := apitest.Start(t).Player("Ada")
	nulls := func(n int) string { return "{" + strings.Repeat(`"a": null, `, n-1) + `"[,\"{,\\": null}` }
	ada.Post("/v1/games", nulls(256)).Want(201)
	assert.Equal(t, 256, *(*ada.Post("/v1/games", nulls(257)).Invalid("body").Errors)[0].Limit)

	busters := func(n int) string { return "/v1/games?" + strings.Repeat("_=1&", n-1) + "_=1" }
	ada.Get(busters(100)).Want(200)
	assert.Equal(t, 100, *(*ada.Get(busters(101)).Invalid("query").Errors)[0].Limit)
}
