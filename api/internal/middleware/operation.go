package middleware

import (
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/sternhalma/sternhalma"
)

// The operationIds that get special treatment.
const (
	moveOperation   = "playMove"
	streamOperation = "streamEvents"
	syncOperation   = "sync"
	signInOperation = "createToken"
	resetOperation  = "confirmPasswordReset"
)

var (
	probes  = []string{"getLiveness", "getReadiness"}
	exports = []string{"exportGames", "exportGamesCSV", "exportMovesCSV"}
	// largeReads cost more the longer a game or a list is, so they wait in a fair queue.
	largeReads = []string{
		"listGames", "getReplay", "getPosition", "getPicture", "getPicturePNG", "getRecord", "getPlayerStats", "searchPlayers",
		"explorePosition", "listExploredGames", "listRatingChanges", "listTournamentStandings", "listPairings", "adminGetGame",
	}
)

// route is a method and a path, as Gin writes them.
type route struct{ method, path string }

// operation is what openapi.yaml demands of the requests for one route.
type operation struct {
	id                     string
	isProbe                bool // it meets no limit
	isMove                 bool // it has its own lane, and connections to the database that nothing else can take
	isLargeRead, isExport  bool
	takesToken, needsToken bool
	needsAdminKey          bool
	parameters             []*openapi3.Parameter
	queryNames             []string         // of those parameters
	body                   *openapi3.Schema // nil unless it takes JSON
	appData                []string         // the body's fields that hold an app's own JSON
	takesRecord            bool
}

var loadOperations = sync.OnceValues(func() (map[route]*operation, error) {
	spec, err := openapi3.NewLoader().LoadFromData([]byte(sternhalma.OpenAPI()))
	if err != nil {
		return nil, err
	}
	operations := map[route]*operation{}
	ginPath := strings.NewReplacer("{", ":", "}", "")
	for path, item := range spec.Paths.Map() {
		for method, op := range item.Operations() {
			operations[route{method, ginPath.Replace(path)}] = newOperation(op)
		}
		if get := operations[route{http.MethodGet, ginPath.Replace(path)}]; get != nil {
			operations[route{http.MethodHead, ginPath.Replace(path)}] = get
		}
	}
	return operations, nil
})

func newOperation(spec *openapi3.Operation) *operation {
	security := *spec.Security
	op := &operation{id: spec.OperationID, takesToken: len(security) > 0}
	op.needsAdminKey = op.takesToken && security[0]["adminKey"] != nil
	op.isProbe, op.isMove, op.isLargeRead = slices.Contains(probes, op.id), op.id == moveOperation, slices.Contains(largeReads, op.id)
	op.isExport = slices.Contains(exports, op.id)
	op.needsToken = op.takesToken && !slices.ContainsFunc(security, func(r openapi3.SecurityRequirement) bool { return len(r) == 0 })
	for _, p := range spec.Parameters {
		op.parameters = append(op.parameters, p.Value)
		if p.Value.In == openapi3.ParameterInQuery {
			op.queryNames = append(op.queryNames, p.Value.Name)
		}
	}
	if spec.RequestBody != nil {
		if media := spec.RequestBody.Value.Content["application/json"]; media != nil {
			op.body, op.appData = media.Schema.Value, appDataFields(media.Schema.Value)
		}
		op.takesRecord = op.body == nil
	}
	return op
}

// waits reports whether a request is a stream or a long poll. Without a wait, a route that can long poll is a plain read.
// A sync always counts as one that waits, as its body has yet to be read.
func (op *operation) waits(request *http.Request) bool {
	if request.Method != http.MethodGet {
		return op.id == syncOperation
	}
	if !slices.Contains(op.queryNames, "wait") {
		return op.id == streamOperation
	}
	query, _ := op.readQuery(request.URL) // validation refuses a bad query later
	wait := query.Get("wait")
	return wait != "" && wait != "0"
}
