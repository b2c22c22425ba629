package api_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestEveryFilterByPlayerTakesMeAndRefusesWhatIsNoID(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy := signUp(srv, "ada"), srv.Player("Bo"), srv.Player("Cy")
	bo.Resign(ada.PlayAny(ada.StartGame(seatZeroFirst, bo).ID).Game.ID)
	cy.Resign(bo.PlayAny(bo.StartGame(seatZeroFirst, cy).ID).Game.ID)
	openTournament(ada, tournamentOf("swiss", ""))
	openTournament(bo, tournamentOf("swiss", ""))
	awaitExplorer(t, srv.DB)

	filters := 0
	for _, route := range apitest.Routes() {
		for _, parameter := range route.Parameters {
			name := parameter.Value.Name
			if parameter.Value.In != "query" || !slices.Contains([]string{"player", "opponent", "winner", "reporter"}, name) {
				continue
			}
			filters++
			path := strings.Replace(route.Path, "{id}", bo.ID, 1)
			query := path + "?" + name + "="
			if isForAdmin(route) {
				srv.Admin().Get(query + "me").Invalid(name)
				continue
			}
			mine := string(ada.Get(query + "me").Want(200).Body)
			assert.Equal(t, string(ada.Get(query+ada.ID).Want(200).Body), mine, query)
			assert.NotEqual(t, string(ada.Get(path).Want(200).Body), mine, query)
			ada.Get(query + "ada").Invalid(name)
			srv.Anonymous().Get(query+"me").Problem(401, "unauthenticated")
		}
	}
	require.GreaterOrEqual(t, filters, 11)
	ada.Get("/v1/games?tournament=spring").Invalid("tournament")
}
