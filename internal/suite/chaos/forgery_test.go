//go:build unix && long

package chaos

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

// assertChecksCanFail spoils a sound history in each way that a check is there to find.
func assertChecksCanFail(t *testing.T, sound history) {
	t.Helper()
	firstMove := slices.IndexFunc(sound.games[0].polled, func(e event) bool { return e.kind == "moved" })
	firstOp := func(w *witnessed, matches func(operation) bool) *operation {
		return &w.operations[slices.IndexFunc(w.operations, matches)]
	}
	bothRivalsWin := func(_ *history, w *witnessed) {
		firstOp(w, func(op operation) bool { return op.outcome == refused }).outcome = played
	}
	for name, c := range map[string]struct {
		check func(history) error
		spoil func(*history, *witnessed)
	}{
		"a game created twice": {checkCreations, func(h *history, w *witnessed) { h.stored["twin"] = h.stored[w.id] }},
		"a lost game":          {checkCreations, func(h *history, w *witnessed) { delete(h.stored, w.id) }},
		"a lost move": {checkMoves, func(h *history, w *witnessed) {
			h.stored[w.id] = slices.Delete(h.stored[w.id], firstMove, firstMove+1)
		}},
		"a move stored twice": {checkMoves, func(h *history, w *witnessed) {
			h.stored[w.id] = append(h.stored[w.id], h.stored[w.id][firstMove])
		}},
		"both rivals acknowledged": {checkMoves, bothRivalsWin},
		"a missed event":           {checkFollowers, func(_ *history, w *witnessed) { w.polled = slices.Delete(w.polled, 1, 2) }},
		"events out of order": {checkFollowers, func(_ *history, w *witnessed) {
			w.streamed[1], w.streamed[2] = w.streamed[2], w.streamed[1]
		}},
		"a 500":                {checkStatuses, func(h *history, _ *witnessed) { h.logs += `{"status":500}` }},
		"two winners of a ply": {checkLinearizable, bothRivalsWin},
		"a takeback that happened twice": {checkOffers, func(h *history, w *witnessed) {
			h.stored[w.id] = append(h.stored[w.id], event{kind: "taken_back"})
		}},
		"a withdrawn move that came back": {checkLinearizable, func(_ *history, w *witnessed) {
			firstOp(w, func(op operation) bool { return op.late && !op.versioned && op.outcome == refused }).outcome = played
		}},
		"a stale read": {checkLinearizable, func(_ *history, w *witnessed) {
			read := firstOp(w, func(op operation) bool { return op.outcome == seen && op.ply > 2 })
			read.ply, read.move = 1, w.polled[firstMove].move
		}},
	} {
		h := sound.sample()
		assert.NoError(t, c.check(h), "before %s", name)
		c.spoil(&h, h.games[0])
		assert.Error(t, c.check(h), "%s went unnoticed", name)
	}
}
