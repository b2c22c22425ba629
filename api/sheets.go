package api

import (
	"context"

	"github.com/sternhalma/sternhalma/internal/archive"
	"github.com/sternhalma/sternhalma/internal/oapi"
	"github.com/sternhalma/sternhalma/internal/player"
	"github.com/sternhalma/sternhalma/internal/sheet"
)

const csvType = "text/csv; charset=utf-8"

func (h *handlers) ExportGamesCSV(ctx context.Context, req oapi.ExportGamesCSVRequestObject) (oapi.ExportGamesCSVResponseObject, error) {
	return h.export(ctx, req.Params, exportFormat{
		contentType: csvType, fileName: "games.csv", detail: archive.GamesOnly, header: sheet.GamesHeader,
		failure: sheetFailure, toleratesDamage: true,
		appendGame: func(b []byte, e archive.Exported, _ player.Caller) []byte { return sheet.AppendSeats(b, e.Game) },
	})
}

func (h *handlers) ExportMovesCSV(ctx context.Context, req oapi.ExportMovesCSVRequestObject) (oapi.ExportMovesCSVResponseObject, error) {
	return h.export(ctx, gameFilters(req.Params), exportFormat{
		contentType: csvType, fileName: "moves.csv", detail: archive.WithMoves, header: sheet.MovesHeader,
		failure: sheetFailure, toleratesDamage: true,
		appendGame: func(b []byte, e archive.Exported, _ player.Caller) []byte {
			return sheet.AppendMoves(b, e.Game, e.Moves)
		},
	})
}

func sheetFailure(p oapi.Problem) []byte { return sheet.AppendFailure(nil, p.Detail) }
