package api_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/url"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// variedArchive is a few dozen games of every kind, and a naive search of them.
type variedArchive struct {
	players []*apitest.Player
	games   []client.Game // newest first
}

func playVariedArchive(srv *apitest.Server) variedArchive {
	var a variedArchive
	for i := range 6 {
		a.players = append(a.players, srv.Player(fmt.Sprint("Player ", i)))
	}
	random := rand.New(rand.NewPCG(4, 0))
	for i := range 42 {
		// The first three play most, so that filters on several people still find games.
		p := slices.Clone(a.players)
		random.Shuffle(3, func(i, j int) { p[i], p[j] = p[j], p[i] })
		visibility := []string{"public", "unlisted", "public", "private", "public"}[i%5]
		id := playGameOfKind(srv, i%14, p, visibility, random.IntN(3) == 0)
		a.games = append(a.games, p[0].Game(id))
	}
	for i, g := range a.games {
		if g.Seats[1].BotLevel != nil {
			a.games[i] = a.players[slices.IndexFunc(a.players, func(p *apitest.Player) bool { return p.ID == g.CreatorID })].Resign(g.ID)
		}
	}
	slices.SortFunc(a.games, func(x, y client.Game) int {
		return cmp.Or(y.CreatedAt.Compare(x.CreatedAt), cmp.Compare(y.ID, x.ID))
	})
	return a
}

func playGameOfKind(srv *apitest.Server, kind int, p []*apitest.Player, visibility string, jumps bool) string {
	rules := map[string]any{"extended_jumps": jumps}
	body := map[string]any{"visibility": visibility, "rules": rules, "first_seat": 0}
	start := func(seats, moves int) string {
		id := p[0].StartGame(body, p[1:seats]...).ID
		for ply := range moves {
			p[ply%seats].PlayAny(id)
		}
		return id
	}
	switch kind {
	case 0: // waiting, and a player has come and gone
		body["players"] = 3
		game := p[0].CreateGame(body)
		p[1].Join(game.ID, client.Join{JoinCode: game.JoinCode})
		return p[1].Leave(game.ID).ID
	case 1:
		body["seats"] = inviting(p[1])["seats"]
		return p[0].CreateGame(body).ID
	case 2:
		return p[0].Leave(p[0].CreateGame(body).ID).ID
	case 3:
		return start(2, 3)
	case 4:
		return p[1].Resign(start(2, 1)).ID
	case 5:
		rules["turn_limit"] = 2
		return start(2, 4)
	case 6:
		body["clock"] = map[string]int{"turn_seconds": 3600}
		id := start(2, 2)
		letTimePass(srv.DB, id, 2*time.Hour)
		p[0].Post(gamePath(id, "/resign"), `{}`) // too late: any command applies the clock first
		return id
	case 7:
		delete(body, "first_seat")
		body["rated"], body["clock"] = true, map[string]int{"turn_seconds": 3600}
		return p[0].Resign(start(2, 0)).ID
	case 8: // still active, with one seat ranked
		body["players"] = 3
		return p[1].Resign(start(3, 1)).ID
	case 9:
		rules["layout"] = "six_teams"
		p[1], p[3] = p[3], p[1]
		return p[2].Resign(p[1].Resign(start(6, 0)).ID).ID
	case 10:
		body["seats"] = []map[string]string{{"kind": "me"}, {"kind": "me"}}
		return apitest.JSON[client.Game](p[0].Post(gamePath(start(1, 2), "/resign"), `{"seat": 0}`), 200).ID
	case 11: // the creator only watches
		body["seats"] = []map[string]string{{"kind": "open"}, {"kind": "open"}}
		return p[0].StartGame(body, p[1], p[2]).ID
	case 12: // begun early, and ended last
		body["seats"] = []map[string]string{{"kind": "me"}, {"kind": "bot"}}
		return start(1, 0)
	default:
		return importTwoMoves(p[0]).ID
	}
}

func importTwoMoves(p *apitest.Player) client.Game {
	return apitest.JSON[client.Game](p.Post("/v1/imports", "c5-e5 o11-m9", "Content-Type", "text/plain"), 201)
}

// filterValues returns the values to try for each filter.
func (a variedArchive) filterValues() map[string][]string {
	people := []string{a.players[0].ID, a.players[1].ID, a.players[2].ID, a.players[3].ID}
	times := []string{a.games[5].CreatedAt.Format(time.RFC3339Nano), a.games[30].CreatedAt.In(time.FixedZone("", 7200)).Format(time.RFC3339Nano)}
	return map[string][]string{
		"player": people, "opponent": people, "winner": people,
		"status":         {"waiting", "active", "finished", "aborted"},
		"layout":         {"two", "three", "six_teams"},
		"reason":         {"resigned", "timeout", "turn_limit"},
		"extended_jumps": {"true", "false"}, "rated": {"true", "false"},
		"since": times, "until": times,
		"joinable": {"true", "false"}, "imported": {"true", "false"}, "bots": {"true", "false"},
		"finished_since": append(times, "2020-01-01", a.lastEnd().Format(time.RFC3339Nano)),
		"min_ply":        {"0", "1", "3", "4"}, "max_ply": {"0", "1", "2", "3"},
	}
}

func (a variedArchive) lastEnd() (last time.Time) {
	for _, g := range a.games {
		if g.FinishedAt != nil && g.FinishedAt.After(last) {
			last = *g.FinishedAt
		}
	}
	return last
}

// find is the search as openapi.yaml words it.
func (a variedArchive) find(viewer *apitest.Player, filters url.Values) (ids []string) {
	for _, g := range a.games {
		found := g.Visibility == "public" || takesPart(g, viewer.ID)
		for name := range filters {
			found = found && passesFilter(g, viewer.ID, name, filters)
		}
		if found {
			ids = append(ids, g.ID)
		}
	}
	return ids
}

func seatsNaming(g client.Game, player string) []client.Seat {
	return slices.DeleteFunc(slices.Clone(g.Seats), func(s client.Seat) bool { return s.Player == nil || s.Player.ID != player })
}

func takesPart(g client.Game, player string) bool {
	return g.CreatorID == player || len(seatsNaming(g, player)) > 0
}

// sideOfPlayer returns the side of the first seat that a player sits in.
func sideOfPlayer(g client.Game, player string) (side int, sits bool) {
	for _, s := range seatsNaming(g, player) {
		if s.State != "invited" {
			return *cmp.Or(s.Team, &s.Seat), true
		}
	}
	return 0, false
}

func passesFilter(g client.Game, viewer, name string, filters url.Values) bool {
	value := filters.Get(name)
	number, _ := strconv.Atoi(value)
	moment, _ := time.Parse(time.RFC3339Nano, value)
	theirSide, theySit := sideOfPlayer(g, value)
	ownSide, playerSits := sideOfPlayer(g, filters.Get("player"))
	_, viewerSits := sideOfPlayer(g, viewer)
	hasSeat := len(seatsNaming(g, viewer)) > 0 || slices.Contains(statesOfSeats(g), "open")
	return map[string]bool{
		"joinable":       strconv.FormatBool(g.Status == "waiting" && hasSeat && !viewerSits) == value,
		"imported":       strconv.FormatBool(g.Imported) == value,
		"bots":           strconv.FormatBool(slices.ContainsFunc(g.Seats, func(s client.Seat) bool { return s.BotLevel != nil })) == value,
		"finished_since": g.FinishedAt != nil && !g.FinishedAt.Before(moment),
		"player":         takesPart(g, value) && (takesPart(g, viewer) || !slices.ContainsFunc(seatsNaming(g, value), func(s client.Seat) bool { return s.State == "invited" })),
		"opponent":       theySit && (!filters.Has("player") || playerSits && ownSide != theirSide),
		"winner": g.Result != nil &&
			slices.ContainsFunc(seatsNaming(g, value), func(s client.Seat) bool { return *s.Rank == 1 }),
		"status":         g.Status == value,
		"layout":         g.Rules.Layout == value,
		"reason":         g.Result != nil && g.Result.Reason == value,
		"extended_jumps": strconv.FormatBool(g.Rules.ExtendedJumps) == value,
		"rated":          strconv.FormatBool(g.Rated) == value,
		"since":          !g.CreatedAt.Before(moment),
		"until":          g.CreatedAt.Before(moment),
		"min_ply":        g.Ply >= number,
		"max_ply":        g.Ply <= number,
	}[name]
}

// searchIDs pages through a search. It decodes only the ids.
func searchIDs(t *testing.T, p *apitest.Player, query string, limit int) (ids []string) {
	t.Helper()
	for _, g := range slices.Concat(allPages[struct{ ID string }](t, p, fmt.Sprintf("/v1/games?limit=%d&%s", limit, query))...) {
		ids = append(ids, g.ID)
	}
	return ids
}

func TestEachFilterFindsWhatANaiveSearchDoes(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	archive := playVariedArchive(srv)
	viewers := []*apitest.Player{srv.Anonymous(), srv.Player("Stranger"), archive.players[0], archive.players[1]}
	values := archive.filterValues()
	names := slices.Sorted(maps.Keys(values))

	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			found := 0
			for i, value := range values[name] {
				filters := url.Values{name: {value}}
				for _, viewer := range []*apitest.Player{viewers[i%2], viewers[2]} {
					want := archive.find(viewer, filters)
					assert.Equal(t, want, searchIDs(t, viewer.In(t), filters.Encode(), 20), filters)
					found += len(want)
				}
			}
			assert.Positive(t, found, "the archive has no game for this filter")
		})
	}

	t.Run("in a combination that rules out a part of the search", func(t *testing.T) {
		filters := url.Values{"joinable": {"true"}, "min_ply": {"1"}}
		for _, viewer := range viewers {
			assert.Empty(t, searchIDs(t, viewer.In(t), filters.Encode(), 20))
		}
	})
}

func TestATeammateIsNoOpponent(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	p := guestsNamed(srv, "Ada", "Bo", "Cy", "Di", "Ed", "Flo")
	game := p[0].StartGame(`{"rules": {"layout": "six_teams"}}`, p[1:]...)
	for seat, want := range [][]string{nil, {game.ID}, {game.ID}, nil, {game.ID}, {game.ID}} {
		assert.Equal(t, want, searchIDs(t, p[0], "player="+p[0].ID+"&opponent="+p[seat].ID, 50), "seat %d", seat)
	}
}

func TestGamesCreatedBetweenPagesDisturbNoSearch(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	create := func() []string {
		return apitest.Together(2, func(i int) string {
			return ada.CreateGame(map[string]string{"visibility": []string{"public", "private"}[i]}).ID
		})
	}
	all := slices.Concat(create(), create(), create())

	for _, query := range []string{"", "player=" + ada.ID, "status=waiting&max_ply=0"} {
		before := searchIDs(t, ada, query, 200)
		require.ElementsMatch(t, all, before)
		var paged []string
		for cursor := new(""); cursor != nil; {
			page := apitest.JSON[client.GameList](ada.Get("/v1/games?limit=5&"+query+"&cursor="+*cursor), 200)
			for _, g := range page.Items {
				paged = append(paged, g.ID)
			}
			cursor, all = page.NextCursor, append(all, create()...)
		}
		assert.Equal(t, before, paged, query)
	}
	assert.Len(t, searchIDs(t, bo, "", 5), len(all)/2)
}

func TestABadFilterIsNamed(t *testing.T) {
	t.Parallel()
	anyone := apitest.Start(t).Anonymous()
	for name, value := range map[string]string{
		"status": "won", "layout": "seven", "reason": "bored", "rated": "perhaps", "extended_jumps": "2",
		"since": "yesterday", "until": "2026-13-01T00:00:00Z", "min_ply": "-1", "max_ply": "1000001",
		"winner": "nobody", "opponent": "%27",
	} {
		anyone.Get("/v1/games?" + name + "=" + value).Invalid(name)
		anyone.Get("/v1/exports/games?" + name + "=" + value).Invalid(name)
	}
	anyone.Get("/v1/games?cursor=AAAA").Invalid("cursor")
	for _, query := range []string{
		"since=0000-01-01T00:00:00Z", "until=9999-12-31T23:59:59Z", "min_ply=9&max_ply=1", "winner=" + uuid.NewString(),
	} {
		assert.Empty(t, searchIDs(t, anyone, query, 50), query)
	}
}
