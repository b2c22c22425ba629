package engine

import (
	"fmt"
	"slices"
)

// Seat is a place at the table, counted clockwise from 0. Turns go in seat order.
type Seat int

// NoSeat is the turn of a game that is over.
const NoSeat Seat = -1

const maxSeats = 6

// Layout says how many seats a game has, which sets each one plays, and who is in a team.
type Layout string

// The layouts, each with the sets of its seats in order.
const (
	Two           Layout = "two"             // n / s
	TwoDouble     Layout = "two_double"      // n ne / s sw
	TwoDoubleOpen Layout = "two_double_open" // n ne / se s
	TwoTriple     Layout = "two_triple"      // n ne nw / se s sw
	Three         Layout = "three"           // n / se / sw
	ThreeDouble   Layout = "three_double"    // n s / ne sw / se nw
	Four          Layout = "four"            // n / ne / s / sw
	FiveUneven    Layout = "five_uneven"     // n / ne / se / s / sw
	Six           Layout = "six"             // n / ne / se / s / sw / nw
	SixTeams      Layout = "six_teams"       // as Six; facing seats are a team
)

// seating is what a Layout stands for.
type seating struct {
	layout Layout
	sides  int
	sets   [][]Corner // by seat
}

var seatings = []seating{
	{Two, 2, [][]Corner{{North}, {South}}},
	{TwoDouble, 2, [][]Corner{{North, NorthEast}, {South, SouthWest}}},
	{TwoDoubleOpen, 2, [][]Corner{{North, NorthEast}, {SouthEast, South}}},
	{TwoTriple, 2, [][]Corner{{North, NorthEast, NorthWest}, {SouthEast, South, SouthWest}}},
	{Three, 3, [][]Corner{{North}, {SouthEast}, {SouthWest}}},
	{ThreeDouble, 3, [][]Corner{{North, South}, {NorthEast, SouthWest}, {SouthEast, NorthWest}}},
	{Four, 4, [][]Corner{{North}, {NorthEast}, {South}, {SouthWest}}},
	{FiveUneven, 5, [][]Corner{{North}, {NorthEast}, {SouthEast}, {South}, {SouthWest}}},
	{Six, 6, [][]Corner{{North}, {NorthEast}, {SouthEast}, {South}, {SouthWest}, {NorthWest}}},
	{SixTeams, 3, [][]Corner{{North}, {NorthEast}, {SouthEast}, {South}, {SouthWest}, {NorthWest}}},
}

// seating returns one without seats for an unknown layout.
func (l Layout) seating() *seating {
	for i := range seatings {
		if seatings[i].layout == l {
			return &seatings[i]
		}
	}
	return &noSeating
}

var noSeating seating

func (s *seating) seats() Seat        { return Seat(len(s.sets)) }
func (s *seating) has(seat Seat) bool { return 0 <= seat && seat < s.seats() }

// side numbers each side after its first seat.
func (s *seating) side(seat Seat) int { return int(seat) % s.sides }

func (s *seating) teammates(a, b Seat) bool { return s.side(a) == s.side(b) }

// setsOf returns the seat's sets, which the caller must not change, or nil if there is no such seat.
func (s *seating) setsOf(seat Seat) []Corner {
	if !s.has(seat) {
		return nil
	}
	return s.sets[seat]
}

// Layouts returns every layout, those with the fewest seats first.
func Layouts() []Layout {
	all := make([]Layout, len(seatings))
	for i, s := range seatings {
		all[i] = s.layout
	}
	return all
}

// DefaultLayout returns the usual layout for 2, 3, 4 or 6 players. Any other number gives a
// [*RulesError], five included: [FiveUneven] is not fair, so it must be asked for by name.
func DefaultLayout(players int) (Layout, error) {
	switch players {
	case 2:
		return Two, nil
	case 3:
		return Three, nil
	case 4:
		return Four, nil
	case 5:
		return "", &RulesError{"layout", "five players cannot be seated evenly, because the seat at se alone faces " +
			"an empty triangle; ask for the layout five_uneven to play anyway"}
	case 6:
		return Six, nil
	default:
		return "", &RulesError{"layout", fmt.Sprintf("a game needs 2 to 6 players, not %d", players)}
	}
}

// Seats returns the number of seats, or 0 if the layout is unknown.
func (l Layout) Seats() int { return len(l.seating().sets) }

// Sets returns the starting corners of the sets that a seat plays, or nil if there is no such seat.
func (l Layout) Sets(seat Seat) []Corner { return slices.Clone(l.seating().setsOf(seat)) }

// Side returns a number that only teammates share: seat%3 in [SixTeams], and otherwise the seat.
// It is -1 if there is no such seat.
func (l Layout) Side(seat Seat) int {
	s := l.seating()
	if !s.has(seat) {
		return -1
	}
	return s.side(seat)
}

// Start returns the position with each of the layout's sets in its own triangle.
func (l Layout) Start() Position {
	var p Position
	for _, sets := range l.seating().sets {
		for _, set := range sets {
			p.sets[set] = triangles[set]
		}
	}
	return p
}
