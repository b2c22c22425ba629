package archive

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/player"
)

// Stats sum up a player's finished games.
type Stats struct {
	Layouts []Results // most played first
	Streak  int       // how many of the last games to end were won
	// These are the first games to set each best. One that is not set is zero.
	FastestWin, LongestJump Bests
}

// Results are a player's finished games in one layout.
type Results struct {
	Layout             engine.Layout
	Played, Won, Drawn int
	AverageRank        float64
}

// Lost returns the number of games that were neither won nor drawn.
func (r Results) Lost() int { return r.Played - r.Won - r.Drawn }

// Meeting is a finished game in which a player and an opponent were on different sides.
type Meeting struct {
	Bests              // the player's
	Layout             engine.Layout
	Rank, OpponentRank int
}

// Stats returns a player's statistics. Only they see those of their games that are not public.
// With an opponent, it covers the games between the two, all of which either may see, and whoever ranked ahead has won.
func (s *Archive) Stats(ctx context.Context, c player.Caller, id, opponent uuid.UUID) (Stats, error) {
	switch opponent {
	case uuid.Nil:
		return s.Store.Stats(ctx, id, c.ID != id)
	case id:
		return Stats{}, fault.BadField("opponent", fault.Conflict, "give another player than the one in the path")
	}
	meetings, err := s.Store.Meetings(ctx, id, opponent, c.ID != id && c.ID != opponent)
	return headToHead(meetings), err
}

// headToHead takes meetings in the order of their ends.
func headToHead(meetings []Meeting) (stats Stats) {
	results, rankSums := map[engine.Layout]Results{}, map[engine.Layout]int{}
	for _, m := range meetings {
		r := results[m.Layout]
		r.Played++
		switch {
		case m.Rank < m.OpponentRank:
			r.Won, stats.Streak = r.Won+1, stats.Streak+1
		case m.Rank == m.OpponentRank:
			r.Drawn, stats.Streak = r.Drawn+1, 0
		default:
			stats.Streak = 0
		}
		results[m.Layout], rankSums[m.Layout] = r, rankSums[m.Layout]+m.Rank
		if m.WinMoves > 0 && m.WinMoves < cmp.Or(stats.FastestWin.WinMoves, math.MaxInt) {
			stats.FastestWin = m.Bests
		}
		if m.Jumps > stats.LongestJump.Jumps {
			stats.LongestJump = m.Bests
		}
	}
	for layout, r := range results {
		r.Layout, r.AverageRank = layout, math.Round(float64(100*rankSums[layout])/float64(r.Played))/100
		stats.Layouts = append(stats.Layouts, r)
	}
	slices.SortFunc(stats.Layouts, func(a, b Results) int { return cmp.Or(b.Played-a.Played, cmp.Compare(a.Layout, b.Layout)) })
	return stats
}
