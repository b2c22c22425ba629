package rating

import (
	"math"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/paging"
)

// Standing is a player's rating.
type Standing struct {
	Player      game.Player
	Rating      Rating
	Games       int // rated and finished
	Provisional bool
}

// Board picks the players on a leaderboard. The zero Board has all the people.
type Board struct {
	Established *bool
	Engines     bool // adds them
}

// Point is an entry in a player's history: what their nth rated game did to their rating.
type Point struct {
	GameID        uuid.UUID // uuid.Nil if the viewer may not learn it
	Nth           int
	At            time.Time
	Before, After Rating
}

// Place is how far paging has come down the leaderboard. The zero Place is above the first row.
type Place struct {
	PlayerID    uuid.UUID
	Established bool
	Ordinal     float64
	Rank        int // carried along, as counting the rows above would cost more on each page
}

// String returns the form that clients hold.
func (p Place) String() string {
	var established uint64
	if p.Established {
		established = 1
	}
	return paging.EncodeCursor(p.PlayerID, math.Float64bits(p.Ordinal), uint64(p.Rank), established)
}

// ParsePlace reads what [Place.String] wrote. An empty string is the zero Place.
func ParsePlace(s string) (Place, error) {
	if s == "" {
		return Place{}, nil
	}
	id, numbers, ok := paging.DecodeCursor(s, 3)
	if !ok || numbers[1] == 0 || numbers[1] > math.MaxInt32 || numbers[2] > 1 {
		return Place{}, paging.ErrBadCursor
	}
	ordinal := math.Float64frombits(numbers[0])
	if math.IsNaN(ordinal) || math.IsInf(ordinal, 0) {
		return Place{}, paging.ErrBadCursor
	}
	return Place{PlayerID: id, Established: numbers[2] == 1, Ordinal: ordinal, Rank: int(numbers[1])}, nil
}
