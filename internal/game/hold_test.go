package game_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
)

func TestAPlayerInMatchmakingIsSeatedExactlyUntilTheyLeaveOrLapse(t *testing.T) {
	ends := map[string]bool{}
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		plan, err := game.MatchmakingPlan(*player(0), engine.DefaultRules(engine.Four), game.Clock{}, false, nil)
		require.NoError(t, err)
		plan.ExpiresIn = 20 * time.Second
		g, now := create(t, plan), t0
		holds := map[uuid.UUID]game.Hold{id(0): {For: plan.ExpiresIn, Until: at(20)}} // the model

		for g.Status == game.Waiting {
			now = now.Add(time.Duration(r.IntN(8)) * time.Second)
			require.NoError(t, g.ApplyDeadline(now))
			var seated []uuid.UUID
			for who, hold := range holds {
				if hold.Until.After(now) {
					seated = append(seated, who)
				} else {
					delete(holds, who)
				}
			}
			require.ElementsMatch(t, seated, g.Participants(), "seed %d", seed)
			require.Equal(t, len(seated) == 0, g.Over(), "seed %d", seed)

			who := player(r.IntN(5))
			hold, sits := holds[who.ID]
			switch n := r.IntN(4); {
			case n == 0 && !g.Over():
				length := pick(r, 10*time.Second, 30*time.Second)
				require.NoError(t, g.JoinMatch(*who, nil, length, 0, now))
				holds[who.ID] = game.Hold{For: length, Until: now.Add(length)}
			case !sits:
				refused(t, g, fault.SeatGone, func() error { return g.Renew(who.ID, now) })
			case n == 1:
				require.NoError(t, g.Leave(who.ID, now))
				delete(holds, who.ID)
			default:
				require.Empty(t, news(t, g, func() error { return g.Renew(who.ID, now) }))
				holds[who.ID] = game.Hold{For: hold.For, Until: now.Add(hold.For)}
			}
		}
		require.NoError(t, g.Verify(g.Unsaved), "seed %d", seed)
		require.Equal(t, len(holds) == 4, g.Status == game.Active, "seed %d", seed)
		ends[g.AbortReason] = true
	}
	require.Equal(t, map[string]bool{"": true, "abandoned": true, "expired": true}, ends)
}
