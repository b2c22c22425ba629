package bridge

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/api/client"
)

func TestAMoveLeavesTimeForAnotherTryAndForOtherGames(t *testing.T) {
	const second = time.Second
	now := time.Now()
	game := func(turn int, left time.Duration) client.Game {
		g := client.Game{Turn: &turn, TurnStartedAt: &now, Seats: []client.Seat{{Player: &client.PlayerSummary{ID: "me"}}}}
		if left != noClock {
			g.Deadline, g.Seats[0].TimeLeftMs = new(now.Add(left)), new(left.Milliseconds())
		}
		return g
	}
	b := bridge{Config: Config{MoveTime: 5 * second, Grace: 10 * second}, me: "me"}
	for name, c := range map[string]struct {
		games             []client.Game
		moveTime, timeout time.Duration
	}{
		"no clock":                 {[]client.Game{game(0, noClock)}, 5 * second, 15 * second},
		"a short clock":            {[]client.Game{game(0, 12*second)}, 4 * second, 6 * second},
		"two short clocks":         {[]client.Game{game(0, 12*second), game(0, 12*second)}, 2 * second, 3 * second},
		"a turn that may come":     {[]client.Game{game(0, noClock), game(1, 12*second)}, 4 * second, 6 * second},
		"slow games beside it":     {[]client.Game{game(0, 12*second), game(0, time.Hour), game(0, noClock)}, 4 * second, 6 * second},
		"a clock that has run out": {[]client.Game{game(0, -second)}, leastMoveTime, leastMoveTime + leastGrace},
	} {
		moveTime, timeout := b.allow(c.games[0], c.games, now, false)
		assert.Equal(t, c.moveTime, moveTime, name)
		assert.Equal(t, c.timeout, timeout, name)
	}

	slow, quick := game(0, time.Hour), game(1, 6*second)
	moveTime, timeout := b.allow(slow, []client.Game{slow, quick}, now, true)
	assert.Equal(t, 2*second, moveTime)
	assert.Equal(t, 12*second, timeout, "another game's clock must not cut the last try short")
}
