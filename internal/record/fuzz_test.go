package record_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/width"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/testkit/fuzztest"
)

// FuzzImport requires that any bytes give either a refusal with a line, or a sound game that survives a round trip.
func FuzzImport(f *testing.F) {
	samples := slices.Sorted(maps.Values(typings))
	for _, m := range mistakes {
		samples = append(samples, m.text)
	}
	fuzztest.Seed(f, append(samples, "\xff\xfed\x005\x00-\x00e\x005\x00", `[Date "1987-08-23"] [White "Di"] d6-e6 0-1`,
		`{"game": {"ply": 1, "first_seat": 0, "rules": {"layout": "three"}, "seats": [{}, {"out_reason": "resigned", "rank": 3}]},
		"moves": [{"ply": 1, "seat": 0, "path": ["d6", "e6"]}]}`)...)
	f.Fuzz(func(t *testing.T, text string) {
		g, err := read(text)
		if err != nil {
			refused := refusal(t, text)
			require.Contains(t, []fault.Code{fault.InvalidRequest, fault.IllegalMove}, refused.Code, text)
			require.Positive(t, refused.Line, text)
			require.NotContains(t, refused.Detail, "\n")
			return
		}
		require.True(t, g.Over())
		require.NoError(t, g.Verify(g.Unsaved))
		require.Equal(t, g, mustRead(t, write(g)), text)
	})
}

// FuzzNoMoveIsDropped puts any signs but those of comments around the rounds of a game. The import must either have every
// move or be refused. The input's parts are divided by ~.
func FuzzNoMoveIsDropped(f *testing.F) {
	// Each round is legal without the others, so the rules do not give a lost one away.
	rounds := []string{"d5-e5 n10-m10", "d6-e6 n11-m11", "d7-e7 n12-m12"}
	fuzztest.Seed(f, "~\n~\n~\n", "~ ~ ~", "~\n--\n~\n~", "> ~\n> ~\n> ~\n", `"~","~","~"`, "|~|\n|~|\n|~|", "```\n~\n```~```\n~", "~,\n~\t~")
	f.Fuzz(func(t *testing.T, signs string) {
		gaps := strings.Split(strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsNumber(r) || strings.ContainsAny(width.Fold.String(string(r)), "#;/{(") {
				return -1
			}
			return r
		}, signs)+"~~~", "~")
		text := gaps[0] + rounds[0] + gaps[1] + rounds[1] + gaps[2] + rounds[2] + gaps[3]
		if g, err := read(text); err == nil {
			require.Equal(t, strings.Fields(strings.Join(rounds, " ")), paths(g), "%q", text)
		}
	})
}
