package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/sternhalma/sternhalma/engine/bot"
)

var phases = [...]string{"First third", "Second third", "Last third"}

func (f findings) inPhase(phase int) []sample {
	return slices.DeleteFunc(slices.Clone(f.samples), func(s sample) bool { return s.phase != phase })
}

// report writes the findings as Markdown tables.
func report(w io.Writer, all []findings) {
	fmt.Fprint(w, "Slope; error against error without a score\n\n| Layout |")
	for _, name := range phases {
		fmt.Fprintf(w, " %s |", name)
	}
	fmt.Fprint(w, " Given 60–80%: mean, first |\n|---|---|---|---|---|\n")
	var pooled []sample
	for _, f := range all {
		fmt.Fprintf(w, "| `%s` |", f.layout)
		for phase := range phases {
			line := fitMargins(f.inPhase(phase))
			fmt.Fprintf(w, " %.2f ± %.2f; %.2f against %.2f |", line.slope, line.slopeError, line.miss, line.spread)
		}
		given, won := binOf(f.samples, 0.6, 0.8).shares()
		fmt.Fprintf(w, " %.0f%%, %.0f%% |\n", given, won)
		pooled = append(pooled, f.samples...)
	}

	fmt.Fprint(w, "\n| Chance | Seats | Mean chance | Finished first |\n|---|---|---|---|\n")
	edges := []float64{0, 0.0005, 0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95, 0.9995, 1.0005}
	for i, high := range edges[1:] {
		b := binOf(pooled, edges[i], high)
		given, won := b.shares()
		fmt.Fprintf(w, "| %.0f–%.0f%% | %d | %.1f%% | %.1f%% |\n", 100*edges[i], 100*high, b.seats, given, won)
	}

	fmt.Fprint(w, "\n| Called a mistake or a blunder | Planted moves | Level 3's | Level 5's |\n|---|---|---|---|\n")
	for _, f := range all {
		fmt.Fprintf(w, "| `%s` |", f.layout)
		for _, judged := range []verdicts{f.planted, f.played, f.strong} {
			fmt.Fprintf(w, " %d of %d |", judged.count(bot.Mistake, bot.Blunder), len(judged))
		}
		fmt.Fprintln(w)
	}
}

// shares returns the mean chance of the seats, and how many finished first, as percentages.
func (b bin) shares() (given, won float64) {
	seats := float64(max(b.seats, 1))
	return 100 * b.given / seats, 100 * float64(b.won) / seats
}
