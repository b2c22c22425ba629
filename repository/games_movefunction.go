package repository

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/platform/storage"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// Citus would run the statement in move.go piece by piece from the coordinator, and commit it in two phases. So on a cluster
// the same steps are a function, which Citus sends whole to the worker that holds the group's games. It takes the statement's
// arguments, and then one of those games' ids.

// Passing over a locked game would cost a statement for each move. So one fails the group, and each move commits alone.
const moveFunctionSettings = `SET search_path FROM CURRENT SET lock_timeout = '20ms'`

var moveFunctionBody = strings.NewReplacer(
	"{the given games}", moveSwapColumns.Unnest(0),
	"{each column of progress}", db.ColumnsOf[progress]().SetFrom("r"),
	"{the given moves}", moveColumns.Unnest(len(moveSwapColumns)),
	"{insert the move}", moveColumns.InsertFrom("moves", "r"),
	"{the given jobs}", jobColumns.Unnest(len(moveSwapColumns)+len(moveColumns)),
	"{insert the job}", jobColumns.InsertFrom("jobs", "r"),
).Replace(`
DECLARE
    r record;
    swapped uuid[] = '{}';
BEGIN
    FOR r IN {the given games} LOOP
        UPDATE games SET {each column of progress} WHERE id = r.id AND version = r.loaded_version AND history_hash = r.loaded_hash;
        IF FOUND THEN
            swapped = swapped || r.id;
        END IF;
    END LOOP;
    FOR r IN {the given moves} WHERE game_id = ANY (swapped) LOOP
        {insert the move};
    END LOOP;
    FOR r IN {the given jobs} WHERE owner_id = ANY (swapped) LOOP
        {insert the job};
    END LOOP;
    RETURN swapped;
END
`)

var (
	moveFunctionTypes = slices.Concat(moveSwapColumns.ArrayTypes(), moveColumns.ArrayTypes(), jobColumns.ArrayTypes(), []string{"uuid"})
	// It is named for its text, so that replicas of two releases each have their own.
	moveFunction     = fmt.Sprintf("store_moves_%.4x", sha256.Sum256([]byte(moveFunctionSettings+moveFunctionBody)))
	callMoveFunction = `SELECT ` + moveFunction + `(` + db.Params(len(moveFunctionTypes)) + `)`
)

// InstallMoveFunction creates the function, if the database is a cluster that lacks it.
func (s *Games) InstallMoveFunction(ctx context.Context) error {
	if !s.DB.Sharded() {
		return nil
	}
	_, err := storage.RetryOnConflict(func() (any, error) { return nil, s.installMoveFunction(ctx) })
	if err != nil {
		return fmt.Errorf("create the function that stores moves (the tables' owner can, with sternhalma migrate): %w", err)
	}
	return nil
}

func (s *Games) installMoveFunction(ctx context.Context) error {
	signature, installed := moveFunction+`(`+strings.Join(moveFunctionTypes, ", ")+`)`, false
	return db.Transact(ctx, s.DB, func(b *pgx.Batch) {
		db.QueueLock(b, moveFunction)
		b.Queue(`SELECT EXISTS (SELECT FROM pg_proc WHERE proname = $1 AND pronamespace = to_regnamespace(quote_ident(current_schema())))`, moveFunction).
			QueryRow(func(row pgx.Row) error { return row.Scan(&installed) })
	}, func(b *pgx.Batch) {
		if !installed {
			b.Queue(`CREATE FUNCTION ` + signature + ` RETURNS uuid[] LANGUAGE plpgsql ` + moveFunctionSettings + ` AS $$` + moveFunctionBody + `$$`)
			b.Queue(`SELECT create_distributed_function($1::text::regprocedure, $2, colocate_with => 'games')`, signature, fmt.Sprint("$", len(moveFunctionTypes)))
		}
	})
}
