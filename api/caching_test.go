package api_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestEachRouteThatDocumentsAnETagAnswers304ToItInEitherCoding(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	id := afterOneRound(seatZeroFirst, ada, bo).ID
	tournament := openTournament(ada, tournamentOf("swiss", ""))
	policies := map[string]string{}
	for _, route := range apitest.Routes() {
		if route.Responses.Status(http.StatusNotModified) == nil {
			continue
		}
		path := strings.Replace(fillPath(route, id), "/tournaments/"+id, "/tournaments/"+tournament, 1)
		strong := ada.Get(path, "Accept-Encoding", "identity").Want(200).Header.Get("ETag")
		require.Regexp(t, `^"[\w-]+"$`, strong, path)
		for coding, etag := range map[string]string{"identity": strong, "gzip": "W/" + strong} {
			full := ada.Get(path, "Accept-Encoding", coding, "If-None-Match", `"other"`).Want(200)
			assert.Equal(t, etag, full.Header.Get("ETag"), path)
			policies[route.OperationID] = full.Header.Get("Cache-Control")
			for _, known := range []string{strong, "W/" + strong, `"other", ` + strong, strings.Trim(strong, `"`)} {
				same := ada.Get(path, "Accept-Encoding", coding, "If-None-Match", known).Want(304)
				assert.Empty(t, same.Header.Get("Content-Encoding"), path)
				for _, name := range []string{"ETag", "Cache-Control", "Vary"} {
					assert.Equal(t, full.Header.Values(name), same.Header.Values(name), "%s: %s", path, name)
				}
			}
		}
	}
	const shared, own = "public, max-age=3600", "private, no-cache"
	assert.Equal(t, map[string]string{
		"getBoard": shared, "listLayouts": shared, "getGame": "no-store", "getInbox": "no-store",
		"getTournament": "no-store", "listTournaments": "no-store",
		"getReplay": own, "getPosition": own, "getRecord": own, "getPicture": own, "getPicturePNG": own, "getReplayGIF": own,
	}, policies)
}

func TestAMoveChangesTheETagsOfAllThatShowsIt(t *testing.T) {
	t.Parallel()
	ada := apitest.Start(t).Player("Ada")
	id := ada.StartGame(passAndPlay).ID
	for below, status := range map[string]int{"/replay": 200, "/record": 200, "/board.svg": 200, "/board.png": 200, "/replay.gif": 200, "/positions/0": 304} {
		etag := ada.Get(gamePath(id, below)).Want(200).Header.Get("ETag")
		ada.PlayAny(id)
		ada.Get(gamePath(id, below), "If-None-Match", etag).Want(status)
	}
}

func TestARefusalIsNeitherCachedNorTurnedIntoA304(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	id := srv.Player("Ada").CreateGame(`{"visibility": "private"}`).ID
	for path, status := range map[string]int{
		"/v1/board?board=square": 422, gamePath(id, ""): 404, gamePath(id, "/replay"): 404, gamePath(id, "/record"): 404,
		gamePath(id, "/board.svg"): 404, gamePath(id, "/board.png"): 404, gamePath(id, "/replay.gif"): 404, gamePath(id, "/positions/0"): 404,
	} {
		reply := srv.Anonymous().Get(path, "If-None-Match", "*").Want(status)
		assert.Equal(t, "no-store", reply.Header.Get("Cache-Control"), path)
	}
}
