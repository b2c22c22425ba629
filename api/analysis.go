package api

import (
	"context"
	"time"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/oapi"
)

const (
	defaultThinkMs = 300
	maxThinkMs     = 2000
)

func (*handlers) AnalyzeLegalMoves(_ context.Context, req oapi.AnalyzeLegalMovesRequestObject) (oapi.AnalyzeLegalMovesResponseObject, error) {
	rules, position, err := readPositionQuery(*req.Body)
	if err != nil {
		return nil, err
	}
	paths := rules.LegalPaths(position, engine.Seat(req.Body.Seat))
	return oapi.AnalyzeLegalMoves200JSONResponse{Moves: mapSlice(paths, legalMoveView)}, nil
}

func (h *handlers) AnalyzeBestMove(ctx context.Context, req oapi.AnalyzeBestMoveRequestObject) (oapi.AnalyzeBestMoveResponseObject, error) {
	ctx, _ = enter(ctx)
	b := req.Body
	rules, position, err := readPositionQuery(oapi.PositionQuery{Rules: b.Rules, Position: b.Position, Seat: b.Seat})
	if err != nil {
		return nil, err
	}
	play, err := engine.GameAt(rules, position, engine.Seat(b.Seat))
	if err != nil {
		return nil, fault.BadField("position", fault.Conflict, "%v", err)
	}
	level := valueOr(b.Level, bot.MaxLevel)
	hint, err := h.svc.Bots.Hint(ctx, play, level, thinkTime(b.ThinkMs))
	if err != nil {
		return nil, err
	}
	return oapi.AnalyzeBestMove200JSONResponse{Move: legalMoveView(hint.Path), Level: level, Depth: hint.Depth, Nodes: hint.Nodes}, nil
}

func thinkTime(ms *int) time.Duration {
	return time.Duration(min(valueOr(ms, defaultThinkMs), maxThinkMs)) * time.Millisecond
}

func readPositionQuery(q oapi.PositionQuery) (rules engine.Rules, position engine.Position, err error) {
	if rules, err = readRules(q.Rules, nil, 0); err != nil {
		return rules, position, err
	}
	if position, err = readPosition("position", q.Position); err != nil {
		return rules, position, err
	}
	if err := rules.ValidatePosition(position); err != nil {
		return rules, position, fault.BadField("position", fault.Conflict, "%v", err)
	}
	return rules, position, match.CheckSeat("seat", rules.Layout, engine.Seat(q.Seat))
}
