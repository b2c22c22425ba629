package main

import (
	"fmt"

	"github.com/sternhalma/sternhalma/engine"
)

// maxPerftDepth is already more than anyone waits for.
const maxPerftDepth = 10

type perftCommand struct {
	Layout        string `default:"two" help:"The layout, such as two or six_teams."`
	Depth         int    `required:"" help:"The length of the sequences, 0 to 10. Each one more takes about 30 times as long."`
	ExtendedJumps bool   `help:"Allow jumps over a distant marble."`
	Board         string `default:"star" help:"The board: star or diamond."`
}

func (c *perftCommand) Run() error {
	if c.Depth < 0 || c.Depth > maxPerftDepth {
		return fmt.Errorf("give a --depth from 0 to %d", maxPerftDepth)
	}
	rules := engine.DefaultRules(engine.Layout(c.Layout))
	rules.Board, rules.ExtendedJumps = engine.Board(c.Board), c.ExtendedJumps
	if err := rules.Validate(); err != nil {
		return err
	}
	fmt.Println(rules.Perft(c.Depth))
	return nil
}
