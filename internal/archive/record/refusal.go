package record

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/sternhalma/sternhalma/internal/fault"
)

const oneGame = "send one game at a time"

func invalid(line int, format string, args ...any) error {
	err := fault.Invalid("record", "line %d: %s", line, fmt.Sprintf(format, args...))
	err.Line = line
	return err
}

func (t tag) refuse(why string) error {
	return invalid(t.line, "[%s %s]: %s", t.name, quote(t.value), why)
}

// refuse says where in the record the game's refusal of an entry arose.
func (e entry) refuse(ply int, err error) error {
	f, ok := errors.AsType[*fault.Error](err)
	switch {
	case !ok:
		return fmt.Errorf("line %d: %w", e.line, err)
	case f.Code != fault.IllegalMove:
		return invalid(e.line, "%s is not possible: %s", quote(e.text), cause(f))
	}
	return &fault.Error{
		Code: f.Code, Reason: f.Reason, Hop: f.Hop, Line: e.line,
		Detail: fmt.Sprintf("Line %d: the move %s (ply %d) is illegal: %s.", e.line, quote(e.text), ply, f.Detail),
	}
}

// withHint adds a sentence to a refusal.
func withHint(err error, hint string) error {
	if f, ok := errors.AsType[*fault.Error](err); ok {
		f.Detail += " " + hint
	}
	return err
}

// cause returns a refusal's words without the name of a JSON field, which a record does not have.
func cause(f *fault.Error) string {
	if len(f.Fields) > 0 {
		return f.Fields[0].Detail
	}
	return f.Detail
}

// quote makes a piece of the record short and safe enough for a message.
func quote(text string) string {
	const most = 60
	count := 0
	for i := range text {
		if count++; count > most {
			return strconv.Quote(text[:i] + "…")
		}
	}
	return strconv.Quote(text)
}
