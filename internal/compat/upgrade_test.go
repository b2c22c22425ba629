package compat

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func (r release) verify(t *testing.T, u upgrade) {
	t.Helper()
	output, err := apitest.Command(t, "verify", "--database-url", u.DB.URL).CombinedOutput()
	require.NoError(t, err, "%s", output)
	assert.Contains(t, string(output), fmt.Sprintf("Games checked: %d.", len(r.Games)))
}

func TestAnOldDatabaseMigratesVerifiesAndGivesTheSameReplies(t *testing.T) {
	t.Parallel()
	for _, r := range releases(t) {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			r.assertSameReplies(t)
		})
	}
}

func (r release) assertSameReplies(t *testing.T) {
	t.Helper()
	u := r.upgrade(t, shortOutage)
	r.verify(t, u)
	u.awaitExplorer(t)
	// The server passes over a locked token, so these reads do not change its time of last use.
	lock, err := u.DB.Pool.Begin(t.Context())
	require.NoError(t, err)
	defer func() { assert.NoError(t, lock.Rollback(t.Context())) }()
	_, err = lock.Exec(t.Context(), `SELECT FROM tokens FOR SHARE`)
	require.NoError(t, err)
	for line := range strings.Lines(r.read(t, repliesFile)) {
		var was reply
		require.NoError(t, json.Unmarshal([]byte(line), &was))
		if strings.HasSuffix(was.Path, "/review") {
			was.Path += "?wait=60"
			assert.Equal(t, "done", apitest.JSON[client.Review](u.as(was.As).Get(was.Path), http.StatusOK).Status)
			dropEstimates(was.Body)
		}
		is := apitest.JSON[any](u.as(was.As).Get(was.Path), http.StatusOK)
		if r.name == "v1.0.0" || r.name == "v1.1.0" {
			is = withDrawsAsWins(is)
		}
		assert.Empty(t, differences("", was.Body, is, u.shift), was.Path)
	}
}

// awaitExplorer waits for the job that indexes the release's games.
func (u upgrade) awaitExplorer(t *testing.T) {
	t.Helper()
	require.Eventually(t, func() bool {
		return u.DB.Count("explored_games") == u.DB.Count("games WHERE status = 'finished' AND visibility = 'public' AND NOT hidden")
	}, apitest.Timeout, 20*time.Millisecond)
}

// withDrawsAsWins adds each count of draws in decoded JSON to the wins beside it, as versions 1.0 and 1.1 did.
// Their tournament standings, which have a tiebreak, counted only real wins.
func withDrawsAsWins(reply any) any {
	switch reply := reply.(type) {
	case []any:
		for _, item := range reply {
			withDrawsAsWins(item)
		}
	case map[string]any:
		if drawn, ok := reply["drawn"].(float64); ok && reply["tiebreak"] == nil {
			reply["won"] = reply["won"].(float64) + drawn
		}
		for _, value := range reply {
			withDrawsAsWins(value)
		}
	}
	return reply
}

// dropEstimates leaves of a review what every release must agree on. The bots' figures may change.
func dropEstimates(review any) {
	for _, list := range []string{"moves", "seats"} {
		for _, item := range review.(map[string]any)[list].([]any) {
			maps.DeleteFunc(item.(map[string]any), func(name string, _ any) bool { return name != "ply" && name != "seat" })
		}
	}
}

func TestOldRecordsImportToTheSamePositionAndResult(t *testing.T) {
	t.Parallel()
	for _, r := range releases(t) {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			importer := apitest.Start(t).Player("Importer")
			require.NotEmpty(t, r.Records)
			for name, was := range r.Records {
				record := r.read(t, filepath.Join(recordsDir, name+".txt"))
				is := apitest.JSON[outcome](importer.Post("/v1/imports", record), http.StatusCreated)
				assert.Equal(t, was.Ply, is.Ply, name)
				assert.Equal(t, was.Position, is.Position, name)
				assert.Empty(t, differences("rules", was.Rules, is.Rules, 0), name)
				assert.Empty(t, differences("result", was.Result, is.Result, 0), name)
			}
		})
	}
}
