package main

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/record"
)

func records(t *testing.T, layout engine.Layout, games, topLevel int) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, writeRecords(t.Context(), &out, engine.DefaultRules(layout), 1, games, topLevel))
	return out.String()
}

func TestTheRecordOfEveryLayoutImportsAsAGameWonByGettingHome(t *testing.T) {
	t.Parallel()
	for _, layout := range engine.Layouts() {
		g, err := record.Import([]byte(records(t, layout, 1, 2)), uuid.New(), uuid.New(), time.Now())
		require.NoError(t, err, layout)
		assert.Equal(t, layout, g.Rules.Layout)
		assert.Equal(t, engine.Home, g.State.Ending, layout)
		for _, s := range g.Seats {
			assert.Regexp(t, `^Bot, level [12]$`, s.Label)
		}
	}
}

func TestRecordsAreRepeatableAndTheirOpeningsBranch(t *testing.T) {
	t.Parallel()
	const games = 30
	text := records(t, engine.Two, games, 2)
	assert.Equal(t, text, records(t, engine.Two, games, 2))

	kinds := func(pattern string) int {
		seen := map[string]bool{}
		for _, found := range regexp.MustCompile(pattern).FindAllString(text, -1) {
			seen[found] = true
		}
		return len(seen)
	}
	assert.Equal(t, games, kinds(`\[Game .*`))
	assert.Equal(t, 2, kinds(`level \d`))
	assert.InDelta(t, 7, kinds(`\n1\. \S+`), 3, "a few of the 14 first moves")
	assert.Equal(t, games, kinds(`\n1\. (?:.*\n){10}`))
}

func TestRecordsOfAnUnknownLayoutAreRefused(t *testing.T) {
	t.Parallel()
	assert.ErrorContains(t, writeRecords(t.Context(), new(strings.Builder), engine.DefaultRules("seven"), 1, 1, 1), "layout")
}
