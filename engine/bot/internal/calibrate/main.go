// Command calibrate measures the bots' scores over seeded games between bots: how well a score predicts the
// margin, how well the chances predict the winner, and how the judge treats bad moves and strong ones.
// With -fit, it fits the forecast to other games instead, and prints the source of forecast/models.go.
// Do that after a change to the basic weights or to level 3, and then report with a new -seed:
//
//	go run ./engine/bot/internal/calibrate -fit > models.txt && mv models.txt engine/bot/internal/forecast/models.go
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/sternhalma/sternhalma/engine"
)

// The games that the forecast is fitted to. A report's come after them.
const (
	fitSeed  = 100_000
	fitGames = 400
)

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "calibrate:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, w io.Writer) error {
	var s study
	fit := flag.Bool("fit", false, "fit every layout to its own fixed games; of the other flags, only -cache applies")
	names := flag.String("layouts", "", "the layouts, with commas between them (default all)")
	flag.StringVar(&s.cache, "cache", "", "a directory that keeps the games for the next run; empty it when level 3 changes")
	flag.Uint64Var(&s.seed, "seed", 920_000, "the seed of the first game")
	flag.IntVar(&s.games, "games", 300, "the number of games in each layout")
	flag.IntVar(&s.planted, "planted", 200, "the number of bad moves to judge in each layout")
	flag.IntVar(&s.played, "played", 100, "the number of level 3's moves to judge in each layout")
	flag.IntVar(&s.strong, "strong", 10, "the number of level 5's moves to judge in each layout")
	flag.Parse()
	switch {
	case flag.NArg() > 0:
		return fmt.Errorf("%q is not a flag", flag.Arg(0))
	case s.games < 2:
		return errors.New("a report needs at least 2 -games")
	case min(s.planted, s.played, s.strong) < 0:
		return errors.New("-planted, -played and -strong cannot be negative")
	case *fit:
		return fitAll(ctx, w, s.cache)
	}

	layouts := engine.Layouts()
	if *names != "" {
		layouts = nil
		for name := range strings.SplitSeq(*names, ",") {
			if !slices.Contains(engine.Layouts(), engine.Layout(name)) {
				return fmt.Errorf("%q is not a layout: choose from %v", name, engine.Layouts())
			}
			layouts = append(layouts, engine.Layout(name))
		}
	}
	var all []findings
	for _, s.layout = range layouts {
		f, err := s.run(ctx)
		if err != nil {
			return err
		}
		all = append(all, f)
	}
	report(w, all)
	return nil
}

func fitAll(ctx context.Context, w io.Writer, cache string) error {
	layouts := engine.Layouts()
	observed := make([][]observation, len(layouts))
	for i, layout := range layouts {
		var err error
		if observed[i], err = (series{layout, fitSeed, fitGames, cache}).observe(ctx); err != nil {
			return err
		}
	}
	writeModels(w, layouts, fitModels(layouts, observed))
	return nil
}
