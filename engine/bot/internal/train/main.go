// Command train fits a table of the evaluation to quick games of self-play, and prints it. The same
// flags give the same table. Those in eval/tables were made like this, with -batches 2000 for three and six:
//
//	go run ./engine/bot/internal/train -layout four > four.txt
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot/internal/eval"
)

func main() {
	layout := flag.String("layout", "two", fmt.Sprint("the layout to fit a table to, one of ", eval.Trainable))
	batches := flag.Int("batches", 800, "the number of updates, each from about 4,000 moves")
	flag.Parse()

	weights, err := train(engine.Layout(*layout), *batches)
	if err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
	fmt.Print(eval.FormatWeights(weights))
}

func train(layout engine.Layout, batches int) ([]int16, error) {
	const batchMoves = 4000
	if !slices.Contains(eval.Trainable, layout) || batches < 1 {
		return nil, fmt.Errorf("-layout must be one of %v, and -batches at least 1", eval.Trainable)
	}
	// Every set plays on until it is home.
	rules := engine.DefaultRules(layout)
	rules.PlayOn, rules.AntiSpoiling = true, true
	start, err := engine.NewGame(rules, layout.Start(), 0)
	if err != nil {
		return nil, err
	}
	duel := layout == engine.Two
	m, p := newModel(duel), newPlayer(duel)
	for batch := range batches {
		table := eval.NewTable(m.rounded())
		for moves := 0; moves < batchMoves; {
			trails := p.play(start, table)
			m.learn(trails)
			for _, t := range trails {
				moves += len(t.visits)
			}
		}
		// The first steps are small, because the basic weights are far out, and large ones would wreck the play.
		done := float64(batch+1) / float64(batches)
		m.update(min(10*done, 1-done))
	}
	return m.rounded(), nil
}
