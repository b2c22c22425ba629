package main

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot"
)

// badSteps is how far a backward move must fall short of the longest move to be planted as a blunder.
// A move averages three steps, so this is two moves' worth. A shorter retreat often builds a ladder.
const badSteps = 6

// perGame is the number of positions that are sampled from each game.
const perGame = 18

// study is a series of games, and how many moves to judge in it.
type study struct {
	series
	planted, played int
	strong          int // positions in which the top level's move is judged
}

// sample is the standing after a move, and how the game turned out.
type sample struct {
	score, margin float64 // of the mover
	chances       bot.Chances
	margins       []float64 // by seat
	game          int
	phase         int // which third of the game it is from
}

// findings are what a study saw.
type findings struct {
	layout                  engine.Layout
	samples                 []sample
	strong, played, planted verdicts
}

type verdicts []bot.Verdict

// count returns how many of the verdicts have one of the judgements.
func (all verdicts) count(judgements ...bot.Judgement) int {
	n := 0
	for _, v := range all {
		if slices.Contains(judgements, v.Judgement) {
			n++
		}
	}
	return n
}

func (s study) run(ctx context.Context) (findings, error) {
	f, random := findings{layout: s.layout}, newRandom(s.seed)
	var turns []turn
	err := s.each(ctx, func(game int, r race) error {
		for _, at := range spread(random, perGame, len(r.turns)) {
			t := r.turns[at]
			standing, err := bot.Assess(t.game, t.played)
			if err != nil {
				return err
			}
			turns = append(turns, t)
			f.samples = append(f.samples, sample{standing.Score, r.margins[t.game.Turn()], standing.Chances, r.margins, game, len(phases) * at / len(r.turns)})
		}
		return nil
	})
	if err != nil {
		return f, err
	}
	random.Shuffle(len(turns), func(i, j int) { turns[i], turns[j] = turns[j], turns[i] })
	if f.planted, err = judge(ctx, plant(random, turns, s.planted)); err != nil {
		return f, err
	}
	if f.played, err = judge(ctx, turns[:min(s.played, len(turns))]); err != nil {
		return f, err
	}
	f.strong, err = judgeStrong(ctx, turns[:min(s.strong, len(turns))])
	return f, err
}

func newRandom(seed uint64) *rand.Rand {
	return rand.New(rand.NewPCG(seed, 2)) //nolint:gosec // a study must be repeatable
}

// spread cuts the indexes below n into equal runs, and picks one at random from each.
func spread(random *rand.Rand, picks, n int) []int {
	at := make([]int, min(picks, n))
	for i := range at {
		from, to := i*n/len(at), (i+1)*n/len(at)
		at[i] = from + random.IntN(to-from)
	}
	return at
}

func judge(ctx context.Context, turns []turn) (verdicts, error) {
	all := make(verdicts, len(turns))
	for i, t := range turns {
		var err error
		if all[i], err = bot.Judge(ctx, t.game, t.played); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// plant puts a bad move into the first so many turns that offer one.
func plant(random *rand.Rand, turns []turn, count int) []turn {
	var planted []turn
	for _, t := range turns {
		if len(planted) == count {
			break
		}
		if moves := badMoves(&t.game); len(moves) > 0 {
			planted = append(planted, turn{t.game, moves[random.IntN(len(moves))]})
		}
	}
	return planted
}

// badMoves returns the moves that go backwards, and fall short of the longest by badSteps or more. It asks
// only the rules, so it owes nothing to the judge.
func badMoves(g *engine.Game) []engine.Move {
	rules, seat := g.Rules(), g.Turn()
	steps := func(m engine.Move) int {
		next := *g
		next.PlayUnchecked(m)
		return rules.Distance(g.Position(), seat) - rules.Distance(next.Position(), seat)
	}
	var moves []engine.Move
	longest := 0
	for _, path := range rules.LegalPaths(g.Position(), seat) {
		moves, longest = append(moves, path.Move()), max(longest, steps(path.Move()))
	}
	return slices.DeleteFunc(moves, func(m engine.Move) bool { return steps(m) >= 0 || longest-steps(m) < badSteps })
}

// judgeStrong judges the moves that the top level would make in the turns.
func judgeStrong(ctx context.Context, turns []turn) (verdicts, error) {
	turns = slices.Clone(turns)
	for i, t := range turns {
		choice, err := bot.Choose(ctx, t.game, bot.Options{Level: bot.MaxLevel, Seed: uint64(i)})
		if err != nil {
			return nil, err
		}
		turns[i].played = choice.Move
	}
	return judge(ctx, turns)
}
