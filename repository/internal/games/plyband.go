package games

import (
	"context"
	"math"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// An index on games.ply would cost every move a new entry in each of the table's indexes. So unfinished games are
// indexed by a band of plies, which changes ten times in a game's first hundred moves.

// unknownBand is the band of a game that no release with bands has written. A search always reads it.
const unknownBand = -1

// PlyBand returns the band of a ply.
func PlyBand(ply int) int { return int(math.Sqrt(float64(ply))) }

// PlyBands returns the bands that can hold a game whose ply is in a range.
func PlyBands(minPly int, maxPly *int) []int {
	last := match.MaxPly
	if maxPly != nil {
		last = min(last, *maxPly)
	}
	bands := []int{unknownBand}
	for band := PlyBand(minPly); band <= PlyBand(last); band++ {
		bands = append(bands, band)
	}
	return bands
}

// RepairPlyBands gives the right band to the unfinished public games that a replica of schema 4 wrote last.
func (s *Store) RepairPlyBands(ctx context.Context) error {
	for {
		ids, err := db.List(ctx, s.DB, pgx.RowTo[uuid.UUID], `
			SELECT id FROM games WHERE finished_at IS NULL AND visibility = 'public' AND ply_band <> floor(sqrt(ply)) LIMIT 1000`)
		if len(ids) == 0 {
			return err
		}
		for _, id := range ids {
			if err := db.Exec(ctx, s.DB, `UPDATE games SET ply_band = floor(sqrt(ply)) WHERE id = $1`, id); err != nil {
				return err
			}
		}
	}
}
