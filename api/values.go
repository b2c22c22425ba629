package api

import (
	"reflect"
	"strconv"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/oapi"
	"github.com/sternhalma/sternhalma/internal/platform/paging"
)

// defaultLimit is the size of a page when the request names none.
const defaultLimit = 50

// valueOr returns an optional value of a request, or its default.
func valueOr[T any](p *T, fallback T) T {
	if p == nil {
		return fallback
	}
	return *p
}

// sharedParams returns one operation's parameters from those of another, which takes them all and more.
// The generated code gives each operation a struct of its own, and embeds none.
func sharedParams[Fewer any](more any) (fewer Fewer) {
	for field, value := range reflect.ValueOf(&fewer).Elem().Fields() {
		value.Set(reflect.ValueOf(more).FieldByName(field.Name))
	}
	return fewer
}

// orNil makes a zero value null in a reply.
func orNil[T comparable](v T) *T {
	var zero T
	if v == zero {
		return nil
	}
	return &v
}

// mapSlice never returns nil, so that an empty list is [] in JSON.
func mapSlice[From, To any](from []From, convert func(From) To) []To {
	to := make([]To, len(from))
	for i, v := range from {
		to[i] = convert(v)
	}
	return to
}

// parseID reads an id. Ids are opaque, so malformed text gives an id that no row has, and thus a 404.
func parseID(s string) uuid.UUID {
	id, err := uuid.Parse(s)
	if err != nil || id == uuid.Nil {
		return uuid.Max
	}
	return id
}

// optionalID reads an id that may be absent, which gives uuid.Nil.
func optionalID(s *string) uuid.UUID {
	if s == nil {
		return uuid.Nil
	}
	return parseID(*s)
}

func idOrNil(id uuid.UUID) *string {
	if id == uuid.Nil {
		return nil
	}
	return new(id.String())
}

func timeOrNil(t time.Time) *oapi.Time { return (*oapi.Time)(orNil(t)) }

func optionalSeat(seat *int) engine.Seat { return engine.Seat(valueOr(seat, int(engine.NoSeat))) }

func seatOrNil(seat engine.Seat) *int {
	if seat == engine.NoSeat {
		return nil
	}
	return new(int(seat))
}

// nextCursor returns the cursor of a page's last item, or nil on the last page.
func nextCursor[T any](page paging.Page[T], cursorOf func(T) string) *string {
	if !page.More {
		return nil
	}
	return new(cursorOf(page.Items[len(page.Items)-1]))
}

// numberCursor reads a cursor that is a row's number. Without one, the list begins at first.
func numberCursor(cursor *string, first int) (int, error) {
	if cursor == nil {
		return first, nil
	}
	n, err := strconv.ParseUint(*cursor, 10, 30)
	if err != nil {
		return 0, paging.ErrBadCursor
	}
	return int(n), nil
}
