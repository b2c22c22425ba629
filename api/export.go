package api

import (
	"bufio"
	"context"
	"encoding/json"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/sternhalma/sternhalma/api/internal/middleware"
	"github.com/sternhalma/sternhalma/internal/archive"
	"github.com/sternhalma/sternhalma/internal/oapi"
)

const exportBufferBytes = 64 << 10

func (h *handlers) ExportGames(ctx context.Context, req oapi.ExportGamesRequestObject) (oapi.ExportGamesResponseObject, error) {
	c := ctx.(*gin.Context)
	ctx, caller := unwrap(ctx)
	q, err := readFilters(caller, req.Params)
	if err != nil {
		return nil, err
	}
	return writerReply(func(w http.ResponseWriter) error {
		w.Header().Set("Content-Type", "application/x-ndjson")
		out := bufio.NewWriterSize(w, exportBufferBytes)
		lines := json.NewEncoder(out)
		err := h.svc.Archive.Export(ctx, caller, q, req.Params.Include != nil, func(e archive.Exported) error {
			moves := mapSlice(e.Moves, moveView)
			for i, p := range e.Positions {
				moves[i].Position = new(p.String())
			}
			return lines.Encode(oapi.ExportLine{Game: new(gameView(e.Game, caller)), Moves: &moves})
		})
		if err == nil {
			return out.Flush()
		}
		if !c.Writer.Written() && out.Buffered() == 0 {
			return err
		}
		// The 200 cannot be taken back. So report the failure in a last line, for whoever reads the file later,
		// and by aborting the connection, for the client that is reading now.
		_ = c.Error(err)
		_ = lines.Encode(oapi.ExportLine{Error: new(middleware.Problem(err))})
		_ = out.Flush()
		c.Writer.Flush()
		panic(http.ErrAbortHandler)
	}), nil
}
