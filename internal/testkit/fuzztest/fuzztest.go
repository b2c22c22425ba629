// Package fuzztest gives fuzz targets a corpus that is the same on every run.
//
// go test -fuzz cannot be seeded, so in CI it could fail a commit that passed before. A plain go test runs a target on
// its corpus alone, and [Seed] makes that corpus as large as the -mutants flag asks.
package fuzztest

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
)

var mutants = flag.Int("mutants", 200, "how many changed samples each fuzz target gets")

// Seed adds samples, and random changes of them, to the corpus of a target that takes a string.
func Seed(f *testing.F, samples ...string) {
	f.Helper()
	samples = slices.Sorted(slices.Values(samples)) // they may come from a map
	for _, sample := range samples {
		f.Add(sample)
	}
	r := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // it is meant to repeat
	for range *mutants {
		text := samples[r.IntN(len(samples))]
		for range 1 + r.IntN(3) {
			text = mutate(r, text, samples[r.IntN(len(samples))])
		}
		f.Add(text)
	}
}

// mutate replaces a short piece of a text with nothing, itself twice, a piece of another text, or other bytes.
func mutate(r *rand.Rand, text, other string) string {
	from, to := span(r, text)
	var piece string
	switch r.IntN(5) {
	case 0:
	case 1:
		piece = text[from:to] + text[from:to]
	case 2:
		start, end := span(r, other)
		piece = other[start:end]
	case 3:
		piece = string([]byte{byte(r.Uint32())})
	default: // of the same length, for formats that have only one
		start, _ := span(r, other)
		piece = other[start:min(len(other), start+to-from)]
	}
	return text[:from] + piece + text[to:]
}

func span(r *rand.Rand, text string) (from, to int) {
	from = r.IntN(len(text) + 1)
	return from, min(len(text), from+r.IntN(1<<r.IntN(5)+1))
}
