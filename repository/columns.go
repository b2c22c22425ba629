package repository

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/sternhalma/sternhalma/engine"
)

// Go's zero values stand for SQL's NULL: an id, time or word that does not apply. These helpers convert between them.

// registerTypes reads times in UTC, and names the types that pgx cannot infer when it prepares no statements.
func registerTypes(_ context.Context, conn *pgx.Conn) error {
	types := conn.TypeMap()
	types.RegisterType(&pgtype.Type{Name: "timestamptz", OID: pgtype.TimestamptzOID, Codec: &pgtype.TimestamptzCodec{ScanLocation: time.UTC}})
	types.RegisterDefaultPgType([]uuid.UUID{}, "_uuid")
	types.RegisterDefaultPgType([]*uuid.UUID{}, "_uuid")
	types.RegisterDefaultPgType([][16]byte{}, "_uuid")
	return nil
}

func orNull[T comparable](v T) *T {
	var zero T
	if v == zero {
		return nil
	}
	return &v
}

func orZero[T any](p *T) (v T) {
	if p != nil {
		v = *p
	}
	return v
}

func seatOrNull(seat engine.Seat) *int {
	if seat == engine.NoSeat {
		return nil
	}
	return new(int(seat))
}

func seatOrNone(seat *int) engine.Seat {
	if seat == nil {
		return engine.NoSeat
	}
	return engine.Seat(*seat)
}

func secondsOrNull(d time.Duration) *int { return orNull(int(d / time.Second)) }

func seconds(n *int) time.Duration { return time.Duration(orZero(n)) * time.Second }

// column takes one value from each row, for an array argument. It never returns nil, which would be NULL.
func column[Row, T any](rows []Row, value func(*Row) T) []T {
	values := make([]T, len(rows))
	for i := range rows {
		values[i] = value(&rows[i])
	}
	return values
}

// convert changes the element type of a slice of small numbers. Nil stays nil.
func convert[To, From engine.Hole | int16](from []From) []To {
	if from == nil {
		return nil
	}
	to := make([]To, len(from))
	for i, v := range from {
		to[i] = To(v)
	}
	return to
}
