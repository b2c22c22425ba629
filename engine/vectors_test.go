package engine_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
)

// vector is a line of any file in testdata, all of which another implementation computed.
type vector struct {
	Name     string      `json:"name"`
	Rules    vectorRules `json:"rules"`
	Counts   []uint64    `json:"counts"`
	Position string      `json:"position"`
	Seat     engine.Seat `json:"seat"`
	Paths    string      `json:"paths"`
	Move     vectorMove  `json:"move"`
	Reason   string      `json:"reason"`
	First    engine.Seat `json:"first_seat"`
	Start    string      `json:"start_position"`
	Actions  string      `json:"actions"`
	Ranks    []int       `json:"ranks"`
}

type vectorMove struct {
	From string   `json:"from"`
	To   string   `json:"to"`
	Path []string `json:"path"`
}

// vectorRules has the fields of Rules, so that each converts to the other.
type vectorRules struct {
	Layout        engine.Layout `json:"layout"`
	Board         engine.Board  `json:"board"`
	ExtendedJumps bool          `json:"extended_jumps"`
	TargetLock    bool          `json:"target_lock"`
	AntiSpoiling  bool          `json:"anti_spoiling"`
	StallLimit    int           `json:"stall_limit"`
	PlayOn        bool          `json:"play_on"`
	TurnLimit     int           `json:"turn_limit"`
}

func (v vector) rules() engine.Rules { return engine.Rules(v.Rules) }

func readVectors(tb testing.TB, name string) []vector {
	tb.Helper()
	data, err := os.ReadFile("testdata/" + name + ".jsonl")
	require.NoError(tb, err)
	var vectors []vector
	for line := range bytes.Lines(data) {
		// The first reading finds the layout, whose defaults the second overlays.
		var v vector
		require.NoError(tb, json.Unmarshal(line, &v))
		v.Rules = vectorRules(engine.DefaultRules(v.Rules.Layout))
		strict := json.NewDecoder(bytes.NewReader(line))
		strict.DisallowUnknownFields()
		require.NoError(tb, strict.Decode(&v))
		vectors = append(vectors, v)
	}
	require.NotEmpty(tb, vectors)
	return vectors
}

func eachVector(t *testing.T, name string, check func(*testing.T, vector)) {
	t.Helper()
	for i, v := range readVectors(t, name) {
		t.Run(fmt.Sprintf("line %d %s", i+1, v.Rules.Layout), func(t *testing.T) {
			t.Parallel()
			check(t, v)
		})
	}
}

// deepPerft is the count above which a tree is left to TestDeepPerftMatchesTheVectors.
const deepPerft = 200_000

func TestPerftMatchesTheVectors(t *testing.T) {
	t.Parallel()
	eachVector(t, "perft", func(t *testing.T, v vector) {
		t.Helper()
		for i, want := range v.Counts {
			if want <= deepPerft {
				assert.Equal(t, want, v.rules().Perft(i+1), "depth %d", i+1)
			}
		}
	})
}

func TestLegalPathsMatchTheVectors(t *testing.T) {
	t.Parallel()
	eachVector(t, "positions", func(t *testing.T, v vector) {
		t.Helper()
		p := position(t, v.Position)
		require.NoError(t, v.rules().ValidatePosition(p))
		assert.Equal(t, v.Paths, joinPaths(v.rules().LegalPaths(p, v.Seat)))
	})
}

func TestIllegalMovesGetTheReasonsOfTheVectorsAndChangeNothing(t *testing.T) {
	t.Parallel()
	eachVector(t, "illegal", func(t *testing.T, v vector) {
		t.Helper()
		g := engine.UncheckedGame(v.rules(), position(t, v.Position), v.Seat)
		before := g

		var err error
		if v.Move.Path != nil {
			err = g.PlayPath(path(strings.Join(v.Move.Path, "-")))
		} else {
			_, err = g.Play(path(v.Move.From + "-" + v.Move.To).Move())
		}

		var illegal *engine.IllegalMoveError
		require.ErrorAs(t, err, &illegal)
		assert.Equal(t, engine.Refusal(v.Reason), illegal.Reason)
		assert.Equal(t, v.Move.Path != nil, illegal.Hop > 0)
		assert.Equal(t, before, g)
	})
}

func TestWholeGamesEndAsInTheVectorsThoughResumedAfterEveryAction(t *testing.T) {
	t.Parallel()
	eachVector(t, "games", func(t *testing.T, v vector) {
		t.Helper()
		start := v.Rules.Layout.Start()
		if v.Start != "" {
			start = position(t, v.Start)
		}
		g := newGame(t, v.rules(), start, v.First)
		for action := range strings.FieldsSeq(v.Actions) {
			if number, ok := strings.CutPrefix(action, "resign:"); ok {
				seat, err := strconv.Atoi(number)
				require.NoError(t, err)
				require.NoError(t, g.Leave(engine.Seat(seat), engine.Resigned))
			} else {
				require.NoError(t, g.PlayPath(path(action)), action)
			}
			var err error
			g, err = engine.ResumeGame(g.Rules(), g.State())
			require.NoError(t, err, "after %s", action)
		}
		assert.Equal(t, v.Position, g.Position().String(), v.Name)
		assert.Equal(t, engine.Ending(v.Reason), g.State().Ending, v.Name)
		assert.Equal(t, v.Ranks, ranks(&g), v.Name)
	})
}
