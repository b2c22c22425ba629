package bot

import (
	"github.com/sternhalma/sternhalma/engine"
)

// table remembers what the search found in each position. A newer entry replaces an older one.
type table []entry

type entry struct {
	check           uint32 // the half of the key that does not pick the slot
	score           int32
	move            engine.Move
	depth           uint8
	atLeast, atMost bool // how the true score compares; both if it is exact
}

func newTable(bits int) table { return make(table, 1<<bits) }

func (t table) slot(key uint64) *entry { return &t[key&uint64(len(t)-1)] }

// get returns the zero entry, which settles nothing, for an unknown position.
func (t table) get(key uint64) entry {
	if e := t.slot(key); e.check == uint32(key>>32) {
		return *e
	}
	return entry{}
}

// put records the result of a search within a window. A decisive score depends on the ply at which
// it was met, so then only the move is of use.
func (t table) put(key uint64, best engine.Move, depth, score, alpha, beta int) {
	usable := -decisive < score && score < decisive
	*t.slot(key) = entry{
		check: uint32(key >> 32), score: int32(score), move: best, depth: uint8(depth),
		atLeast: usable && score > alpha, atMost: usable && score < beta,
	}
}

// settles reports whether the entry's score can stand in for a search.
func (e entry) settles(depth, alpha, beta int) bool {
	score := int(e.score)
	return int(e.depth) >= depth && (e.atLeast && e.atMost || e.atLeast && score >= beta || e.atMost && score <= alpha)
}
