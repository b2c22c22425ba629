package api

import (
	"context"

	"github.com/sternhalma/sternhalma/internal/archive"
	"github.com/sternhalma/sternhalma/internal/oapi"
)

func (h *handlers) GetPlayerStats(ctx context.Context, req oapi.GetPlayerStatsRequestObject) (oapi.GetPlayerStatsResponseObject, error) {
	ctx, caller := unwrap(ctx)
	player, err := h.svc.Players.Player(ctx, parseID(req.ID))
	if err != nil {
		return nil, err
	}
	ids := idFilters{caller: caller}
	opponent := ids.player("opponent", req.Params.Opponent)
	if ids.err != nil {
		return nil, ids.err
	}
	stats, err := h.svc.Archive.Stats(ctx, caller, player.ID, opponent)
	if err != nil {
		return nil, err
	}
	standing, rank, err := h.svc.Ratings.Standing(ctx, player.ID)
	view := oapi.PlayerStats{
		Player: playerSummaryView(player.Player), Rank: orNil(rank), Streak: stats.Streak,
		Layouts: mapSlice(stats.Layouts, func(r archive.Results) oapi.LayoutResults {
			return oapi.LayoutResults{Layout: string(r.Layout), Played: r.Played, Won: r.Won, Drawn: r.Drawn, Lost: r.Lost(), AverageRank: r.AverageRank}
		}),
	}
	for _, r := range stats.Layouts {
		view.Played, view.Won, view.Drawn, view.Lost = view.Played+r.Played, view.Won+r.Won, view.Drawn+r.Drawn, view.Lost+r.Lost()
	}
	if best := stats.FastestWin; best.WinMoves > 0 {
		view.FastestWin = &oapi.FastestWin{GameID: best.GameID.String(), Moves: best.WinMoves}
	}
	if best := stats.LongestJump; best.Jumps > 0 {
		view.LongestJump = &oapi.LongestJump{GameID: best.GameID.String(), Ply: best.JumpPly, Jumps: best.Jumps}
	}
	if standing != nil {
		view.Rating = new(ratingView(*standing))
	}
	return oapi.GetPlayerStats200JSONResponse(view), err
}
