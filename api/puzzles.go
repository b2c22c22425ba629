package api

import (
	"context"
	"strconv"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/oapi"
	"github.com/sternhalma/sternhalma/internal/puzzle"
)

func (h *handlers) GetDailyPuzzle(ctx context.Context, _ oapi.GetDailyPuzzleRequestObject) (oapi.GetDailyPuzzleResponseObject, error) {
	ctx, _ = unwrap(ctx)
	p, err := h.svc.Puzzles.Daily(ctx)
	return oapi.GetDailyPuzzle200JSONResponse(puzzleView(p)), err
}

func (h *handlers) GetNextPuzzle(ctx context.Context, _ oapi.GetNextPuzzleRequestObject) (oapi.GetNextPuzzleResponseObject, error) {
	ctx, caller := unwrap(ctx)
	p, err := h.svc.Puzzles.Next(ctx, caller.ID)
	return oapi.GetNextPuzzle200JSONResponse(puzzleView(p)), err
}

func (h *handlers) AttemptPuzzle(ctx context.Context, req oapi.AttemptPuzzleRequestObject) (oapi.AttemptPuzzleResponseObject, error) {
	ctx, caller := unwrap(ctx)
	moves := mapSlice(req.Body.Moves, func(m oapi.NewPuzzleMove) engine.Move { return engine.Move{From: readHole(m.From), To: readHole(m.To)} })
	r, err := h.svc.Puzzles.Attempt(ctx, caller.ID, parseID(req.ID), moves)
	view := oapi.AttemptPuzzle200JSONResponse{Solved: r.Solved, Solution: mapSlice(r.Solution, legalMoveView), Rating: r.First.Rating, Rated: r.Rated}
	if r.Rated {
		view.RatingChange = r.First.RatingChange
	}
	return view, err
}

func (h *handlers) ListPuzzleAttempts(ctx context.Context, req oapi.ListPuzzleAttemptsRequestObject) (oapi.ListPuzzleAttemptsResponseObject, error) {
	ctx, caller := unwrap(ctx)
	before, err := numberCursor(req.Params.Cursor, puzzle.Newest)
	if err != nil {
		return nil, err
	}
	page, err := h.svc.Puzzles.Attempts(ctx, caller.ID, before, valueOr(req.Params.Limit, defaultLimit))
	return oapi.ListPuzzleAttempts200JSONResponse{
		Items:      mapSlice(page.Items, puzzleAttemptView),
		NextCursor: nextCursor(page, func(a puzzle.Attempt) string { return strconv.Itoa(a.Number) }),
	}, err
}

func puzzleView(p puzzle.Puzzle) oapi.Puzzle {
	view := oapi.Puzzle{
		ID: p.ID.String(), Rules: rulesView(p.Rules), Position: p.Position.String(), Seat: int(p.Seat), Moves: len(p.Solution),
		Difficulty: p.Difficulty, GameID: idOrNil(p.GameID),
	}
	if view.GameID != nil {
		view.Ply = &p.Ply
	}
	return view
}

func puzzleAttemptView(a puzzle.Attempt) oapi.PuzzleAttempt {
	return oapi.PuzzleAttempt{
		PuzzleID: a.PuzzleID.String(), Solved: a.Solved, Rating: a.Rating, RatingChange: a.RatingChange, CreatedAt: oapi.Time(a.CreatedAt),
		Moves: mapSlice(a.Moves, func(m engine.Move) oapi.PuzzleMove { return oapi.PuzzleMove{From: m.From.String(), To: m.To.String()} }),
	}
}
