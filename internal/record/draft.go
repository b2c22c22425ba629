package record

import (
	"slices"

	"github.com/sternhalma/sternhalma/engine"
)

// draft is what a record says, before the rules have been asked about any of it.
type draft struct {
	tags    []tag
	entries []entry
	indexed bool // some move that is no score gives its holes as indexes
}

// tag is a [Name "value"] pair, as it was written.
type tag struct {
	line        int
	name, value string
}

// entry is a move, a seat's leaving, or a result. 1-0 and 0-1 have both a path and a result, as they are moves in indexes too.
type entry struct {
	line int
	text string
	who  string // the name that it gives for the seat that moves or leaves

	path   engine.Path
	leaves engine.Ending
	result *result
}

func (e entry) isMove() bool { return e.path != nil && e.result == nil }

func (d *draft) hasTag(name string) bool {
	return slices.ContainsFunc(d.tags, func(t tag) bool { return properNames[key(t.name)] == name })
}

func plies(entries []entry) (n int) {
	for _, e := range entries {
		if e.path != nil {
			n++
		}
	}
	return n
}

// moves returns the entries that are certainly moves.
func (d *draft) moves() []entry {
	return slices.DeleteFunc(slices.Clone(d.entries), func(e entry) bool { return !e.isMove() })
}
