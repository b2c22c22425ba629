package game_test

import (
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
)

var (
	turnClock = game.Clock{Turn: 30 * time.Second}
	bankClock = game.Clock{Initial: time.Minute, Increment: 5 * time.Second}
)

func timed(t *testing.T, layout engine.Layout, clock game.Clock) *game.Game {
	t.Helper()
	p := full(layout)
	p.Clock = clock
	return create(t, p)
}

func TestATurnClockGivesTheSameTimeForEveryMove(t *testing.T) {
	g := timed(t, engine.Two, turnClock)
	assert.Equal(t, at(30), g.Deadline())
	advance(t, g, at(29))
	assert.Equal(t, at(59), g.Deadline())
	advance(t, g, at(31))
	assert.Equal(t, at(61), g.Deadline())
}

func TestABankPaysForEachMoveAndGainsTheIncrement(t *testing.T) {
	g := timed(t, engine.Two, bankClock)
	advance(t, g, at(20))
	advance(t, g, at(21))
	assert.Equal(t, 45*time.Second, g.Seats[0].TimeLeft)
	assert.Equal(t, 64*time.Second, g.Seats[1].TimeLeft)
	assert.Equal(t, at(21+45), g.Deadline())
}

func TestAClockThatStepsBackGivesNoExtraTime(t *testing.T) {
	g := timed(t, engine.Two, bankClock)
	advance(t, g, at(-10))
	assert.Equal(t, 65*time.Second, g.Seats[0].TimeLeft)
}

func TestASeatLosesAtItsDeadlineAndNotBefore(t *testing.T) {
	for _, clock := range []game.Clock{turnClock, bankClock} {
		g := timed(t, engine.Two, clock)
		advance(t, g, at(1))
		advance(t, g, at(2))
		deadline := g.DueAt()
		ignored(t, g, func() error { return g.ApplyDeadline(deadline.Add(-time.Millisecond)) })

		require.NoError(t, g.ApplyDeadline(deadline))
		assert.Equal(t, engine.Timeout, g.State.Ending)
		assert.Equal(t, []int{2, 1}, g.Ranks())
		assert.Zero(t, g.Seats[0].TimeLeft)
		assert.Zero(t, g.DueAt())
		refused(t, g, fault.GameNotActive, func() error { return g.Play(id(0), attempt("d8-e9"), deadline) })
	}
}

func TestRunningOutOfTimeBeforeOnesFirstMoveAbortsTheGame(t *testing.T) {
	for moves := range 3 {
		g := timed(t, engine.Three, turnClock)
		for range moves {
			advance(t, g, t0)
		}
		events := news(t, g, func() error { return g.ApplyDeadline(at(30)) })

		require.Equal(t, []game.EventType{game.GameAborted}, types(events))
		assert.Equal(t, "timeout", events[0].Reason)
		assert.Equal(t, []int{0, 0, 0}, g.Ranks())
		assert.Equal(t, engine.NoSeat, g.State.Turn)
	}
}

func TestALongOutageCostsOnlyOneSeatItsTime(t *testing.T) {
	g := timed(t, engine.Three, turnClock)
	for range 3 {
		advance(t, g, t0)
	}
	require.NoError(t, g.ApplyDeadline(at(3600)))
	assert.Equal(t, game.Out, g.SeatState(0))
	assert.Equal(t, at(3630), g.Deadline())
	ignored(t, g, func() error { return g.ApplyDeadline(at(3600)) })
}

func TestAResignationRestartsTheClockOnlyIfItPassesTheTurn(t *testing.T) {
	g := timed(t, engine.Four, turnClock)
	require.NoError(t, g.Resign(id(2), engine.NoSeat, at(10)))
	assert.Equal(t, at(30), g.Deadline())
	require.NoError(t, g.Resign(id(0), engine.NoSeat, at(20)))
	assert.Equal(t, at(50), g.Deadline())
}

func TestABotHasNoDeadline(t *testing.T) {
	p := full(engine.Two)
	p.Clock, p.Seats[1] = turnClock, game.Seat{BotLevel: 1}
	g := create(t, p)
	advance(t, g, at(1))
	assert.Zero(t, g.DueAt())
	ignored(t, g, func() error { return g.ApplyDeadline(at(3600)) })
}

func TestAWaitingGameExpiresAfterSevenDays(t *testing.T) {
	g, week := create(t, lobby(engine.Two)), t0.AddDate(0, 0, 7)
	ignored(t, g, func() error { return g.ApplyDeadline(week.Add(-time.Millisecond)) })

	require.NoError(t, g.ApplyDeadline(week))
	assert.Equal(t, game.Aborted, g.Status)
	assert.Equal(t, "expired", last(g).Reason)
	assert.Equal(t, week, g.FinishedAt)
	assert.Zero(t, g.DueAt())
}

func TestOnlyTheTimeOutsideOutagesIsChargedAndNoOutageIsExcusedTwice(t *testing.T) {
	at := func(seconds int) time.Time { return time.Unix(1000+int64(seconds), 0) }
	outage := func(from, to int) game.Outage { return game.Outage{From: at(from), To: at(to)} }
	for name, c := range map[string]struct {
		outages  []game.Outage
		deadline int
	}{
		"one long before the turn":   {[]game.Outage{outage(-99, -45)}, 8},
		"one just before the turn":   {[]game.Outage{outage(-9, -5)}, 40 + 8},
		"one that the turn began in": {[]game.Outage{outage(-1, 9)}, 9 + 45 + 8},
		"one in the turn":            {[]game.Outage{outage(3, 12)}, 12 + 45 + 5},
		"one in another's grace":     {[]game.Outage{outage(3, 12), outage(16, 20)}, 20 + 45 + 5},
		"two in the turn":            {[]game.Outage{outage(-99, -95), outage(3, 12), outage(61, 70)}, 70 + 45 + 1},
		"one after the deadline":     {[]game.Outage{outage(8, 20)}, 8},
	} {
		plan, err := game.MatchmakingPlan(game.Player{ID: uuid.New()}, engine.DefaultRules(engine.Two), game.Clock{Turn: 8 * time.Second}, false, nil)
		require.NoError(t, err)
		plan.Seats[1] = plan.Seats[0]
		g, err := game.New(uuid.New(), plan.Seats[0].Player.ID, plan, 0, at(0))
		require.NoError(t, err)
		g.MarkSaved()

		g.Excuse(c.outages, at(80))
		g.Excuse(c.outages, at(81))
		assert.Equal(t, at(c.deadline), g.Deadline(), name)
		assert.Len(t, g.Unsaved, min(1, c.deadline-8), name)
		assert.Empty(t, g.Notices(), name)
	}
}
