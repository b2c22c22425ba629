package api_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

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

func TestOnlyThreeLargeRecordsMayWaitForTheirTurn(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	large, unlock := "c5-e5"+strings.Repeat(" ", 256<<10), sync.OnceFunc(lockKeys(t, srv.DB))
	statuses := apitest.Together(5, func(i int) int {
		defer unlock() // which the first reply, a refusal, does
		return importRecord(ada, large, "Idempotency-Key", fmt.Sprint(i)).Status
	})
	assert.ElementsMatch(t, []int{201, 201, 201, 201, 503}, statuses)
}
