package game_test

import (
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
)

func TestAGameWithEverySeatTakenStartsAtOnce(t *testing.T) {
	p := full(engine.Three)
	p.FirstSeat = 2
	g := create(t, p)

	assert.Equal(t, []game.Event{
		{Version: 1, Type: game.GameCreated, At: t0, Seat: engine.NoSeat, PlayerID: id(0)},
		{Version: 2, Type: game.GameStarted, At: t0, Seat: 2},
	}, g.Unsaved)
	assert.Equal(t, game.Active, g.Status)
	assert.Equal(t, engine.Seat(2), g.State.Turn)
	assert.Zero(t, g.SavedVersion())
	assert.Zero(t, g.DueAt())
}

func TestTheCoinIsTossedByWhoeverTakesTheLastSeat(t *testing.T) {
	firsts := map[engine.Seat]int{}
	for coin := range game.Coin(6) {
		p := full(engine.Three)
		p.CoinToss, p.Seats[2].Player = true, nil
		g := create(t, p)
		require.Equal(t, engine.NoSeat, g.FirstSeat)

		require.NoError(t, g.Join(game.Join{Player: *player(2), Seat: engine.NoSeat, Coin: coin}, t0))
		assert.Equal(t, g.FirstSeat, g.State.Turn)
		firsts[g.FirstSeat]++
	}
	assert.Equal(t, map[engine.Seat]int{0: 2, 1: 2, 2: 2}, firsts)
}

func TestSetsWithoutAColourGetTheirCornersOrTheNextFreeOne(t *testing.T) {
	g := create(t, full(engine.Two))
	assert.Equal(t, []game.Color{"red"}, g.Seats[0].Colors)
	assert.Equal(t, []game.Color{"blue"}, g.Seats[1].Colors)

	p := full(engine.TwoDouble)
	p.Seats[1].Colors = []game.Color{"red"}
	g = create(t, p)
	assert.Equal(t, []game.Color{"yellow", "green"}, g.Seats[0].Colors)
	assert.Equal(t, []game.Color{"red", "purple"}, g.Seats[1].Colors)
}

func TestABadPlanIsRefusedByField(t *testing.T) {
	rated := func() game.Plan {
		p := full(engine.Two)
		p.Rated, p.CoinToss, p.Clock = true, true, game.Clock{Turn: time.Minute}
		return p
	}
	require.True(t, create(t, rated()).Rated)
	custom := nearlyHome(t)

	for _, c := range []struct {
		name, field string
		rated       bool
		spoil       func(*game.Plan)
	}{
		{"another layout's marbles", "start_position", false, func(p *game.Plan) { p.Start = engine.Six.Start() }},
		{"no such first seat", "first_seat", false, func(p *game.Plan) { p.CoinToss, p.FirstSeat = false, 2 }},
		{"too few seats", "seats", false, func(p *game.Plan) { p.Seats = p.Seats[:1] }},
		{"no such colour", "seats[1].colors", false, func(p *game.Plan) { p.Seats[1].Colors = []game.Color{"pink"} }},
		{"more colours than sets", "seats[0].colors", false, func(p *game.Plan) { p.Seats[0].Colors = []game.Color{"red", "blue"} }},
		{"a shared colour", "seats[0].colors", false, func(p *game.Plan) {
			p.Seats[0].Colors, p.Seats[1].Colors = []game.Color{"red"}, []game.Color{"red"}
		}},
		{"rated without a clock", "clock", true, func(p *game.Plan) { p.Clock = game.Clock{} }},
		{"rated against oneself", "seats", true, func(p *game.Plan) { p.Seats[1].Player = player(0) }},
		{"rated and inviting oneself", "seats", true, func(p *game.Plan) { p.Seats[1] = game.Seat{Player: player(0), Invited: true} }},
		{"rated against a bot", "seats", true, func(p *game.Plan) { p.Seats[1] = game.Seat{BotLevel: 1} }},
		{"rated without the coin", "first_seat", true, func(p *game.Plan) { p.CoinToss = false }},
		{"rated from a custom start", "start_position", true, func(p *game.Plan) { p.Start = custom }},
		{"rated and cut short", "rules.turn_limit", true, func(p *game.Plan) { p.Rules.TurnLimit-- }},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := rated()
			c.spoil(&p)
			p.Rated = c.rated
			_, err := game.New(uuid.New(), id(0), p, 0, t0)

			var refusal *fault.Error
			require.ErrorAs(t, err, &refusal)
			require.Len(t, refusal.Fields, 1)
			assert.Equal(t, c.field, refusal.Fields[0].Name)
		})
	}
}

func TestNamesInAnyScriptAreKeptWithoutTheSpaceAroundThem(t *testing.T) {
	for _, name := range []string{"Ada", "李 雷", "ليلى", "👩\u200d🚀", "<b>'; --", strings.Repeat("é", game.MaxNameLength)} {
		got, err := game.CleanName("name", " "+name+"\u3000")
		require.NoError(t, err)
		assert.Equal(t, name, got)
	}
}

func TestNamesThatAreBlankOrWouldDisturbOtherTextAreRefused(t *testing.T) {
	for _, name := range []string{
		"", "  ", "\u200b", "a\nb", "a\x00", "a\u2028b", "a\u202eb", "a\u2066b", "a\uffff", "\xff", strings.Repeat("a", game.MaxNameLength+1),
	} {
		_, err := game.CleanName("name", name)
		assert.True(t, fault.Is(err, fault.InvalidRequest), "%q", name)
	}
}
