package picture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
)

// scene is what a picture says, apart from how it looks.
type scene struct {
	board  engine.Board
	stage  string // such as "After move 12"
	detail string // the layout, or how the game ended
	seats  []seat
	move   *game.Move
}

type seat struct {
	name   string
	status string
	marked bool // to move, or a winner
	sets   []set
}

type set struct {
	corner engine.Corner
	color  game.Color    // "" until it is chosen
	holes  []engine.Hole // none once it has left the board
}

var endings = map[engine.Ending]string{
	engine.Home:      "Won by getting home",
	engine.Resigned:  "Ended by resignation",
	engine.Timeout:   "Ended on time",
	engine.Stalled:   "Ended by stalling",
	engine.TurnLimit: "The turn limit was reached",
	engine.NoMoves:   "No moves were left",
	game.Agreed:      "Drawn by agreement",
}

var exits = map[engine.Ending]string{engine.Resigned: "resigned", engine.Timeout: "out of time", engine.Stalled: "stalled"}

func newScene(g *game.Game, f game.Frame) scene {
	layout := g.Rules.Layout
	latest := f.Ply == g.State.Ply && f.Position == g.State.Position
	s := scene{board: g.Rules.Board, move: f.Move, stage: "Starting position", detail: fmt.Sprintf("%d players", layout.Seats())}
	if layout == engine.SixTeams {
		s.detail = "3 teams of 2"
	} else if sets := len(layout.Sets(0)); sets > 1 {
		s.detail += fmt.Sprintf(", %d sets each", sets)
	}
	switch {
	case g.Status == game.Waiting:
		s.stage = "Waiting for players"
	case g.Status == game.Aborted && latest:
		s.stage = "Aborted"
	case g.Status == game.Finished && latest:
		s.stage, s.detail = "Final position", endings[g.State.Ending]
	case f.Ply > 0:
		s.stage = fmt.Sprintf("After move %d", f.Ply)
	}
	for i := range engine.Seat(len(g.Seats)) {
		entry := seat{name: name(g, i), sets: setsOf(g, f.Position, i)}
		entry.status, entry.marked = status(g, f, i, latest, len(entry.sets[0].holes) == 0)
		if layout == engine.SixTeams {
			entry.status = fmt.Sprintf("team %c · %s", 'A'+layout.Side(i), entry.status)
		}
		s.seats = append(s.seats, entry)
	}
	return s
}

func setsOf(g *game.Game, p engine.Position, i engine.Seat) []set {
	var sets []set
	for n, corner := range g.Rules.Layout.Sets(i) {
		s := set{corner: corner}
		if colors := g.Seats[i].Colors; n < len(colors) {
			s.color = colors[n]
		}
		s.holes = slices.DeleteFunc(g.Rules.Board.Holes(), func(h engine.Hole) bool {
			c, ok := p.At(h)
			return !ok || c != corner
		})
		sets = append(sets, s)
	}
	return sets
}

func name(g *game.Game, i engine.Seat) string {
	switch name := g.Seats[i].Name(); {
	case name != "":
		return name
	case g.SeatState(i) == game.Open:
		return "Open seat"
	default:
		return fmt.Sprintf("Seat %d", i)
	}
}

// status says how a seat stands in a frame. The game's state describes only the latest frame, but a seat whose
// marbles are gone has the same reason and rank ever after.
func status(g *game.Game, f game.Frame, i engine.Seat, latest, gone bool) (text string, marked bool) {
	if g.Status == game.Waiting || g.Status == game.Aborted {
		switch g.SeatState(i) {
		case game.Open:
			return "no player", false
		case game.Invited:
			return "invited", false
		default:
			return "seated", false
		}
	}
	var state engine.SeatState
	if latest || gone {
		state = g.State.Seats[i]
	}
	switch distance := g.Rules.Distance(f.Position, i); {
	case state.Out != "":
		text = exits[state.Out]
	case state.Home || distance == 0:
		text = "home"
	default:
		text = fmt.Sprintf("%d to go", distance)
	}
	switch {
	case state.Rank > 0:
		return [...]string{"1st", "2nd", "3rd", "4th", "5th", "6th"}[state.Rank-1] + " · " + text, state.Rank == 1
	case f.Turn == i:
		return "to move · " + text, true
	default:
		return text, false
	}
}

func (s scene) sets() []set {
	var sets []set
	for _, seat := range s.seats {
		sets = append(sets, seat.sets...)
	}
	return sets
}

func (s scene) title() string { return "Chinese Checkers: " + strings.ToLower(s.stage) }

// description gives a screen reader all that the picture shows, down to the hole of each marble.
func (s scene) description() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s, on the %s board.", s.detail, s.board)
	if s.move != nil {
		fmt.Fprintf(&b, " Last move: %s.", s.move.Path)
	}
	for _, seat := range s.seats {
		fmt.Fprintf(&b, " %s (%s)", isolate(seat.name), strings.ReplaceAll(seat.status, " ·", ","))
		for _, set := range seat.sets {
			fmt.Fprintf(&b, ", %s", strings.TrimSpace(string(set.color)+" "+symbols[set.corner].name))
			if len(set.holes) == 0 {
				b.WriteString(" off the board")
				continue
			}
			b.WriteString(" on")
			for _, h := range set.holes {
				b.WriteString(" " + h.String())
			}
		}
		b.WriteString(".")
	}
	return b.String()
}

// isolate lets a name run in its own direction without reordering the text around it.
func isolate(name string) string { return "\u2068" + name + "\u2069" }
