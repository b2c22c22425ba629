package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/record"
	"github.com/sternhalma/sternhalma/internal/suite/arena"
)

// Even weak players know some openings, so a seat's first moves are made at no less than openingLevel, but for the odd
// whim. A bot picks by chance among moves of nearly equal worth, which gives a few main lines and many side lines.
const (
	openingMoves = 4
	openingLevel = 2
	whimOneIn    = 4
)

// writeRecords plays games between bots of mixed levels, and writes the record of each as it ends.
func writeRecords(ctx context.Context, out io.Writer, rules engine.Rules, seed uint64, games, topLevel int) error {
	if err := rules.Validate(); err != nil {
		return err
	}
	for i := range uint64(games) {
		if err := ctx.Err(); err != nil {
			return err
		}
		g, err := playRecorded(ctx, rules, seed+i, topLevel)
		if err != nil {
			return fmt.Errorf("seed %d: %w", seed+i, err)
		}
		if _, err := fmt.Fprintf(out, "%s\n", record.Write(g, g.Unsaved)); err != nil {
			return err
		}
	}
	return nil
}

// playRecorded returns the same game, with the same id, whenever its arguments are the same.
func playRecorded(ctx context.Context, rules engine.Rules, seed uint64, topLevel int) (*game.Game, error) {
	random := rand.New(rand.NewPCG(seed, 0)) //nolint:gosec // games must be repeatable
	setup := game.Setup{Rules: rules, Start: rules.Layout.Start()}
	levels := make([]int, rules.Layout.Seats())
	for seat := range levels {
		levels[seat] = bot.MinLevel + random.IntN(topLevel-bot.MinLevel+1)
		setup.Seats = append(setup.Seats, game.Seat{Label: fmt.Sprint(game.BotLabel, levels[seat])})
	}
	id := uuid.NewSHA1(uuid.Nil, fmt.Append(nil, rules.Layout, seed, levels))
	history, err := game.NewImporter(id, uuid.Nil, setup, time.Time{})
	if err != nil {
		return nil, err
	}
	g, err := engine.NewGame(rules, setup.Start, setup.FirstSeat)
	if err != nil {
		return nil, err
	}
	for !g.Over() {
		level := levels[g.Turn()]
		if g.State().Seats[g.Turn()].Moves < openingMoves && random.IntN(whimOneIn) > 0 {
			level = max(level, openingLevel)
		}
		move, err := arena.Bot(level)(ctx, g, seed)
		if err != nil {
			return nil, err
		}
		if err := history.Move(engine.Path{move.From, move.To}); err != nil {
			return nil, err
		}
		g.PlayUnchecked(move)
	}
	return history.Finish(), nil
}
