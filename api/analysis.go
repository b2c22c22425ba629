package api

import (
	"context"
	"time"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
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
	ctx, caller := unwrap(ctx)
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
	hint, err := h.svc.Games.Bots.Hint(ctx, caller.ID, play, level, valueOr(b.Top, 1), thinkTime(b.ThinkMs))
	if err != nil {
		return nil, err
	}
	line, err := lineView(play, hint.Line...)
	if err != nil {
		return nil, err
	}
	view := oapi.AnalyzeBestMove200JSONResponse{
		Move: line[0], Level: level, Depth: hint.Depth, Nodes: hint.Nodes, Line: line,
		Score: hint.Score, Chances: hint.Chances[:rules.Layout.Seats()],
	}
	if b.Top != nil {
		alternatives, err := alternativesView(play, hint.Top)
		if err != nil {
			return nil, err
		}
		view.Alternatives = &alternatives
	}
	return view, nil
}

// lineView plays moves one after another, to find their paths.
func lineView(play engine.Game, moves ...engine.Move) ([]oapi.LegalMove, error) {
	line := make([]oapi.LegalMove, len(moves))
	for i, m := range moves {
		path, err := play.Play(m)
		if err != nil {
			return nil, err
		}
		line[i] = legalMoveView(path)
	}
	return line, nil
}

func alternativesView(play engine.Game, moves []bot.ScoredMove) ([]oapi.ScoredMove, error) {
	views := make([]oapi.ScoredMove, len(moves))
	for i, m := range moves {
		line, err := lineView(play, m.Move)
		if err != nil {
			return nil, err
		}
		views[i] = oapi.ScoredMove{Move: line[0], Score: m.Score, Chances: m.Chances[:play.Rules().Layout.Seats()]}
	}
	return views, nil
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
	return rules, position, game.CheckSeat("seat", rules.Layout, engine.Seat(q.Seat))
}
