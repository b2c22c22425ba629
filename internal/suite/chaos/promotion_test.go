//go:build unix && long

package chaos

import (
	"flag"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/platform/localpg"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

var resumeWithin = flag.Duration("resume-within", 0, "fail if a replica takes longer to store a write after a promotion; 0 only reports")

// promotion is a way to lose the primary. The standby is promoted between its two halves.
// Each is given, for every server, the proxy that leads to the old primary.
type promotion struct {
	name         string
	lose, regain func(*pair, []*proxy)
}

var (
	byCrash = promotion{
		name:   "promote after a crash",
		lose:   func(p *pair, _ []*proxy) { p.crashPrimary() },
		regain: func(p *pair, _ []*proxy) { p.rebuildStandby() },
	}
	// As when a machine loses power: no connection is closed, and none is refused.
	bySilence = promotion{
		name: "promote after a silent crash",
		lose: func(p *pair, routes []*proxy) {
			for _, route := range routes {
				route.stall()
			}
			p.crashPrimary()
		},
		regain: func(p *pair, routes []*proxy) {
			for _, route := range routes {
				route.resume()
			}
			p.rebuildStandby()
		},
	}
	// The old primary answers reads again before there is a new one, so that it draws connections.
	bySwitchover = promotion{
		name:   "switch over",
		lose:   func(p *pair, _ []*proxy) { p.demote() },
		regain: func(p *pair, _ []*proxy) { p.awaitStandby() },
	}
)

// promoting makes a promotion a kind of fault.
func promoting(how promotion) faultKind {
	return faultKind{how.name, func(tr *trial, _ *replica) {
		a, b := tr.replicas[0], tr.replicas[1]
		routes, noticed := []*proxy{a.back(), b.back()}, rises(&a.unavailable)
		timeline := tr.db.primary().timeline()
		how.lose(tr.db, routes)
		if how.name != bySilence.name { // which is worst if no server has noticed it yet
			tr.await("the lack of a primary causes a 503", noticed)
		}
		ordered := tr.db.promote()
		tr.resumed[how.name] = append(tr.resumed[how.name], awaitWrites(tr.t, ordered, a.Server, b.Server))
		require.Equal(tr.t, timeline+1, tr.db.primary().timeline())
		how.regain(tr.db, routes)
	}}
}

// awaitWrites returns how long after a promotion the last of the servers first stored a write.
func awaitWrites(t *testing.T, promoted time.Time, servers ...*apitest.Server) time.Duration {
	t.Helper()
	apitest.Together(len(servers), func(i int) bool {
		return assert.Eventually(t, func() bool {
			return servers[i].Anonymous().Post("/v1/players", `{"name": "Cy"}`).Status == http.StatusCreated
		}, apitest.Timeout, 10*time.Millisecond, "writes never resumed")
	})
	took := time.Since(promoted).Round(time.Millisecond)
	if *resumeWithin > 0 {
		assert.LessOrEqual(t, took, *resumeWithin, "writes resumed late")
	}
	return took
}

func (tr *trial) logResumptions() {
	for _, kind := range faultKinds {
		if times := slices.Sorted(slices.Values(tr.resumed[kind.name])); len(times) > 0 {
			tr.t.Logf("%s, %d times: writes resumed after %v at the median, and %v at most", kind.name, len(times), times[len(times)/2], slices.Max(times))
		}
	}
}

func TestNobodyLosesOnTimeThoughAFailoverOutlastsTheirClock(t *testing.T) {
	t.Parallel()
	for _, how := range []promotion{byCrash, bySilence, bySwitchover} {
		t.Run(how.name, func(t *testing.T) {
			t.Parallel()
			db := newPair(t, localpg.Config{Volatile: true}, synchronous)
			routes, url := db.behindProxies(0)
			srv := apitest.Spawn(t, "--database-url", url)
			ada, bo := srv.Player("Ada"), srv.Player("Bo")
			id := ada.StartGame(`{"first_seat": 0, "clock": {"turn_seconds": 5}}`, bo).ID
			ada.PlayAny(id)
			bo.PlayAny(id)
			deadline := time.Now().Add(5 * time.Second)

			how.lose(db, routes[:1])
			await(t, "Ada's time would have run out", func() bool {
				require.False(t, isReady(srv), "ready without a primary")
				return time.Now().After(deadline)
			})
			t.Logf("writes resumed after %v", awaitWrites(t, db.promote(), srv))

			await(t, "the server is ready", func() bool { return isReady(srv) })
			ada.PlayAny(id)
			types := ada.EventTypes(id)
			assert.Contains(t, types, "clock_resumed")
			assert.NotContains(t, types, "finished")
		})
	}
}
