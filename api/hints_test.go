package api_test

import (
	"context"
	"math"
	"net/http"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

const hintPath = "/v1/analysis/best-move"

func hintFor(p *apitest.Player, query client.HintQuery) client.Hint {
	return apitest.JSON[client.Hint](p.Post(hintPath, query), 200)
}

func TestAHintAtAnyLevelIsALegalMoveAndStoresNothing(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	game := ada.PlayAny(ada.CreateGame(passAndPlay).ID).Game
	legal := ada.LegalMoves(game.ID).Moves
	storesNothing(t, srv, func() {
		for level := 1; level <= 5; level++ {
			hint := hintFor(ada, client.HintQuery{Position: game.Position, Seat: 1, Level: &level, ThinkMs: new(20)})
			assert.Contains(t, legal, hint.Move)
			assert.Equal(t, level, hint.Level)
		}
	})
	assert.Equal(t, 5, hintFor(ada, client.HintQuery{Position: game.Position, Seat: 1, ThinkMs: new(1)}).Level)
}

func TestAHintsLineBeginsWithItsMoveAndCanBePlayedOut(t *testing.T) {
	t.Parallel()
	ada := apitest.Start(t).Player("Ada")
	for _, layout := range []engine.Layout{engine.Two, engine.Six} {
		rules := &client.RuleOptions{Layout: new(string(layout))}
		hint := hintFor(ada, client.HintQuery{Rules: rules, Position: layout.Start().String(), Seat: 1, ThinkMs: new(20)})
		require.Len(t, hint.Line, 8)
		assert.Equal(t, hint.Move, hint.Line[0])
		assert.Nil(t, hint.Alternatives)

		game, err := engine.NewGame(engine.DefaultRules(layout), layout.Start(), 1)
		require.NoError(t, err)
		for _, move := range hint.Line {
			path := make(engine.Path, len(move.Path))
			for i, name := range move.Path {
				path[i], _ = engine.ParseHole(name)
			}
			require.NoError(t, game.PlayPath(path))
		}
	}
}

func TestAHintsScoreIsTheMovesByWhichTheSeatIsAhead(t *testing.T) {
	t.Parallel()
	ada := apitest.Start(t).Player("Ada")
	// Each set has one marble left to bring in: north's is one step away, and south's three.
	holes := []byte("333333.333" + strings.Repeat(".", 102) + "000000000")
	for name, set := range map[string]byte{"m9": '0', "g5": '3'} {
		hole, _ := engine.ParseHole(name)
		holes[hole] = set
	}
	for seat, score := range []float64{2.5, -1.5} {
		hint := hintFor(ada, client.HintQuery{Position: string(holes), Seat: seat, ThinkMs: new(2000)})
		assert.InDelta(t, score, hint.Score, 0)
		assert.Equal(t, []float64{1, 0}, hint.Chances)
		assert.Len(t, hint.Line, seat+1, "the line stops when the game does")
	}
}

func TestAHintListsTheBestMovesWhenAskedForThem(t *testing.T) {
	t.Parallel()
	ada, start := apitest.Start(t).Player("Ada"), engine.Two.Start().String()
	legal := apitest.JSON[client.PositionMoves](ada.Post("/v1/analysis/legal-moves", client.PositionQuery{Position: start}), 200)
	for _, top := range []int{1, 5} {
		hint := hintFor(ada, client.HintQuery{Position: start, Top: &top, ThinkMs: new(20)})
		require.NotNil(t, hint.Alternatives)
		best := *hint.Alternatives
		require.Len(t, best, top)
		assert.Equal(t, client.ScoredMove{Move: hint.Move, Score: hint.Score, Chances: hint.Chances}, best[0])
		for i, m := range best[1:] {
			assert.Contains(t, legal.Moves, m.Move)
			assert.NotEqual(t, best[i].Move, m.Move)
			assert.LessOrEqual(t, m.Score, best[i].Score)
		}
	}
	ada.Post(hintPath, client.HintQuery{Position: start, Top: new(0)}).Invalid("top")
	ada.Post(hintPath, client.HintQuery{Position: start, Top: new(6)}).Invalid("top")
}

func TestAHintNeedsAToken(t *testing.T) {
	t.Parallel()
	query := client.HintQuery{Position: engine.Two.Start().String()}
	apitest.Start(t).Anonymous().Post(hintPath, query).Problem(401, "unauthenticated")
}

func TestAHintTakesAnyPositiveThinkingTimeAndOnlyRealLevels(t *testing.T) {
	t.Parallel()
	ada, start := apitest.Start(t).Player("Ada"), engine.Two.Start().String()
	ada.Post(hintPath, client.HintQuery{Position: start, Level: new(3), ThinkMs: new(math.MaxInt32)}).Want(200)
	ada.Post(hintPath, client.HintQuery{Position: start, ThinkMs: new(0)}).Invalid("think_ms")
	ada.Post(hintPath, client.HintQuery{Position: start, Level: new(0)}).Invalid("level")
	ada.Post(hintPath, client.HintQuery{Position: start, Level: new(6)}).Invalid("level")
}

func TestAHintIsGivenWhenOtherSetsAreMissingOrHome(t *testing.T) {
	t.Parallel()
	ada := apitest.Start(t).Player("Ada")
	for _, c := range []struct{ layout, position string }{
		{"two", strings.ReplaceAll(engine.Two.Start().String(), "3", ".")},
		{"two", "3333333333" + "0000000000" + strings.Repeat(".", 101)},
		{"six", engine.Two.Start().String()},
	} {
		rules := &client.RuleOptions{Layout: &c.layout}
		legal := apitest.JSON[client.PositionMoves](ada.Post("/v1/analysis/legal-moves", client.PositionQuery{Rules: rules, Position: c.position}), 200)
		for _, level := range []int{1, 5} {
			hint := hintFor(ada, client.HintQuery{Rules: rules, Position: c.position, Level: &level, ThinkMs: new(20)})
			assert.Contains(t, legal.Moves, hint.Move, c)
		}
	}
}

func TestASeatWithNoMoveGetsNoHint(t *testing.T) {
	t.Parallel()
	ada, start := apitest.Start(t).Player("Ada"), engine.Two.Start().String()
	for position, why := range map[string]string{
		strings.ReplaceAll(start, "0", "."):                    "is missing",
		strings.Repeat(".", 101) + "3333333333" + "0000000000": "is home",
	} {
		assert.Contains(t, ada.Post(hintPath, client.HintQuery{Position: position}).Invalid("position").Detail, why)
	}
	ada.Post(hintPath, client.HintQuery{Position: "." + start[1:]}).Invalid("position")
	ada.Post(hintPath, client.HintQuery{Position: start, Seat: 2}).Invalid("seat")
}

func TestAFullQueueRefusesHintsUntilTheirCallersLeave(t *testing.T) {
	t.Parallel()
	ada := apitest.Start(t).Player("Ada")
	query := client.HintQuery{Position: engine.Two.Start().String(), ThinkMs: new(2000)}
	ctx, leave := context.WithCancel(t.Context())
	defer leave()

	replies := apitest.Together(300+runtime.GOMAXPROCS(0), func(int) int {
		resp, err := ada.Open(ctx, http.MethodPost, hintPath, query)
		if err != nil {
			return 0
		}
		defer resp.Body.Close()
		if resp.StatusCode != http.StatusOK {
			leave()
		}
		return resp.StatusCode
	})
	assert.Contains(t, replies, http.StatusServiceUnavailable)

	query.ThinkMs = new(1)
	waitUntil(t, "hints are given again", func() bool { return ada.Post(hintPath, query).Status == http.StatusOK })
}
