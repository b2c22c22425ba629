package record

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
)

// Write returns the record of a game at any stage, in UTF-8. The events are its whole history.
func Write(g *game.Game, events []game.Event) []byte {
	var b bytes.Buffer
	writeTags(&b, g)
	writeMoves(&b, g, game.StandingMoves(events))
	return b.Bytes()
}

const (
	formatLine = `[Format "Sternhalma 1"]`
	// drawFormatLine is only for a drawn game, which a reader of version 1 cannot import.
	drawFormatLine = `[Format "Sternhalma 2"]`
	// drawLine ends the moves of a drawn game.
	drawLine = "draw agreed"
)

var escape = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func writeTags(b *bytes.Buffer, g *game.Game) {
	put := func(name, value string) {
		if value != "" {
			fmt.Fprintf(b, "[%s \"%s\"]\n", name, escape.Replace(value))
		}
	}
	if g.State.Ending == game.Agreed {
		b.WriteString(drawFormatLine + "\n")
	} else {
		b.WriteString(formatLine + "\n")
	}
	put(tagGame, g.ID.String())
	day := g.StartedAt
	if g.Imported {
		day = g.PlayedOn
	}
	if !day.IsZero() {
		put(tagDate, day.UTC().Format(time.DateOnly))
	}
	for i, s := range g.Seats {
		put(seatTag(i), nameOf(s))
		put(colorsTag(i), strings.Trim(fmt.Sprint(s.Colors), "[]"))
	}

	put(tagLayout, string(g.Rules.Layout))
	defaults := optionsOf(new(engine.DefaultRules(g.Rules.Layout)))
	for i, o := range optionsOf(&g.Rules) {
		if o.value() != defaults[i].value() {
			put(o.name, o.value())
		}
	}
	if g.Start != g.Rules.Layout.Start() {
		put(tagStart, g.Start.String())
	}
	if g.FirstSeat != engine.NoSeat {
		put(tagFirstSeat, strconv.Itoa(int(g.FirstSeat)))
	}
	put(tagResult, resultOf(g))
	put(tagTermination, terminationOf(g.AbortReason, g.AbortedBy))
}

func nameOf(s game.Seat) string {
	switch {
	case s.Label != "":
		return s.Label
	case s.BotLevel != 0:
		return fmt.Sprint(game.BotLabel, s.BotLevel)
	case s.Player != nil && !s.Player.Deleted && !s.Invited:
		return s.Player.Name
	default:
		return ""
	}
}

// resultOf returns the value of a game's Result tag, such as "home, ranks 2 1".
func resultOf(g *game.Game) string {
	if g.Status != game.Finished {
		return unfinished
	}
	return describe(g.State.Ending, g.Ranks())
}

func describe(reason engine.Ending, ranks []int) string {
	return fmt.Sprintf("%s, ranks %s", reason, strings.Trim(fmt.Sprint(ranks), "[]"))
}

// terminationOf returns the Termination tag of a game that was called off, and "" for any other.
// A reader that does not know it takes the game for an unfinished one, so it needs no new format.
func terminationOf(abortReason string, by engine.Seat) string {
	switch {
	case abortReason != game.CalledOff:
		return ""
	case by == engine.NoSeat:
		return "called off"
	default:
		return fmt.Sprintf("called off by seat %d", by)
	}
}

var leavingVerbs = map[engine.Ending]string{engine.Resigned: "resigns", engine.Timeout: "times out"}

// writeMoves gives each round a numbered line. It leaves out what follows from the rules: a stall, or a teammate's leaving.
func writeMoves(b *bytes.Buffer, g *game.Game, events []game.Event) {
	var (
		seats     = engine.Seat(len(g.Seats))
		round     = 0
		lastPlace = seats // of the last mover, counted from the first seat
		sidesOut  = map[int]bool{}
		midLine   = false
	)
	for _, e := range events {
		switch verb, side := leavingVerbs[engine.Ending(e.Reason)], g.Rules.Layout.Side(e.Seat); {
		case e.Type == game.Moved:
			place := (e.Seat - g.FirstSeat + seats) % seats
			if place <= lastPlace {
				round++
				fmt.Fprintf(b, "\n%d.", round)
			} else if !midLine {
				fmt.Fprintf(b, "\n%d...", round)
			}
			fmt.Fprintf(b, " %s", e.Move.Path)
			lastPlace, midLine = place, true
		case e.Type == game.SeatOut && verb != "" && !sidesOut[side]:
			fmt.Fprintf(b, "\nseat %d %s", e.Seat, verb)
			sidesOut[side], midLine = true, false
		}
	}
	if g.State.Ending == game.Agreed {
		b.WriteString("\n" + drawLine + "\n")
	} else if round > 0 || len(sidesOut) > 0 {
		b.WriteByte('\n')
	}
}
