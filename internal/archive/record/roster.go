package record

import (
	"slices"
	"strings"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/match"
)

// roster knows which seat each name in a record stands for.
type roster struct {
	header *header
	seats  []match.Seat           // with their colours, chosen or not
	movers map[string]engine.Seat // the names that have stood before moves
	// everyMover means that each move says whose it is, so a seat's first move may bring any name.
	everyMover bool
}

// places name seats by the order of play, in a record that names no movers.
var places = map[string]int{
	"first player": 0, "second player": 1, "the first player": 0, "the second player": 1,
	"player 1": 0, "player 2": 1, "player 3": 2, "player 4": 3, "player 5": 4, "player 6": 5,
}

func nameKey(name string) string { return strings.ToLower(squeeze(tidy(name))) }

// seatOf returns the seat that a name stands for, or NoSeat if it stands for none or for several.
func (r *roster) seatOf(name string) engine.Seat {
	key := nameKey(name)
	if m := seatName.FindStringSubmatch(key); m != nil {
		return engine.Seat(m[1][0] - '0')
	}
	if seat, ok := r.movers[key]; ok {
		return seat
	}
	switch labelled := r.labelled(key); {
	case len(labelled) == 1:
		return labelled[0]
	case len(labelled) > 1:
		return engine.NoSeat
	case r.header.optional[fold(key)].line != 0:
		return r.header.seatOfTag(fold(key))
	case r.header.seatOfColor(key) != engine.NoSeat:
		return r.header.seatOfColor(key)
	}
	if place, ok := places[key]; ok && len(r.movers) == 0 {
		return r.header.inTurn(place)
	}
	for mover, seat := range r.movers {
		if isColor(mover) && !slices.Contains(r.seats[seat].Colors, match.Color(mover)) {
			return engine.NoSeat // the writer's colours are not the usual ones
		}
	}
	return engine.Seat(slices.IndexFunc(r.seats, func(s match.Seat) bool { return slices.Contains(s.Colors, match.Color(key)) }))
}

func (r *roster) labelled(key string) (seats []engine.Seat) {
	for i, s := range r.seats {
		if s.Label != "" && nameKey(s.Label) == key {
			seats = append(seats, engine.Seat(i))
		}
	}
	return seats
}

// checkMover refuses a move whose name is not that of the seat that made it. This also keeps a remark such as
// "Threat: b5-f5" from being played.
func (r *roster) checkMover(e entry, before engine.State) error {
	key, seat := nameKey(e.who), before.Turn
	named, met := r.movers[key]
	labelled := r.labelled(key)
	switch {
	case key == "", met && named == seat, slices.Contains(labelled, seat):
		return nil
	case met, labelled != nil:
	case seatName.MatchString(key):
		if r.seatOf(key) == seat {
			return nil
		}
	case isColor(key) || r.everyMover && before.Seats[seat].Moves == 0:
		r.movers[key] = seat
		return nil
	default:
		return invalid(e.line, "%s stands before the move %s, but is not the name of seat %d, which makes it; "+
			"name the mover of every move in one way, or put the remark in {braces}", quote(e.who), quote(e.text), seat)
	}
	return invalid(e.line, "the move %s is given to %s, but it is seat %d's; correct the name, or look for a missing move",
		quote(e.text), quote(e.who), seat)
}

const nameTheSeat = `write "seat 0 resigns" or "seat 1 resigns", counting from 0`

// find is seatOf for a name that must be known.
func (r *roster) find(name string, line int) (engine.Seat, error) {
	seat := r.seatOf(name)
	if seat == engine.NoSeat {
		return seat, invalid(line, "cannot tell which seat %s is; %s", quote(name), nameTheSeat)
	}
	return seat, nil
}
