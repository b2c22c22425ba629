// Command run plays a match between two sides, each a bot or an engine that speaks CCP; or with -survey,
// games in every layout and under every rule option, to check that they all finish. With -records,
// it writes games for "sternhalma import" to load.
//
// An engine forfeits a game if it crashes, floods its output, plays an illegal move or is 10 seconds late. A game
// that reaches the turn limit goes to the side that is nearer home, and is also counted as unfinished: the draws
// of the CCERL rating list do not apply. An interrupt prints the result so far.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/suite/arena"
)

func main() {
	// Engines have process groups of their own, so an interrupt must come through here to end them.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "arena:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	var (
		a        = flag.String("a", "3", "the side whose score is reported: a level, or the command of a CCP engine; with -survey or -records, the highest level")
		b        = flag.String("b", "2", "the player of all other sides")
		moveTime = flag.Duration("movetime", 0, "the time for each move of a match; by default 1s with an engine, and otherwise no limit")
		nodes    = flag.Int("nodes", 0, "the most positions that a bot may search for a move of a match; by default, its level's budget")
		games    = flag.Int("games", 100, "the number of games; in a match, each opening is played once from each side")
		layout   = flag.String("layout", string(engine.Two), "the layout of a match, or of the records")
		seed     = flag.Uint64("seed", 1, "the seed of the first game")
		survey   = flag.Bool("survey", false, "play mixed levels under all rules, which takes 352 games, and list those that do not finish")
		records  = flag.Bool("records", false, "play mixed levels, and write each game's record to standard output")
	)
	flag.Parse()
	topLevel, err := parseLevel(*a)
	switch {
	case flag.NArg() > 0:
		return fmt.Errorf("%q is not a flag", flag.Arg(0))
	case err != nil && (*records || *survey):
		return err
	case *records && *survey:
		return errors.New("give -records or -survey, not both")
	case *games < 1:
		return errors.New("-games must be at least 1")
	case *records:
		return writeRecords(ctx, os.Stdout, engine.DefaultRules(engine.Layout(*layout)), *seed, *games, topLevel)
	case *survey:
		return runSurvey(ctx, *seed, *games, topLevel)
	}
	match := arena.Match{Rules: engine.DefaultRules(engine.Layout(*layout)), Games: *games, Seed: *seed}
	return runMatch(ctx, os.Stdout, os.Stderr, match, *a, *b, *moveTime, *nodes)
}

func runSurvey(ctx context.Context, seed uint64, games, topLevel int) error {
	unfinished := 0
	for i := range uint64(games) {
		table := arena.NewTable(seed+i, topLevel)
		end, err := table.Play(ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", table, err)
		}
		if !arena.Finished(end) {
			unfinished++
			fmt.Printf("%s: ended by %s in %s\n", table, end.Ending, end.Position)
		}
	}
	if unfinished > 0 {
		return fmt.Errorf("%d of %d games did not finish", unfinished, games)
	}
	fmt.Printf("all %d games finished\n", games)
	return nil
}
