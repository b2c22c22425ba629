package api_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func seatColors(game client.Game) (colors []string) {
	for _, seat := range game.Seats {
		for _, set := range seat.Sets {
			if set.Color != nil {
				colors = append(colors, *set.Color)
			}
		}
	}
	return colors
}

func TestTheDefaultGameIsPublicForTwoWithAnOpenSeat(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	reply := ada.Post("/v1/games", `{}`)
	game := apitest.JSON[client.Game](reply, 201)

	start := strings.Repeat("0", 10) + strings.Repeat(".", 101) + strings.Repeat("3", 10)
	assert.Equal(t, client.Game{
		ID: game.ID, Status: "waiting", Version: 1, History: game.History, Visibility: "public", CreatorID: ada.ID,
		Rules:    client.Rules{Layout: "two", Board: "star", TargetLock: true, TurnLimit: 200},
		Position: start, StartPosition: start,
		CreatedAt: game.CreatedAt, ExpiresAt: new(game.CreatedAt.Add(7 * 24 * time.Hour)),
		Seats: []client.Seat{
			{
				Seat: 0, State: "playing", Distance: 120, Sets: []client.MarbleSet{{Corner: "n", Target: "s"}},
				Player: &client.PlayerSummary{ID: ada.ID, Name: "Ada"},
			},
			{Seat: 1, State: "open", Distance: 120, Sets: []client.MarbleSet{{Corner: "s", Target: "n"}}},
		},
	}, game)
	assert.Equal(t, time.UTC, game.CreatedAt.Location())
	assert.Equal(t, game, apitest.JSON[client.Game](srv.Anonymous().Get(reply.Header.Get("Location")), 200))
}

func TestEveryRuleOptionIsKept(t *testing.T) {
	t.Parallel()
	ada := apitest.Start(t).Player("Ada")
	rules := client.Rules{Layout: "two", Board: "diamond", ExtendedJumps: true, AntiSpoiling: true, StallLimit: 7, PlayOn: true, TurnLimit: 33}
	game := ada.CreateGame(map[string]any{"rules": rules})
	assert.Equal(t, rules, ada.Game(game.ID).Rules)
	assert.Equal(t, 600, ada.CreateGame(`{"rules": {"layout": "two_triple"}}`).Rules.TurnLimit, "200 for each set")
}

func TestTheLayoutFollowsFromThePlayersOrTheSeats(t *testing.T) {
	t.Parallel()
	ada := apitest.Start(t).Player("Ada")
	for body, layout := range map[string]string{
		`{"players": 2}`: "two",
		`{"players": 3}`: "three",
		`{"players": 4}`: "four",
		`{"players": 6}`: "six",
		`{"players": 5, "rules": {"layout": "five_uneven"}}`:              "five_uneven",
		`{"seats": [{"kind": "open"}, {"kind": "me"}, {"kind": "open"}]}`: "three",
	} {
		assert.Equal(t, layout, ada.CreateGame(body).Rules.Layout, body)
	}
	assert.Contains(t, ada.Post("/v1/games", `{"players": 5}`).Invalid("players").Detail, "five_uneven")
}

func TestEveryLayoutStartsAsListedWithAColourForEachSet(t *testing.T) {
	t.Parallel()
	ada := apitest.Start(t).Player("Ada")
	layouts := apitest.JSON[client.LayoutList](ada.Get("/v1/layouts"), 200).Items
	require.Len(t, layouts, 10)
	for _, layout := range layouts {
		seats := slices.Repeat([]client.NewSeat{{Kind: "me"}}, layout.Players)
		seats[1].Colors = &[]string{"red"} // the colour that seat 0 would get
		game := ada.StartGame(client.NewGame{Rules: &client.RuleOptions{Layout: &layout.Name}, Seats: &seats})

		assert.Equal(t, layout.StartPosition, game.Position)
		assert.Equal(t, new("red"), game.Seats[1].Sets[0].Color)
		sets := 0
		for i, seat := range layout.Seats {
			assert.Equal(t, seat.Team, game.Seats[i].Team)
			for j, set := range game.Seats[i].Sets {
				assert.Equal(t, seat.Sets[j].Corner, set.Corner)
				assert.Equal(t, seat.Sets[j].Target, set.Target)
			}
			sets += len(seat.Sets)
		}
		assert.Len(t, slices.Compact(slices.Sorted(slices.Values(seatColors(game)))), sets, layout.Name)
	}
}

func TestOnePlayerPassesAndPlaysLabelledSeats(t *testing.T) {
	t.Parallel()
	ada := apitest.Start(t).Player("Ada")
	game := ada.StartGame(`{"seats": [{"kind": "me", "label": "Mum"}, {"kind": "me", "label": "<Kid>"}], "first_seat": 1}`)
	assert.Equal(t, new("Mum"), game.Seats[0].Label)
	assert.Equal(t, new("<Kid>"), game.Seats[1].Label)
	assert.Equal(t, 1, ada.PlayAny(game.ID).Move.Seat)
	assert.Equal(t, 0, ada.PlayAny(game.ID).Move.Seat)
}

func TestTheCoinIsTossedAtTheStartAndFallsBothWays(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	firstSeats := map[int]bool{}
	for toss := 0; toss < 64 && len(firstSeats) < 2; toss++ {
		waiting := ada.CreateGame(nil)
		require.Nil(t, waiting.FirstSeat)
		game := bo.Join(waiting.ID, nil)
		require.NotNil(t, game.FirstSeat)
		assert.Equal(t, game.FirstSeat, game.Turn)
		assert.Equal(t, game.FirstSeat, ada.Events(game.ID)[2].Seat)
		firstSeats[*game.FirstSeat] = true
	}
	assert.Equal(t, map[int]bool{0: true, 1: true}, firstSeats)
}

func TestAGameCanStartFromAnothersPosition(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	position := ada.Play(ada.StartGame(seatZeroFirst, bo).ID, 1, "c5", "e5").Game.Position

	game := ada.StartGame(client.NewGame{StartPosition: &position, FirstSeat: new(0)}, bo)
	assert.Equal(t, position, game.StartPosition)
	assert.Equal(t, position, game.Position)
	assert.Equal(t, 118, game.Seats[0].Distance)
	ada.Play(game.ID, 1, "e5", "f5")
}

func TestABadPlanBlamesItsFieldAndCreatesNothing(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	north, middle, south := strings.Repeat("0", 10), strings.Repeat(".", 101), strings.Repeat("3", 10)
	from := func(position string) string { return `{"start_position": "` + position + `"}` }
	seats := func(first, second string) string { return `{"seats": [{` + first + `}, {` + second + `}]}` }
	const me, open, green = `"kind": "me"`, `"kind": "open"`, `, "colors": ["green"]`

	storesNothing(t, srv, func() {
		for _, c := range []struct{ body, field string }{
			{`{"players": 1}`, "players"},
			{`{"players": 7}`, "players"},
			{`{"players": "2"}`, "players"},
			{`{"players": 2.5}`, "players"},
			{`{"players": 3, "rules": {"layout": "two"}}`, "players"},
			{`{"players": 3, "seats": [{"kind": "me"}, {"kind": "open"}]}`, "seats"},
			{`{"rules": {"layout": "seven"}}`, "rules.layout"},
			{`{"rules": {"layout": "three", "board": "diamond"}}`, "rules.board"},
			{`{"rules": {"stall_limit": 2}}`, "rules.stall_limit"},
			{`{"rules": {"turn_limit": 0}}`, "rules.turn_limit"},
			{`{"rules": {"turn_limit": 1001}}`, "rules.turn_limit"},
			{`{"first_seat": 2}`, "first_seat"},
			{`{"first_seat": -1}`, "first_seat"},
			{`{"visibility": "secret"}`, "visibility"},
			{`{"seats": []}`, "seats"},
			{`{"seats": [{"kind": "me"}, null]}`, "seats[1]"},
			{seats(me, ``), "seats[1].kind"},
			{seats(me, `"kind": "you"`), "seats[1].kind"},
			{seats(me, open+`, "label": "Bo"`), "seats[1].label"},
			{seats(me, me+`, "label": "B\u0000o"`), "seats[1].label"},
			{seats(me+green, me+green), "seats[0].colors"},
			{seats(me+`, "colors": ["red", "blue"]`, open), "seats[0].colors"},
			{seats(me+`, "colors": ["pink"]`, open), "seats[0].colors[0]"},
			{from(""), "start_position"},
			{from(north + middle + south + "."), "start_position"},
			{from("x" + north[1:] + middle + south), "start_position"},
			{from("." + north[1:] + middle + south), "start_position"},
			{from(north + "1" + middle[1:] + south), "start_position"},
			{from(south + middle + north), "start_position"},
		} {
			t.Log(c.body)
			ada.Post("/v1/games", c.body).Invalid(c.field)
		}
	})
}
