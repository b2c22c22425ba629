package engine_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/testkit/fuzztest"
)

// FuzzParsePosition requires that exactly the documented texts are read, each marble into its own hole,
// and that a game which starts from one can be resumed and played.
func FuzzParsePosition(f *testing.F) {
	samples := []string{"", strings.Repeat(".", 121), strings.Repeat("6", 121), strings.Repeat("٣", 121)}
	for _, layout := range engine.Layouts() {
		samples = append(samples, layout.Start().String())
	}
	fuzztest.Seed(f, samples...)
	wellFormed := regexp.MustCompile(`^[.0-5]{121}$`)
	f.Fuzz(func(t *testing.T, text string) {
		p, err := engine.ParsePosition(text)
		require.Equal(t, wellFormed.MatchString(text), err == nil, "%q: %v", text, err)
		if err != nil {
			require.Zero(t, p)
			return
		}
		require.Equal(t, text, p.String())
		for _, h := range engine.Star.Holes() {
			set, ok := p.At(h)
			require.True(t, ok && text[h] == '0'+byte(set) || !ok && text[h] == '.', "%s in %s", h, text)
		}
		for _, layout := range engine.Layouts() {
			g, err := engine.NewGame(engine.DefaultRules(layout), p, 0)
			if err != nil || g.Over() {
				continue
			}
			_, err = g.Play(g.AppendMoves(nil)[0])
			require.NoError(t, err)
			_, err = engine.ResumeGame(g.Rules(), g.State())
			require.NoError(t, err)
		}
	})
}
