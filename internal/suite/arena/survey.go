package arena

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot"
)

// Table is a game for bots to finish: its rules, and the level in each seat.
type Table struct {
	Rules  engine.Rules
	Levels []int
	Seed   uint64
}

// NewTable returns the table for a seed, with levels up to topLevel. Seeds that count up go through
// every layout, and the diamond, under each mix of the rule options: 352 seeds cover them all.
func NewTable(seed uint64, topLevel int) Table {
	layouts := engine.Layouts()
	boards := uint64(len(layouts) + 1)
	r := engine.DefaultRules(layouts[seed%boards%uint64(len(layouts))])
	if seed%boards == boards-1 {
		r.Board = engine.Diamond
	}
	// The counts of boards and of mixes share no factor, so each pair comes up.
	r.ExtendedJumps, r.TargetLock, r.AntiSpoiling, r.PlayOn = seed&1 != 0, seed&2 != 0, seed&4 != 0, seed&8 != 0
	if seed&16 != 0 {
		r.StallLimit = 3
	}
	random := rand.New(rand.NewPCG(seed, 1)) //nolint:gosec // tables must be repeatable
	levels := make([]int, r.Layout.Seats())
	for seat := range levels {
		levels[seat] = bot.MinLevel + random.IntN(topLevel-bot.MinLevel+1)
	}
	return Table{r, levels, seed}
}

// Play plays the table's game from a random opening.
func (t Table) Play(ctx context.Context) (engine.State, error) {
	g, err := Opening(t.Rules, t.Seed)
	if err != nil {
		return engine.State{}, err
	}
	players := make([]Player, len(t.Levels))
	for seat, level := range t.Levels {
		players[seat] = Bot(level)
	}
	return Play(ctx, g, players, t.Seed)
}

// String says all that is needed to play the game again.
func (t Table) String() string {
	return fmt.Sprintf("seed %d, levels %v, %+v", t.Seed, t.Levels, t.Rules)
}
