package db

import (
	"errors"
	"io"
	"net"
	"slices"
	"strings"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/platform/storage"
)

// translate answers the caller's question about an error: lost a race, worth retrying later, or a bug?
func translate(err error) error {
	switch pgErr, refused := errors.AsType[*pgconn.PgError](err); {
	case err == nil:
		return nil
	case isOutage(err):
		return Unavailable(err)
	case refused && (pgErr.Code == "40001" || pgErr.Code == "40P01"): // serialization_failure, deadlock_detected
		return storage.ErrConflict
	default:
		return err
	}
}

// Unavailable is the answer to a client while the database, or a part of it, cannot be reached.
func Unavailable(cause error) error {
	return &fault.Error{
		Code:   fault.Unavailable,
		Detail: "The database is not answering. Wait for Retry-After seconds, then send the same request again.",
		Cause:  cause,
	}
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

// isAboutAnotherNode reports whether the database answered that a server behind it, such as a Citus worker, is out of reach or refused.
func isAboutAnotherNode(err error) bool {
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	pgErr, answered := errors.AsType[*pgconn.PgError](err)
	// PgBouncer reports a database that it cannot reach as a protocol violation.
	return answered && !connecting && pgErr.SeverityUnlocalized == "ERROR" &&
		(pgerrcode.IsConnectionException(pgErr.Code) && pgErr.Code != pgerrcode.ProtocolViolation ||
			strings.Contains(pgErr.Where, "while executing command on"))
}
