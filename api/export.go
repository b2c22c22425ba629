package api

import (
	"bufio"
	"context"
	"errors"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/sternhalma/sternhalma/api/internal/middleware"
	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/archive"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/oapi"
	"github.com/sternhalma/sternhalma/internal/player"
)

const exportBufferBytes = 64 << 10

// exportFormat is how one kind of export is written.
type exportFormat struct {
	contentType string
	fileName    string // if a browser should save it
	detail      archive.Detail
	header      string
	appendGame  func([]byte, archive.Exported, player.Caller) []byte
	failure     func(oapi.Problem) []byte // the last line of an export that fails midway
	// toleratesDamage leaves the connection whole if only damaged games are missing. A browser discards a download
	// that is cut, and another try would meet the same games.
	toleratesDamage bool
}

func (h *handlers) ExportGames(ctx context.Context, req oapi.ExportGamesRequestObject) (oapi.ExportGamesResponseObject, error) {
	format := exportFormat{
		contentType: "application/x-ndjson", detail: archive.WithMoves, appendGame: appendExportLine,
		failure: func(p oapi.Problem) []byte { return append(mustMarshal(oapi.ExportLine{Error: &p}), '\n') },
	}
	if req.Params.Include != nil {
		format.detail = archive.WithPositions
	}
	return h.export(ctx, sharedParams[gameFilters](req.Params), format)
}

// export streams the games that pass the filters.
func (h *handlers) export(ctx context.Context, filters gameFilters, format exportFormat) (writerReply, error) {
	c := ctx.(*gin.Context)
	ctx, caller := unwrap(ctx)
	q, err := readFilters(caller, filters)
	if err != nil {
		return nil, err
	}
	return func(w http.ResponseWriter) error {
		w.Header().Set("Content-Type", format.contentType)
		if format.fileName != "" {
			w.Header().Set("Content-Disposition", "attachment; filename="+format.fileName)
		}
		if c.Request.Method == http.MethodHead { // the headers are always the same, so no game need be read
			c.Writer.Flush()
			return nil
		}
		out := bufio.NewWriterSize(w, exportBufferBytes)
		_, _ = out.WriteString(format.header) // it fits in the buffer
		var lines []byte
		err := h.svc.Archive.Export(ctx, caller, q, format.detail, func(e archive.Exported) error {
			lines = format.appendGame(lines[:0], e, caller)
			_, err := out.Write(lines)
			return err
		})
		if err == nil {
			return out.Flush()
		}
		if !c.Writer.Written() && out.Buffered() == len(format.header) {
			w.Header().Del("Content-Disposition")
			return err
		}
		// The 200 cannot be taken back. So report the failure in a last line, for whoever reads the file later,
		// and by aborting the connection, for the client that is reading now.
		_ = c.Error(err)
		_, _ = out.Write(format.failure(middleware.Problem(err)))
		if _, damaged := errors.AsType[game.DamageError](err); damaged && format.toleratesDamage {
			return out.Flush()
		}
		_ = out.Flush()
		c.Writer.Flush()
		panic(http.ErrAbortHandler)
	}, nil
}

// appendExportLine writes the oapi.ExportLine of a game.
func appendExportLine(b []byte, e archive.Exported, caller player.Caller) []byte {
	b = append(append(b, `{"game":`...), mustMarshal(gameView(e.Game, caller))...)
	b = append(b, `,"moves":[`...)
	for i := range e.Moves {
		var after *engine.Position
		if e.Positions != nil {
			after = &e.Positions[i]
		}
		if i > 0 {
			b = append(b, ',')
		}
		b = appendMove(b, &e.Moves[i], after)
	}
	return append(b, "]}\n"...)
}
