package repository

import (
	"math"

	"github.com/sternhalma/sternhalma/internal/game"
)

// An index on games.ply would cost every move a new entry in each of the table's indexes. So unfinished games are
// indexed by a band of plies, which changes ten times in a game's first hundred moves.

// plyBand returns the band of a ply.
func plyBand(ply int) int { return int(math.Sqrt(float64(ply))) }

// plyBands returns the bands that can hold a game whose ply is in a range.
func plyBands(minPly int, maxPly *int) []int {
	last := game.MaxPly
	if maxPly != nil {
		last = min(last, *maxPly)
	}
	bands := []int{} // not nil, which a search takes for no filter
	for band := plyBand(minPly); band <= plyBand(last); band++ {
		bands = append(bands, band)
	}
	return bands
}
