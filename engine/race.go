package engine

// fillsTargets reports whether all the seat's sets are home in the current position.
func (g *Game) fillsTargets(seat Seat) bool {
	for _, set := range g.seating.sets[seat] {
		unfilled := targets[set].without(g.state.Position.sets[set])
		if g.rules.AntiSpoiling && unfilled != targets[set] {
			unfilled = unfilled.without(g.rivalMarbles(seat))
		}
		if !unfilled.isEmpty() {
			return false
		}
	}
	return true
}

// rivalMarbles returns the marbles of every side but the seat's own.
func (g *Game) rivalMarbles(seat Seat) bitboard {
	var marbles bitboard
	for other := range g.seating.seats() {
		if !g.seating.teammates(seat, other) {
			for _, set := range g.seating.sets[other] {
				marbles = marbles.or(g.state.Position.sets[set])
			}
		}
	}
	return marbles
}

// bringHome checks whether the marble that has landed in a hole brings a seat home. It can only
// complete the triangle that it is in, so at most one seat comes home, though not always the mover.
func (g *Game) bringHome(landed Hole) {
	if _, ok := landed.Triangle(); !ok {
		return
	}
	for seat := range g.seating.seats() {
		s := &g.state.Seats[seat]
		if !s.racing() || !g.fillsTargets(seat) {
			continue
		}
		s.Home = true
		if g.sideIsHome(seat) {
			finished, _ := g.decidedSides()
			g.rankSide(seat, finished+1)
			if g.raceIsDecided() {
				g.end(Home)
			}
		}
		return
	}
}

func (g *Game) sideIsHome(seat Seat) bool {
	for other := range g.seating.seats() {
		if g.seating.teammates(seat, other) && !g.state.Seats[other].Home {
			return false
		}
	}
	return true
}

// putOut takes the seat's whole side out of the race.
func (g *Game) putOut(seat Seat, reason Ending) {
	_, out := g.decidedSides()
	g.rankSide(seat, g.seating.sides-out)
	for other := range g.seating.seats() {
		if g.seating.teammates(seat, other) {
			g.state.Seats[other].Out = reason
		}
	}
	if g.raceIsDecided() {
		g.end(reason)
		return
	}
	for other := range g.seating.seats() {
		if g.seating.teammates(seat, other) {
			for _, set := range g.seating.sets[other] {
				g.state.Position.sets[set] = bitboard{}
			}
		}
	}
}

func (g *Game) rankSide(seat Seat, rank int) {
	for other := range g.seating.seats() {
		if g.seating.teammates(seat, other) {
			g.state.Seats[other].Rank = rank
		}
	}
}

// decidedSides counts the sides of a running game that hold a rank. Finishers fill the ranks from
// the top and leavers from the bottom, so the free ones are those in between.
func (g *Game) decidedSides() (finished, out int) {
	for side := range g.seating.sides {
		switch s := &g.state.Seats[side]; {
		case s.Out != "":
			out++
		case s.Rank != 0:
			finished++
		}
	}
	return finished, out
}

func (g *Game) raceIsDecided() bool {
	finished, out := g.decidedSides()
	return g.seating.sides-finished-out <= 1 || finished > 0 && !g.rules.PlayOn
}

// end closes the game, and gives the free ranks to the sides still in the race, nearest first.
func (g *Game) end(reason Ending) {
	var distances [maxSeats]int // by side
	for seat := range g.seating.seats() {
		if !g.state.Seats[seat].Home {
			distances[g.seating.side(seat)] += g.distance(seat)
		}
	}
	finished, _ := g.decidedSides()
	before := g.state.Seats
	for side := range g.seating.sides {
		if before[side].Rank != 0 {
			continue
		}
		rank := finished + 1
		for other := range g.seating.sides {
			if before[other].Rank == 0 && distances[other] < distances[side] {
				rank++
			}
		}
		g.rankSide(Seat(side), rank)
	}
	g.state.Ending, g.state.Turn = reason, NoSeat
}
