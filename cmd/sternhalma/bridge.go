package main

import (
	"context"
	"errors"
	"log"
	"os"
	"strings"
	"time"

	"github.com/sternhalma/sternhalma/internal/bridge"
	"github.com/sternhalma/sternhalma/internal/ccp"
)

type bridgeCommand struct {
	URL      string        `required:"" help:"The server's address, such as http://127.0.0.1:8080."`
	MoveTime time.Duration `default:"1s" help:"The most that the engine thinks for a move, from 1ms to 1h. A short clock lowers it."`
	Command  []string      `arg:"" help:"The engine's program and its arguments, after --."`
}

func (c *bridgeCommand) Run(ctx context.Context) error {
	// The token has no flag, because any user of the machine can read a command line.
	token := strings.TrimSpace(os.Getenv("STERNHALMA_TOKEN"))
	switch {
	case token == "":
		return errors.New("set STERNHALMA_TOKEN to the token of the engine's player")
	case c.MoveTime < time.Millisecond || c.MoveTime > time.Hour:
		return errors.New("give a --move-time from 1ms to 1h")
	}
	return bridge.Run(ctx, bridge.Config{
		URL: c.URL, Token: token, Command: c.Command, MoveTime: c.MoveTime, Grace: ccp.Grace,
		Log: log.New(os.Stderr, "", log.LstdFlags),
	})
}

func (*bridgeCommand) Help() string {
	return `The bridge accepts invitations under CCP's rules. It declines all others, and every draw and takeback.
It plays the game with the least time left first, and does not poll while the engine thinks, so keep --move-time well below the shortest clock.

If the server cannot be reached, the bridge repeats its request until it is answered. If the token is refused, it exits.

An engine fails if it crashes, plays an illegal move, writes 4 MiB for one command or 64 KiB in a line, or is 10 seconds late (less on a short clock).
The bridge then logs the position and the end of the engine's standard error, restarts it and asks again. After three failures in one turn, it resigns.

The engine's environment lacks DATABASE_URL and every STERNHALMA_ variable.`
}
