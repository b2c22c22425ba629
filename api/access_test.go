package api_test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// accessRule is the status that an operation gives each caller, when it is aimed at something of Ada's.
// Her games here are public; private_test.go asks the same of private ones.
type accessRule struct {
	target string // what the path's id names
	// A stranger has no token. The other player has one, and no part in the target. The revoked token was Ada's.
	stranger, other, revoked, ada int
}

// forAdmin gives the status of each admin route with the admin key. Anyone else gets 401.
var forAdmin = map[string]struct {
	target string
	status int
}{
	"adminFindPlayers":  {"", 200},
	"adminGetPlayer":    {"player", 200},
	"adminUpdatePlayer": {"player", 200},
	"adminDeletePlayer": {"player", 204},
	"adminCreateToken":  {"", 201},
	"adminListReports":  {"", 200},
	"adminUpdateReport": {"report", 200},
	"adminGetGame":      {"active", 200},
	"adminUpdateGame":   {"active", 200},
	"adminListActions":  {"", 200},

	"adminRebuildRatings": {"", 200},
	"adminListBans":       {"", 200},
	"adminGetActivity":    {"", 200},
	"adminListFailedJobs": {"", 200},
	"adminRetryJobs":      {"", 200},

	"adminListTournaments":  {"", 200},
	"adminUpdateTournament": {"tournament", 200},
	"adminCancelTournament": {"tournament", 200},
}

var accessRules = map[string]accessRule{
	"createPlayer":   {"", 201, 201, 201, 201},
	"listPlayers":    {"", 200, 200, 200, 200},
	"getPlayer":      {"player", 200, 200, 200, 200},
	"searchPlayers":  {"", 200, 200, 200, 200},
	"getPlayerStats": {"player", 200, 200, 401, 200},
	"getLeaderboard": {"", 200, 200, 200, 200},
	"getMe":          {"", 401, 200, 401, 200},
	"updateMe":       {"", 401, 200, 401, 200},
	"deleteMe":       {"", 401, 204, 401, 204},
	"sync":           {"", 200, 200, 401, 200},
	"getInbox":       {"", 401, 200, 401, 200},
	"createToken":    {"", 201, 201, 201, 201},
	"listTokens":     {"", 401, 200, 401, 200},
	"revokeToken":    {"token", 401, 404, 401, 204},

	"createTokenWithIdentity": {"", 201, 409, 401, 409},
	"revokeOtherTokens":       {"", 401, 204, 401, 204},
	"confirmEmail":            {"", 401, 403, 401, 204},
	"requestPasswordReset":    {"", 202, 202, 202, 202},
	"confirmPasswordReset":    {"", 201, 201, 201, 201},
	"receiveAppleNotice":      {"", 200, 200, 200, 200},
	"listIdentities":          {"", 401, 200, 401, 200},
	"unlinkIdentity":          {"identity", 401, 404, 401, 204},
	"listFriends":             {"", 401, 200, 401, 200},
	"addFriend":               {"", 401, 200, 401, 200},
	"removeFriend":            {"", 401, 204, 401, 204},
	"listBlocks":              {"", 401, 200, 401, 200},
	"blockPlayer":             {"", 401, 204, 401, 204},
	"unblockPlayer":           {"", 401, 204, 401, 204},
	"createReport":            {"", 401, 201, 401, 201},

	"createGame":  {"", 401, 201, 401, 201},
	"findMatch":   {"", 401, 200, 401, 200},
	"importGame":  {"", 401, 201, 401, 201},
	"joinGame":    {"invitation", 401, 409, 401, 200},
	"leaveGame":   {"invitation", 401, 403, 401, 200},
	"resignGame":  {"active", 401, 403, 401, 200},
	"abortGame":   {"active", 401, 403, 401, 200},
	"makeOffer":   {"active", 401, 403, 401, 200},
	"acceptOffer": {"offer", 401, 403, 401, 200},
	"closeOffer":  {"offer", 401, 403, 401, 200},
	"giveTime":    {"clocked", 401, 403, 401, 200},
	"playMove":    {"active", 401, 403, 401, 201},
	"rematchGame": {"finished", 401, 403, 401, 200},

	"sendMessage":      {"active", 401, 403, 401, 201},
	"listMessages":     {"active", 401, 403, 401, 200},
	"listSentMessages": {"", 401, 200, 401, 200},
	"getAway":          {"", 401, 200, 401, 200},
	"goAway":           {"", 401, 200, 401, 200},
	"comeBack":         {"", 401, 200, 401, 200},

	"renewSeat":       {"waiting", 401, 409, 401, 200},
	"fillGame":        {"waiting", 401, 403, 401, 200},
	"replaceJoinCode": {"private", 401, 404, 401, 200},
	"getRoom":         {"room", 200, 200, 401, 200},
	"joinRoom":        {"room", 401, 200, 401, 200},
	"deleteGame":      {"import", 401, 403, 401, 204},

	"createTournament":        {"", 401, 201, 401, 201},
	"listTournaments":         {"", 200, 200, 401, 200},
	"getTournament":           {"tournament", 200, 200, 401, 200},
	"listTournamentStandings": {"tournament", 200, 200, 200, 200},
	"listPairings":            {"tournament", 200, 200, 200, 200},
	"updateTournament":        {"tournament", 401, 403, 401, 200},
	"joinTournament":          {"tournament", 401, 200, 401, 200},
	"leaveTournament":         {"tournament", 401, 200, 401, 200},
	"startTournament":         {"tournament", 401, 403, 401, 200},
	"cancelTournament":        {"tournament", 401, 403, 401, 200},
	"removeTournamentPlayer":  {"tournament", 401, 403, 401, 200},

	"setPushAddress":    {"", 401, 204, 401, 204},
	"deletePushAddress": {"", 401, 204, 401, 204},
	"listPushAddresses": {"", 401, 200, 401, 200},

	"listGames":      {"", 200, 200, 401, 200},
	"exportGames":    {"", 200, 200, 401, 200},
	"exportGamesCSV": {"", 200, 200, 401, 200},
	"exportMovesCSV": {"", 200, 200, 401, 200},
	"getGame":        {"active", 200, 200, 401, 200},
	"listLegalMoves": {"active", 200, 200, 401, 200},
	"listMoves":      {"active", 200, 200, 401, 200},
	"listEvents":     {"active", 200, 200, 401, 200},
	"streamEvents":   {"finished", 200, 200, 401, 200},
	"getReplay":      {"active", 200, 200, 401, 200},
	"getPosition":    {"active", 200, 200, 401, 200},
	"getPicture":     {"active", 200, 200, 401, 200},
	"getReplayGIF":   {"active", 200, 200, 401, 200},
	"getPicturePNG":  {"active", 200, 200, 401, 200},
	"getRecord":      {"active", 200, 200, 401, 200},

	"explorePosition":   {"", 200, 200, 401, 200},
	"listExploredGames": {"", 200, 200, 401, 200},
	"requestReview":     {"finished", 401, 200, 401, 200},
	"getReview":         {"reviewed", 200, 200, 401, 200},
	"listRatingChanges": {"player", 200, 200, 401, 200},

	"getDailyPuzzle":     {"", 200, 200, 200, 200},
	"getNextPuzzle":      {"", 200, 200, 401, 200},
	"attemptPuzzle":      {"puzzle", 401, 200, 401, 200},
	"listPuzzleAttempts": {"", 401, 200, 401, 200},

	"getBoard":          {"", 200, 200, 200, 200},
	"listLayouts":       {"", 200, 200, 200, 200},
	"analyzeLegalMoves": {"", 200, 200, 200, 200},
	"analyzeBestMove":   {"", 401, 200, 401, 200},
	"getServer":         {"", 200, 200, 200, 200},
	"getLiveness":       {"", 200, 200, 200, 200},
	"getReadiness":      {"", 200, 200, 200, 200},
}

// lendToken returns the player with a further token. It spares a test the cost of passwords.
func lendToken(srv *apitest.Server, p *apitest.Player) *apitest.Player {
	donor := srv.Player("Donor")
	srv.DB.Exec("UPDATE tokens SET player_id = $1 WHERE player_id = $2", p.ID, donor.ID)
	donor.ID = p.ID
	return donor
}

// accessTarget makes something of Ada's, and returns its id.
func accessTarget(target string, i issuer, ada, bo *apitest.Player) string {
	switch target {
	case "identity":
		i.try(ada, ada.ID+" at home", client.IdentitySignIn{}).Want(201)
		i.try(ada, ada.ID+" at work", client.IdentitySignIn{}).Want(201)
		return identitiesOf(ada)[0].ID
	case "tournament":
		return openTournament(ada, tournamentOf("swiss", ""), ada, bo)
	case "puzzle":
		return dailyPuzzle(ada).ID
	case "report":
		return apitest.JSON[client.Report](report(bo, ada, ""), 201).ID
	case "token":
		return tokensOf(ada)[0].ID
	case "invitation":
		return bo.CreateGame(inviting(ada)).ID
	case "waiting":
		return ada.CreateGame(seatZeroFirst).ID
	case "private":
		return ada.CreateGame(`{"visibility": "private"}`).ID
	case "room":
		return *ada.CreateGame(`{"visibility": "private", "players": 3}`).RoomCode
	case "import":
		return importTwoMoves(ada).ID
	case "active":
		return ada.StartGame(seatZeroFirst, bo).ID
	case "clocked":
		return ada.StartGame(hourATurn, bo).ID
	case "offer":
		return bo.Offer(ada.StartGame(seatZeroFirst, bo), "draw").ID
	case "finished":
		return bo.Resign(ada.StartGame(seatZeroFirst, bo).ID).ID
	case "reviewed":
		id := accessTarget("finished", i, ada, bo)
		ada.Post(gamePath(id, "/review"), nil).Want(200)
		return id
	default:
		return ada.ID
	}
}

// validRequest returns a path and a body that give an operation no reason to refuse, other than who sends them.
func validRequest(route apitest.Route, id string, i issuer, bo *apitest.Player) (path string, body any) {
	route.Path = strings.Replace(route.Path, "{player_id}", bo.ID, 1)
	route.Path = strings.Replace(route.Path, "{code}", id, 1)
	path, body = fillPath(route, id)+"?", exampleBody(route)
	for _, p := range route.Parameters {
		if p.Value.Example != nil && p.Value.In == "query" {
			path += fmt.Sprintf("%s=%v&", p.Value.Name, p.Value.Example)
		}
	}
	switch {
	case strings.Contains(route.Path, "{offer}"):
		path = strings.Replace(path, "/offers/0", "/offers/4", 1) // the first event after the start
	case route.OperationID == "createTokenWithIdentity":
		body = client.IdentitySignIn{IDToken: i.Token("a stranger", nil)}
	case route.OperationID == "receiveAppleNotice":
		body = i.notice("email-enabled", "a stranger", time.Now())
	case route.OperationID == "createReport":
		body = client.NewReport{PlayerID: bo.ID, Reason: "name"}
	case route.OperationID == "updateMe":
		body = `{"name": "Renamed"}`
	case route.OperationID == "attemptPuzzle":
		body = giveUp
	case route.OperationID == "goAway":
		body = client.NewAway{Until: time.Now().Add(time.Hour)}
	case route.OperationID == "findMatch":
		body = nil // the example has a clock, which could run out during the test
	case route.RequestBody != nil && body == nil:
		body = route.RequestBody.Value.Content["text/plain"].Example
	}
	return strings.TrimRight(path, "?&"), body
}

func TestEveryRouteGivesEachKindOfCallerOnlyTheirDue(t *testing.T) {
	t.Parallel()
	i := newIssuer(t)
	mails := newRelay(t)
	srv := apitest.Start(t, newFakeApple(i).configure, mails.configure)
	signUp(srv, "ada") // whom the spec's examples name
	bo, banned := srv.Player("Bo"), srv.Player("Banned")
	override(srv, banned, `{"banned": true}`)
	var operations []string
	for _, route := range apitest.Routes() {
		operations = append(operations, route.OperationID)
	}
	require.ElementsMatch(t, operations, slices.AppendSeq(slices.Collect(maps.Keys(accessRules)), maps.Keys(forAdmin)), "each operation needs a row")

	for _, route := range apitest.Routes() {
		rule, ada := accessRules[route.OperationID], srv.Player("Ada")
		// The admin key is no player's token, and a banned player is refused wherever a token counts.
		withKey, whenBanned := rule.revoked, rule.stranger
		if admin, ok := forAdmin[route.OperationID]; ok {
			rule, withKey, whenBanned = accessRule{admin.target, 401, 401, 401, 401}, admin.status, 401
		} else if len(*route.Security) > 0 {
			whenBanned = 403
		}
		revoked := lendToken(srv, ada)
		revoke(revoked, "current").Want(204)
		path, body := validRequest(route, accessTarget(rule.target, i, ada, bo), i, bo)
		if mailed := mails.mailedBody(route.OperationID, ada); mailed != nil {
			body = mailed
		}
		ask := func(who string, p *apitest.Player, want int) {
			send := func() {
				reply := p.Do(route.Method, path, body)
				assert.Equal(t, want, reply.Status, "%s as %s: %.300s", route.OperationID, who, reply.Body)
			}
			if want >= 400 && route.Method != http.MethodGet {
				storesNothing(t, srv, send)
			} else {
				send()
			}
		}
		ask("a stranger", srv.Anonymous(), rule.stranger)
		ask("another player", srv.Player("Cy"), rule.other)
		ask("a revoked token", revoked, rule.revoked)
		if route.OperationID != "deleteMe" {
			ask("a banned player", banned, whenBanned)
		}
		ask("Ada", ada, rule.ada)
		ask("the admin key", srv.Admin(), withKey)
	}
	deleteMe(banned).Want(204)
}

func TestAPathWithAnEmptyIDIsNoRoute(t *testing.T) {
	t.Parallel()
	anyone := apitest.Start(t).Anonymous()
	anyone.Post(gamePath("", "/join"), nil).Problem(404, "not_found")
	anyone.Get(gamePath("", "/replay?to_ply=x")).Problem(404, "not_found")
}
