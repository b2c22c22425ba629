//go:build unix && long

package chaos

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/anishathalye/porcupine"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

type outcome string

const (
	played    outcome = "played"     // 201
	repeated  outcome = "repeated"   // 200
	refused   outcome = "refused"    // 409 stale_ply
	unknown   outcome = "unknown"    // 503, or no reply
	seen      outcome = "seen"       // a read, which showed the game at this ply and last move
	takenBack outcome = "taken back" // the acceptance of a takeback of the last move, or a repeat of that
)

// operation is a request about a ply, and what came of it.
type operation struct {
	outcome        outcome
	ply            int
	move           string
	versioned      bool // the move had the game's version
	takebacks      int  // that its sender knew of
	late           bool // it had been answered once already
	sent, received time.Duration
}

func (op operation) acknowledged() bool {
	return op.outcome == played || op.outcome == repeated && !op.late
}

type event struct {
	version, ply int
	kind, move   string
}

func eventOf(e client.Event) event {
	if e.Ply != nil {
		return event{version: e.Version, kind: e.Type, ply: *e.Ply}
	}
	if e.Move == nil {
		return event{version: e.Version, kind: e.Type}
	}
	return event{version: e.Version, kind: e.Type, ply: e.Move.Ply, move: pathText(e.Move.Path)}
}

func pathText(holes []string) string { return strings.Join(holes, "-") }

type events []event

func (es events) finished() bool { return len(es) > 0 && es[len(es)-1].kind == "finished" }

// place is the version that a follower resumes from.
func (es events) place() string {
	if len(es) == 0 {
		return "0"
	}
	return strconv.Itoa(es[len(es)-1].version)
}

// witnessed is all that clients were told of one game.
type witnessed struct {
	id                string
	polled, streamed  events // each belongs to its follower
	dealing           bool   // it has offers and takebacks
	offers, takebacks int    // acknowledged so far

	mu         sync.Mutex
	operations []operation
}

func (w *witnessed) path(rest string) string { return "/v1/games/" + w.id + rest }

func (w *witnessed) note(op operation) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.operations = append(w.operations, op)
}

// history is the evidence of a run.
type history struct {
	games  []*witnessed
	stored map[string]events // by game, read from the tables and not through a server
	logs   string            // of the servers, which know the status of a reply that was dropped too
}

func storedEvents(pg *postgres) map[string]events {
	type row struct {
		Game, Kind   string
		Version, Ply int
		Path         []int16
	}
	stored := map[string]events{}
	const sql = `SELECT game_id::text, type, version, coalesce(ply, 0), path FROM event_log ORDER BY game_id, version`
	for _, r := range query(pg, pgx.RowToStructByPos[row], sql) {
		var holes []string
		for _, index := range r.Path {
			holes = append(holes, engine.Hole(index).String())
		}
		stored[r.Game] = append(stored[r.Game], event{version: r.Version, kind: r.Kind, ply: r.Ply, move: pathText(holes)})
	}
	return stored
}

// sample returns a copy of the first few games, and of the start of the logs.
func (h history) sample() history {
	c := history{stored: map[string]events{}, logs: h.logs[:min(len(h.logs), 1<<20)]}
	for _, w := range h.games[:tables] {
		c.stored[w.id] = slices.Clone(h.stored[w.id])
		c.games = append(c.games, &witnessed{
			id: w.id, offers: w.offers, takebacks: w.takebacks,
			polled: slices.Clone(w.polled), streamed: slices.Clone(w.streamed), operations: slices.Clone(w.operations),
		})
	}
	return c
}

// checkCreations wants one stored game for each Idempotency-Key.
func checkCreations(h history) error {
	var told []string
	for _, w := range h.games {
		told = append(told, w.id)
	}
	slices.Sort(told)
	if !slices.Equal(told, slices.Sorted(maps.Keys(h.stored))) {
		return fmt.Errorf("the %d games that were acknowledged are not the %d that are stored", len(told), len(h.stored))
	}
	return nil
}

// checkMoves wants the stored moves to be exactly those that were acknowledged. None is in doubt, as each was retried.
func checkMoves(h history) error {
	for _, w := range h.games {
		var told, stored []string
		for _, op := range w.operations {
			if op.acknowledged() {
				told = append(told, fmt.Sprint(op.ply, " ", op.move))
			}
		}
		for _, e := range h.stored[w.id] {
			if e.kind == "moved" {
				stored = append(stored, fmt.Sprint(e.ply, " ", e.move))
			}
		}
		if !slices.Equal(told, stored) {
			return fmt.Errorf("game %s: acknowledged %q, stored %q", w.id, told, stored)
		}
	}
	return nil
}

func checkFollowers(h history) error {
	for _, w := range h.games {
		if stored := h.stored[w.id]; !slices.Equal(w.polled, stored) || !slices.Equal(w.streamed, stored) {
			return fmt.Errorf("game %s: stored %v, polled %v, streamed %v", w.id, stored, w.polled, w.streamed)
		}
	}
	return nil
}

func checkStatuses(h history) error {
	if !strings.Contains(h.logs, `"status":201`) {
		return fmt.Errorf("the logs show no statuses: %.300s", h.logs)
	}
	for line := range strings.Lines(h.logs) {
		if strings.Contains(line, `"status":500`) {
			return fmt.Errorf("a server failed: %s", line)
		}
	}
	return nil
}

// modelGame is a game on one machine that never fails: a list of moves, which the next ply extends and a takeback shortens.
type modelGame struct {
	moves     []string // indexed by ply
	withdrawn []string // each takeback's ply and move
}

func (g modelGame) step(op operation) (bool, modelGame) {
	last := len(g.moves) - 1
	stands := op.ply <= last && g.moves[op.ply] == op.move
	stale := op.versioned && op.takebacks < len(g.withdrawn) || !op.versioned && slices.Contains(g.withdrawn, fmt.Sprint(op.ply, op.move))
	switch {
	case op.outcome == takenBack && op.takebacks == len(g.withdrawn):
		return last > 0, modelGame{g.moves[:last], append(slices.Clip(g.withdrawn), fmt.Sprint(last, g.moves[last]))}
	case op.outcome == takenBack:
		return op.takebacks < len(g.withdrawn), g
	case op.outcome == seen:
		return stands && op.ply == last, g
	case op.ply == last+1 && !stale:
		return op.outcome == played || op.outcome == unknown, modelGame{append(slices.Clip(g.moves), op.move), g.withdrawn}
	case stands:
		return op.outcome == repeated || op.outcome == unknown, g
	default:
		return op.outcome == refused || op.outcome == unknown, g
	}
}

var gameModel = porcupine.Model{
	Init:  func() any { return modelGame{moves: []string{""}} },
	Equal: reflect.DeepEqual,
	Step:  func(state, input, _ any) (bool, any) { return state.(modelGame).step(input.(operation)) },
}

func checkLinearizable(h history) error {
	for _, w := range h.games {
		var ops []porcupine.Operation
		for _, op := range w.operations {
			ops = append(ops, porcupine.Operation{Input: op, Call: int64(op.sent), Return: int64(op.received)})
		}
		if result := porcupine.CheckOperationsTimeout(gameModel, ops, apitest.Timeout); result != porcupine.Ok {
			return fmt.Errorf("game %s: porcupine says %s of %v", w.id, result, w.operations)
		}
	}
	return nil
}
