package rating

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
)

// A rating is provisional until its player has finished this many full games, against this many opponents, on this many days.
// A full game is public, and has this many moves of the player's own.
const (
	establishingGames     = 10
	establishingOpponents = 5
	establishingDays      = 3
	fullGameMoves         = 10
)

// Ceiling is the highest ordinal that anything but full games against established players can lead to. Accounts cost
// nothing, so beating new ones must not be a way to the top, and nor must quick wins that nobody sees.
const Ceiling = 20.0

// Result is a finished game, as the ratings see it.
type Result struct {
	GameID uuid.UUID
	At     time.Time
	Public bool
	Sides  []Side
}

// Side is a player or a team. A lower rank is better.
type Side struct {
	Rank  int
	Seats []Seat
}

// Seat is a player, and the number of moves that they made.
type Seat struct {
	PlayerID uuid.UUID
	Moves    int
}

// Counts reports whether the result has sides to compare.
func (r Result) Counts() bool { return len(r.Sides) > 1 }

func (r Result) fullFor(s Seat) bool { return r.Public && s.Moves >= fullGameMoves }

// PlayerIDs returns the players of all sides.
func (r Result) PlayerIDs() (ids []uuid.UUID) {
	for _, side := range r.Sides {
		for _, seat := range side.Seats {
			ids = append(ids, seat.PlayerID)
		}
	}
	return ids
}

// Player is all that the ratings remember of one.
type Player struct {
	Rating

	Games int
	// Listed says that one of the games is public, which puts the player on the leaderboard.
	Listed bool

	// These sum up their full games. Opponents holds no more than are needed.
	FullGames, Days int
	LastDay         time.Time
	Opponents       []uuid.UUID
}

// Established reports whether the rating is no longer provisional.
func (p Player) Established() bool {
	return p.FullGames >= establishingGames && len(p.Opponents) >= establishingOpponents && p.Days >= establishingDays
}

func (p *Player) addFullGame(at time.Time, rivals []uuid.UUID) {
	p.FullGames++
	if day := at.UTC().Truncate(24 * time.Hour); day.After(p.LastDay) {
		p.Days, p.LastDay = p.Days+1, day
	}
	for _, id := range rivals {
		if len(p.Opponents) < establishingOpponents && !slices.Contains(p.Opponents, id) {
			p.Opponents = append(p.Opponents, id)
		}
	}
}

// Change is what a player's nth game did to their rating.
type Change struct {
	GameID, PlayerID uuid.UUID
	Nth              int
	Before, After    Rating
}

// Ledger holds players by id. One who is absent is a newcomer.
type Ledger map[uuid.UUID]Player

// Player returns a player, or a newcomer.
func (l Ledger) Player(id uuid.UUID) Player {
	if p, ok := l[id]; ok {
		return p
	}
	return Player{Rating: Initial()}
}

// Record rates a result that counts.
func (l Ledger) Record(r Result) (changes []Change) {
	after := l.update(r.Sides)
	for i, side := range r.Sides {
		rivals := slices.Delete(slices.Clone(r.Sides), i, i+1)
		proven := slices.DeleteFunc(rivals, func(rival Side) bool { return !l.proves(r, rival) })
		if len(proven) < len(r.Sides)-1 {
			earned := l.update(append(proven, side))[len(proven)]
			for j := range side.Seats {
				after[i][j] = capped(after[i][j], earned[j])
			}
		}
	}
	for i, side := range r.Sides {
		rivals := Result{Sides: slices.Delete(slices.Clone(r.Sides), i, i+1)}.PlayerIDs()
		for j, seat := range side.Seats {
			p := l.Player(seat.PlayerID)
			changes = append(changes, Change{GameID: r.GameID, PlayerID: seat.PlayerID, Nth: p.Games + 1, Before: p.Rating, After: after[i][j]})
			p.Rating, p.Games, p.Listed = after[i][j], p.Games+1, p.Listed || r.Public
			if r.fullFor(seat) {
				p.addFullGame(r.At, rivals)
			}
			l[seat.PlayerID] = p
		}
	}
	return changes
}

// proves reports whether a result against a rival may lift a rating above the ceiling.
func (l Ledger) proves(r Result, rival Side) bool {
	return !slices.ContainsFunc(rival.Seats, func(s Seat) bool { return !l[s.PlayerID].Established() || !r.fullFor(s) })
}

// update returns the ratings after a game of these sides. A side that is alone keeps its own.
func (l Ledger) update(sides []Side) [][]Rating {
	before, ranks := make([][]Rating, len(sides)), make([]int, len(sides))
	for i, side := range sides {
		ranks[i] = side.Rank
		for _, seat := range side.Seats {
			before[i] = append(before[i], l.Player(seat.PlayerID).Rating)
		}
	}
	if len(sides) == 1 {
		return before
	}
	return Update(before, ranks)
}

// capped takes the rating that a whole game gives, and the one that it would give without the rivals who prove nothing.
// It goes from the second towards the first, but no higher than the ceiling.
func capped(whole, earned Rating) Rating {
	switch {
	case whole.Ordinal() <= max(Ceiling, earned.Ordinal()):
		return whole
	case earned.Ordinal() >= Ceiling:
		return earned
	}
	share := (Ceiling - earned.Ordinal()) / (whole.Ordinal() - earned.Ordinal())
	return Rating{Mu: earned.Mu + share*(whole.Mu-earned.Mu), Sigma: earned.Sigma + share*(whole.Sigma-earned.Sigma)}
}

// ResultOf returns what a finished game tells the ratings. A side that never moved is left out, so that nobody gains
// from opponents who only resign.
func ResultOf(g *game.Game) Result {
	result := Result{GameID: g.ID, At: g.FinishedAt, Public: g.Listed()}
	if !g.Rated || g.Status != game.Finished {
		return result
	}
	for number := range g.Seats {
		side := Side{Rank: g.State.Seats[number].Rank}
		for i, s := range g.Seats {
			if g.Rules.Layout.Side(engine.Seat(i)) == number {
				side.Seats = append(side.Seats, Seat{PlayerID: s.Player.ID, Moves: g.State.Seats[i].Moves})
			}
		}
		if slices.ContainsFunc(side.Seats, func(s Seat) bool { return s.Moves > 0 }) {
			result.Sides = append(result.Sides, side)
		}
	}
	return result
}
