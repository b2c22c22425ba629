package api

import (
	"context"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/oapi"
)

func (*handlers) AnalyzeLegalMoves(_ context.Context, req oapi.AnalyzeLegalMovesRequestObject) (oapi.AnalyzeLegalMovesResponseObject, error) {
	rules, position, err := readPositionQuery(*req.Body)
	if err != nil {
		return nil, err
	}
	paths := rules.LegalPaths(position, engine.Seat(req.Body.Seat))
	return oapi.AnalyzeLegalMoves200JSONResponse{Moves: mapSlice(paths, legalMoveView)}, nil
}

func readPositionQuery(q oapi.PositionQuery) (rules engine.Rules, position engine.Position, err error) {
	if rules, err = readRules(q.Rules, nil, 0); err != nil {
		return rules, position, err
	}
	if position, err = readPosition("position", q.Position); err != nil {
		return rules, position, err
	}
	if err := rules.ValidatePosition(position); err != nil {
		return rules, position, fault.Invalid("position", "%v", err)
	}
	return rules, position, match.CheckSeat("seat", rules.Layout, engine.Seat(q.Seat))
}
