package main

import (
	"context"
	"os"

	"github.com/sternhalma/sternhalma/internal/ccp"
)

type ccpCommand struct {
	Level int `default:"5" help:"The bot's strength, 1 to 5."`
}

func (c *ccpCommand) Run(ctx context.Context) error {
	return ccp.Serve(ctx, os.Stdin, os.Stdout, c.Level)
}

func (*ccpCommand) Help() string {
	return `Besides the commands that every engine must answer, it takes these:

	protocol, stop, position startpos
	setoption name Level value 3   Set Level or Seed.
	go wtime MS btime MS           Spend up to a twentieth of the mover's time.
	go nodes N, go depth N         Play as the highest level within the limit.
	analyze topk N                 List up to 5 moves, and the position's value from -1 to 1.

Each level has a fixed budget of work, so a limit can only make it weaker. "score cp 100" is a lead of one move.`
}
