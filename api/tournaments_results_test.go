package api_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestADrawIsDrawnAndNotWonInTheStandings(t *testing.T) {
	t.Parallel()
	c := startCup(t, apitest.Start(t), 2, tournamentOf("swiss", ""))
	table := c.round(1)[0]
	c.at(table, 0).PlayAny(*table.GameID)
	c.at(table, 1).Accept(c.at(table, 0).Offer(c.at(table, 1).PlayAny(*table.GameID).Game, "draw"))
	for _, line := range c.final() {
		assert.Equal(t, client.TournamentStanding{Rank: 1, Points: 0.5, Played: 1, Drawn: 1, Tiebreak: 0.5}, line)
	}
}

func TestASwissKeepsBlockedPlayersApartEvenIfOthersMustMeetAgain(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	p := guestsNamed(srv, "Ada", "Bo", "Cy", "Di")
	c := &cup{t, srv, openTournament(p[0], tournamentOf("swiss", `, "rounds": 3`), p...), map[string]*apitest.Player{}}
	for _, player := range p {
		c.players[player.ID] = player
	}
	block(p[1], p[2]).Want(204)
	assert.Empty(t, getTournament(p[1], c.id).BlockedIds)
	act(p[0], c.id, "start")
	for round := 1; round <= 3; round++ {
		for _, table := range c.round(round) {
			assert.NotElementsMatch(t, []string{p[1].ID, p[2].ID}, []string{c.at(table, 0).ID, c.at(table, 1).ID}, "round %d", round)
			c.play(table)
		}
	}
}

func TestAnOpenRoundRobinTellsTheBlockerAndNobodyElse(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	host, ada, pest := srv.Player("Host"), srv.Player("Ada"), srv.Player("Pest")
	block(ada, srv.Player("Elsewhere")).Want(204)
	id := openTournament(host, tournamentOf("round_robin", ""), pest)
	before := pest.Get(tournamentPath(id, "")).Want(200).Body
	block(ada, pest).Want(204)
	assert.Equal(t, before, pest.Get(tournamentPath(id, "")).Want(200).Body)

	assert.Equal(t, []string{pest.ID}, getTournament(ada, id).BlockedIds, "before she joins")
	assert.Equal(t, []string{pest.ID}, act(ada, id, "join").BlockedIds)
	assert.Equal(t, []string{pest.ID}, apitest.JSON[client.TournamentList](ada.Get("/v1/tournaments"), 200).Items[0].BlockedIds)
	for _, other := range []*apitest.Player{pest, host, srv.Anonymous()} {
		assert.Empty(t, getTournament(other, id).BlockedIds)
	}
	act(host, id, "start")
	assert.Empty(t, getTournament(ada, id).BlockedIds)
}

func TestPairingsKeepAHiddenGamesResultButNotItsID(t *testing.T) {
	t.Parallel()
	c := startCup(t, apitest.Start(t), 4, tournamentOf("swiss", `, "rounds": 1`))
	for _, table := range c.round(1) {
		c.play(table)
	}
	c.final()
	shown, want := c.round(1), c.round(1)
	hide(c.srv, *shown[0].GameID, true)
	want[0].GameID = nil
	assert.Equal(t, want, c.round(1))
	hide(c.srv, *shown[0].GameID, false)
	assert.Equal(t, shown, c.round(1))
}

func TestATournamentsNameOutlivesItsCreatorUnlessItWasMadeFromTheirs(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	for creator, names := range map[string]map[string]bool{
		"José":     {"Winter league": true, "JOSE’s cup": false, "The knight99 trophy": false},
		"Al":       {"Fall final": true, "Al-star open": false},
		"The Rock": {"The Spring Open": true, "Rock night": true, "the rock's cup": false},
		"陈小明":      {"春季联赛": true, "陈小明杯": false},
		"🦊":        {"Winter league": true, "🦊 cup": false},
	} {
		p, ids := srv.Player(creator), map[string]string{}
		p.Do(http.MethodPatch, "/v1/me", client.PlayerUpdate{Username: new("Knight99"), Password: new(adasPassword)}).Want(200)
		for name := range names {
			ids[name] = openTournament(p, fmt.Sprintf(`{"name": %q, "format": "swiss", "clock": {"turn_seconds": 60}}`, name))
		}
		deleteMe(p).Want(204)
		for name, kept := range names {
			assert.Equal(t, map[bool]string{true: name}[kept], getTournament(srv.Anonymous(), ids[name]).Name, name)
		}
	}
}
