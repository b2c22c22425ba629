package explorer

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
)

// Key stands for a position with a seat to move, or for a player in a seat. Keys are stored, so they must never change.
type Key = int64

func keyOf(text []byte) Key {
	hash := sha256.Sum256(text)
	return Key(binary.BigEndian.Uint64(hash[:]))
}

// PositionKey covers the rules that set games apart in the explorer. Unlike [engine.Position.Hash],
// it lets nobody work out a second position with the same key.
func PositionKey(r engine.Rules, p engine.Position, turn engine.Seat) Key {
	return keyOf(fmt.Appendf(make([]byte, 0, 160), "%s %s %t %d %s", r.Layout, r.Board, r.ExtendedJumps, turn, p))
}

// SeatKey is the key of the games in which a player had a seat.
func SeatKey(player uuid.UUID, seat engine.Seat) Key { return keyOf(append(player[:], byte(seat))) }

// Outcome is how a game went on from a position. It is stored too: the move times two, plus one if the mover's side
// has rank 1, and negative if it shares that rank.
type Outcome int16

const holes = 121

// OutcomeOf takes the zero Move for a turn without one, the rank of the mover's side, and whether the game is drawn.
func OutcomeOf(m engine.Move, rank int, drawn bool) Outcome {
	o := (Outcome(m.From)*holes + Outcome(m.To)) * 2
	switch {
	case rank != 1:
		return o
	case drawn:
		return -(o + 1)
	}
	return o + 1
}

// Move returns the move that followed, or the zero Move.
func (o Outcome) Move() engine.Move {
	move := max(o, -o) / 2
	return engine.Move{From: engine.Hole(move / holes), To: engine.Hole(move % holes)}
}

// Won reports whether the side to move has rank 1 alone.
func (o Outcome) Won() bool { return o > 0 && o%2 == 1 }

// Drawn reports whether it shares rank 1.
func (o Outcome) Drawn() bool { return o < 0 }

// Visit is the first time that a game reached a position.
type Visit struct {
	Key     Key
	Ply     int
	Outcome Outcome
}

// Unrated is the stored rating of a game that is not rated. It is below any that a query can ask for.
const Unrated = math.MinInt16

// Visits is what the explorer keeps of a game.
type Visits struct {
	GameID    uuid.UUID
	CreatedAt time.Time
	Bots      bool
	Rating    int // of its weakest player, or Unrated
	Positions []Visit
	Seats     []Key
}

// PositionQuery picks the games that reached a position.
type PositionQuery struct {
	Filters

	Position Key
	Seats    []Key // if there are any, a game must have one of them
}

// Filters leave games out. One that is nil leaves out none.
type Filters struct {
	Bots      *bool
	Since     *time.Time // of its creation
	MinRating *int       // of its weakest player
}

// Count is the number of games that had one outcome.
type Count struct {
	Outcome Outcome
	Games   int
}

// Reached is a game, and the ply at which it first had a position.
type Reached struct {
	Game *game.Game
	Ply  int
}
