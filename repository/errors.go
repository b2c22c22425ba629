package repository

import (
	"errors"
	"io"
	"net"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/sternhalma/sternhalma/internal/fault"
)

var (
	// ErrNotFound means that there is no such row.
	ErrNotFound = errors.New("not found")
	// ErrConflict means that another writer got there first and nothing was stored. Load again, and decide again.
	ErrConflict = errors.New("lost a race with another writer")
)

// translate answers the caller's question about an error: lost a race, worth retrying later, or a bug?
func translate(err error) error {
	switch pgErr, refused := errors.AsType[*pgconn.PgError](err); {
	case err == nil:
		return nil
	case isOutage(err):
		return unavailable(err)
	case refused && lostRace(pgErr):
		return ErrConflict
	case refused && pgErr.ConstraintName == "players_username":
		return fault.New(fault.UsernameTaken, "This username is taken. Choose another, or sign in with POST /v1/tokens.")
	default:
		return err
	}
}

func unavailable(cause error) error {
	return &fault.Error{
		Code:   fault.Unavailable,
		Detail: "The database is not answering. Wait for Retry-After seconds, then send the same request again.",
		Cause:  cause,
	}
}

func lostRace(err *pgconn.PgError) bool {
	switch err.Code {
	case "23502": // not_null_violation
		return err.TableName == "games" && err.ColumnName == "version"
	case "23505": // unique_violation
		return err.TableName == "idempotency_keys" || err.ConstraintName == "games_one_waiting_match"
	case "40001", "40P01": // serialization_failure, deadlock_detected
		return true
	}
	return false
}

func isOutage(err error) bool {
	if _, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		return true
	}
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		// A broken connection, no resources, a shutdown or timeout, failing I/O;
		// or read-only, as in a failover, or a transaction that was left idle.
		return slices.ContainsFunc([]string{"08", "53", "57", "58", "25006", "25P03"}, func(prefix string) bool {
			return strings.HasPrefix(pgErr.Code, prefix)
		})
	}
	_, network := errors.AsType[net.Error](err)
	return network || pgconn.SafeToRetry(err) || errors.Is(err, pgconn.ErrConnClosed) ||
		errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}
