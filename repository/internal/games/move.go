package games

import (
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/platform/jobs"
	"github.com/sternhalma/sternhalma/internal/storage"
	"github.com/sternhalma/sternhalma/repository/internal/db"
	"github.com/sternhalma/sternhalma/repository/internal/queue"
)

// isOrdinaryMove reports whether a commit is one move that changes only its game's progress, and the game's own jobs.
// Nearly all are.
func isOrdinaryMove(c storage.Commit) bool {
	return len(c.Games) == 1 && len(c.Games[0].Unsaved) == 1 && c.Games[0].Unsaved[0].Type == match.Moved &&
		c.Idempotency == nil && !slices.ContainsFunc(c.Jobs, func(j jobs.Job) bool { return j.OwnerID != c.Games[0].ID })
}

type moveSwap struct {
	swapKey
	progress
}

var moveSwapColumns = db.ColumnsOf[moveSwap]()

// storeMovesSQL is all that an ordinary move runs, for one game or many. It passes over a game that has changed, or is
// locked and would hold up the others, and returns the ids of the rest. testdata/move.sql has it in full.
var storeMovesSQL = strings.NewReplacer(
	"{the given games}", moveSwapColumns.Rows(0),
	"{each column of progress}", db.ColumnsOf[progress]().SetFrom("new"),
	"{insert the given moves}", moveColumns.InsertInto("moves", len(moveSwapColumns)),
	"{insert the given jobs}", queue.Insert(len(moveSwapColumns)+len(moveColumns)),
).Replace(`
WITH swapped AS (
    UPDATE games g SET {each column of progress}
    FROM ({the given games}) new
    WHERE g.id = new.id AND g.version = new.loaded_version
        AND g.id = ANY (ARRAY(SELECT id FROM games WHERE id = ANY ($1) FOR NO KEY UPDATE SKIP LOCKED))
    RETURNING g.id
), queued AS (
    {insert the given jobs} WHERE owner_id IN (SELECT id FROM swapped)
)
{insert the given moves} WHERE game_id IN (SELECT id FROM swapped) RETURNING game_id`)

func (s *Store) storeMoves(ctx context.Context, group []*pendingMove) (stored [][16]byte, err error) {
	var (
		swaps, moves = make([]moveSwap, len(group)), make([]moveRow, len(group))
		caused       []jobs.Job
	)
	for i, p := range group {
		swaps[i], moves[i] = moveSwap{swapKeyOf(p.game), progressOf(p.game)}, moveRowOf(p.game, p.game.Unsaved[0])
		caused = append(caused, p.jobs...)
	}
	return db.List(ctx, s.DB, pgx.RowTo[[16]byte], storeMovesSQL,
		slices.Concat(moveSwapColumns.Args(swaps...), moveColumns.Args(moves...), queue.Args(caused))...)
}
