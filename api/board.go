package api

import (
	"context"
	"math"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/oapi"
)

func (*handlers) GetBoard(_ context.Context, req oapi.GetBoardRequestObject) (oapi.GetBoardResponseObject, error) {
	board := engine.Board(valueOr(req.Params.Board, string(engine.Star)))
	return oapi.GetBoard200JSONResponse{Body: oapi.Board{Holes: mapSlice(board.Holes(), func(h engine.Hole) oapi.Hole {
		q, r := h.Axial()
		hole := oapi.Hole{
			Name: h.String(), Index: int(h), Q: q, R: r, Neighbors: holeNames(board.Neighbors(h)),
			X: float64(q) + float64(r)/2,
			Y: math.Round(float64(r)*math.Sqrt(3)/2*1e4) / 1e4,
		}
		if corner, ok := h.Triangle(); ok {
			hole.Triangle = new(corner.String())
		}
		return hole
	})}}, nil
}

func (*handlers) ListLayouts(context.Context, oapi.ListLayoutsRequestObject) (oapi.ListLayoutsResponseObject, error) {
	return oapi.ListLayouts200JSONResponse{Body: oapi.LayoutList{Items: mapSlice(engine.Layouts(), layoutView)}}, nil
}

func layoutView(layout engine.Layout) oapi.BoardLayout {
	usual, _ := engine.DefaultLayout(layout.Seats())
	view := oapi.BoardLayout{Name: string(layout), Players: layout.Seats(), IsDefault: layout == usual, StartPosition: layout.Start().String()}
	rules := engine.DefaultRules(layout)
	for _, rules.Board = range []engine.Board{engine.Star, engine.Diamond} {
		if rules.Validate() == nil {
			view.Boards = append(view.Boards, string(rules.Board))
		}
	}
	for seat := range engine.Seat(layout.Seats()) {
		view.Seats = append(view.Seats, oapi.LayoutSeat{
			Seat: int(seat),
			Team: teamView(layout, seat),
			Sets: mapSlice(layout.Sets(seat), func(c engine.Corner) oapi.LayoutSet {
				return oapi.LayoutSet{Corner: c.String(), Target: c.Opposite().String()}
			}),
		})
	}
	return view
}
