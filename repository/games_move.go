package repository

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/jobs"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/repository/internal/citus"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// isOrdinaryMove reports whether a commit is one move that changes only its game's progress, and the game's own jobs.
// Nearly all are.
func isOrdinaryMove(c play.Commit) bool {
	return len(c.Games) == 1 && len(c.Games[0].Unsaved) == 1 && c.Games[0].Unsaved[0].Type == game.Moved &&
		c.Idempotency == nil && !slices.ContainsFunc(c.Jobs, func(j jobs.Job) bool { return j.OwnerID != c.Games[0].ID })
}

type moveSwap struct {
	ID            uuid.UUID `sql:"id uuid"`
	LoadedVersion int       `sql:"loaded_version integer"`
	LoadedHash    int64     `sql:"loaded_hash bigint"`
	progress
}

var moveSwapColumns = db.ColumnsOf[moveSwap]()

// storeMovesSQL is all that an ordinary move runs, for one game or many. It passes over a game that has changed, or is
// locked and would hold up the others, and returns the ids of the rest. testdata/move.sql has it in full.
var storeMovesSQL = strings.NewReplacer(
	"{the given games}", moveSwapColumns.Unnest(0),
	"{each column of progress}", db.ColumnsOf[progress]().SetFrom("new"),
	"{insert the given moves}", moveColumns.InsertMany("moves", len(moveSwapColumns)),
	"{insert the given jobs}", insertJobs(len(moveSwapColumns)+len(moveColumns)),
).Replace(`
WITH unchanged AS (
    SELECT new.* FROM ({the given games}) new,
    LATERAL (
        SELECT FROM games WHERE id = new.id AND version = new.loaded_version AND history_hash = new.loaded_hash
        FOR NO KEY UPDATE SKIP LOCKED) locked
    -- Always true. It makes the planner expect one row, and so look each game up by key, however small the table was.
    WHERE new.version = new.loaded_version + 1
), swapped AS (
    UPDATE games g SET {each column of progress} FROM unchanged new WHERE g.id = new.id RETURNING g.id
), queued AS (
    {insert the given jobs} WHERE owner_id = ANY (ARRAY(SELECT id FROM swapped))
)
{insert the given moves} WHERE game_id = ANY (ARRAY(SELECT id FROM swapped)) RETURNING game_id`)

// moveParts are the same steps, for a backend that cannot run that statement.
var moveParts = citus.MoveSQL{
	Games: moveSwapColumns.Unnest(0), SetProgress: db.ColumnsOf[progress]().SetFrom("r"),
	Moves: moveColumns.Unnest(len(moveSwapColumns)), InsertMove: moveColumns.InsertFrom("moves", "r"),
	Jobs: jobColumns.Unnest(len(moveSwapColumns) + len(moveColumns)), InsertJob: jobColumns.InsertFrom("jobs", "r"),
	ArgumentTypes: slices.Concat(moveSwapColumns.ArrayTypes(), moveColumns.ArrayTypes(), jobColumns.ArrayTypes()),
}

func (s *Games) storeMoves(ctx context.Context, group []*pendingMove) (stored [][16]byte, err error) {
	var (
		swaps, moves = make([]moveSwap, len(group)), make([]moveRow, len(group))
		caused       []jobs.Job
	)
	for i, p := range group {
		swaps[i], moves[i] = moveSwap{p.game.ID, p.game.SavedVersion(), p.game.SavedHash, progressOf(p.game)}, moveRowOf(p.game, p.game.Unsaved[0])
		caused = append(caused, p.jobs...)
	}
	args := slices.Concat(moveSwapColumns.Arrays(swaps...), moveColumns.Arrays(moves...), jobArgs(caused))
	return s.backend.StoreMoves(ctx, group[0].game.ID, args)
}
