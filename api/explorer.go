package api

import (
	"cmp"
	"context"
	"time"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/explorer"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/oapi"
	"github.com/sternhalma/sternhalma/internal/platform/paging"
	"github.com/sternhalma/sternhalma/internal/player"
)

func (h *handlers) ExplorePosition(ctx context.Context, req oapi.ExplorePositionRequestObject) (oapi.ExplorePositionResponseObject, error) {
	ctx, caller := unwrap(ctx)
	q, err := readExplored(caller, req.Params)
	if err != nil {
		return nil, err
	}
	games, moves, err := h.svc.Explorer.Explore(ctx, q)
	return oapi.ExplorePosition200JSONResponse{Games: games, Moves: mapSlice(moves, func(c explorer.Continuation) oapi.ExploredMove {
		m := legalMoveView(c.Path)
		return oapi.ExploredMove{From: m.From, To: m.To, Path: m.Path, Games: c.Games, Won: c.Won, Drawn: c.Drawn}
	})}, err
}

func (h *handlers) ListExploredGames(ctx context.Context, req oapi.ListExploredGamesRequestObject) (oapi.ListExploredGamesResponseObject, error) {
	ctx, caller := unwrap(ctx)
	p := req.Params
	q, err := readExplored(caller, sharedParams[oapi.ExplorePositionParams](p))
	if err != nil {
		return nil, err
	}
	after, err := paging.ParseCursor(valueOr(p.Cursor, ""))
	if err != nil {
		return nil, err
	}
	page, err := h.svc.Explorer.Games(ctx, q, after, valueOr(p.Limit, defaultLimit))
	return oapi.ListExploredGames200JSONResponse{
		Items: mapSlice(page.Items, func(r explorer.Reached) oapi.ExploredGame {
			return oapi.ExploredGame{Game: gameView(r.Game, caller), Ply: r.Ply}
		}),
		NextCursor: nextCursor(page, func(r explorer.Reached) string { return game.After(r.Game).String() }),
	}, err
}

func readExplored(caller player.Caller, p oapi.ExplorePositionParams) (q explorer.Query, err error) {
	layout := engine.Layout(valueOr(p.Layout, string(engine.Two)))
	if valueOr(p.Board, "") == string(engine.Diamond) && layout != engine.Two {
		return q, fault.BadField("board", fault.Conflict, "the diamond goes with layout two only")
	}
	if p.ToMove != nil && p.Player == nil {
		return q, fault.BadField("player", fault.Required, "give this with to_move")
	}
	ids := idFilters{caller: caller}
	q = explorer.Query{
		Seat: engine.Seat(valueOr(p.Seat, 0)), Player: ids.player("player", p.Player), ToMove: p.ToMove,
		Filters: explorer.Filters{Bots: p.Bots, Since: (*time.Time)(p.Since), MinRating: p.MinRating},
	}
	q.Rules, q.Position, err = readPositionQuery(oapi.PositionQuery{
		Rules:    &oapi.RuleOptions{Layout: p.Layout, Board: p.Board, ExtendedJumps: p.ExtendedJumps, TargetLock: p.TargetLock},
		Position: valueOr(p.Position, layout.Start().String()), Seat: int(q.Seat),
	})
	return q, cmp.Or(ids.err, err)
}
