package api_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestTheBoardsNeighboursAreTheHolesOneUnitApart(t *testing.T) {
	t.Parallel()
	anyone := apitest.Start(t).Anonymous()
	for query, want := range map[string]struct{ holes, inTriangles int }{"": {121, 60}, "?board=diamond": {81, 20}} {
		holes := apitest.JSON[client.Board](anyone.Get("/v1/board"+query), 200).Holes
		require.Len(t, holes, want.holes)
		assert.Equal(t, "a5", holes[0].Name)
		assert.Equal(t, 120, holes[len(holes)-1].Index)
		inTriangles := 0
		for _, h := range holes {
			var near []string
			for _, other := range holes {
				if math.Abs(math.Hypot(h.X-other.X, h.Y-other.Y)-1) < 0.01 {
					near = append(near, other.Name)
				}
			}
			assert.ElementsMatch(t, near, h.Neighbors, h.Name)
			assert.InDelta(t, float64(h.Q)+float64(h.R)/2, h.X, 0.01, h.Name)
			if h.Triangle != nil {
				inTriangles++
			}
		}
		assert.Equal(t, want.inTriangles, inTriangles)
	}
}

func TestAnalysisNeedsWholeSetsAndASeatOfTheLayout(t *testing.T) {
	t.Parallel()
	anyone := apitest.Start(t).Anonymous()
	analyze := func(position string, seat int) apitest.Reply {
		return anyone.Post("/v1/analysis/legal-moves", client.PositionQuery{Position: position, Seat: seat})
	}
	northAlone := strings.Repeat("0", 10) + strings.Repeat(".", 111)
	assert.Len(t, apitest.JSON[client.PositionMoves](analyze(northAlone, 0), 200).Moves, 14)
	assert.JSONEq(t, `{"moves": []}`, string(analyze(northAlone, 1).Body))
	analyze(northAlone, 2).Invalid("seat")
	analyze("."+northAlone[1:], 0).Invalid("position")
	analyze(northAlone[1:], 0).Invalid("position")
	anyone.Post("/v1/analysis/legal-moves", nil).Invalid("position", "seat")
}

func TestAPictureOfTheFrameInWhichMarblesLeftIsWithoutThem(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	id := ada.StartGame(`{"players": 3, "first_seat": 0}`, bo, cy).ID
	ada.PlayAny(id)
	left := cy.Resign(id).Version
	bo.PlayAny(id)
	picture := func(version int) string {
		return string(ada.Get(gamePath(id, fmt.Sprintf("/board.svg?ply=1&version=%d", version))).Want(200).Body)
	}
	assert.NotContains(t, picture(left-1), "off the board")
	assert.Contains(t, picture(left), "off the board")
	assert.Contains(t, picture(left+1), "After move 1")
}
