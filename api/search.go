package api

import (
	"context"
	"time"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/archive"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/oapi"
	"github.com/sternhalma/sternhalma/internal/player"
)

func (h *handlers) ListGames(ctx context.Context, req oapi.ListGamesRequestObject) (oapi.ListGamesResponseObject, error) {
	ctx, caller := unwrap(ctx)
	p := req.Params
	q, err := readFilters(caller, sharedParams[gameFilters](p))
	if err != nil {
		return nil, err
	}
	q.Limit = valueOr(p.Limit, defaultLimit)
	if q, err = q.At(valueOr(p.Cursor, "")); err != nil {
		return nil, err
	}
	page, err := h.svc.Archive.Search(ctx, caller, q)
	return oapi.ListGames200JSONResponse{
		Items:      gameViews(page.Items, caller),
		NextCursor: nextCursor(page, func(g *game.Game) string { return q.Past(g).Cursor() }),
	}, err
}

// gameFilters are the parameters that searches and exports share. This export takes no others.
type gameFilters = oapi.ExportGamesCSVParams

func readFilters(caller player.Caller, p gameFilters) (archive.Query, error) {
	ids := idFilters{caller: caller}
	q := archive.Query{
		Player: ids.player("player", p.Player), Opponent: ids.player("opponent", p.Opponent), Winner: ids.player("winner", p.Winner),
		Tournament:    ids.id("tournament", p.Tournament, "give a tournament's id"),
		Status:        game.Status(valueOr(p.Status, "")),
		Order:         archive.Order(valueOr(p.Order, "")),
		Layout:        engine.Layout(valueOr(p.Layout, "")),
		Reason:        engine.Ending(valueOr(p.Reason, "")),
		ExtendedJumps: p.ExtendedJumps, Rated: p.Rated, Since: (*time.Time)(p.Since), Until: (*time.Time)(p.Until),
		MinPly: valueOr(p.MinPly, 0), MaxPly: p.MaxPly,
		Joinable: p.Joinable, FinishedSince: (*time.Time)(p.FinishedSince), Imported: p.Imported, Bots: p.Bots,
	}
	return q, ids.err
}
