package ccp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot"
)

const (
	// maxTop is the most moves that [bot.Analyze] lists.
	maxTop = 5
	// replyTime is kept back from a move's time, for the search to stop and its answer to arrive.
	replyTime = 10 * time.Millisecond
	// carefulLevel is the lowest that a limit on nodes or depth leads to. The one below does as much work, and errs on purpose.
	carefulLevel = 2
	// policyScale is the loss, in moves, that divides a move's policy by e.
	policyScale = 0.5
)

// search is one go or analyze command.
type search struct {
	game              engine.Game
	options           bot.Options
	time              time.Duration
	nodes, depth, top int
}

// BankShare returns the time to spend on one move out of a bank. A game takes a player about 35 moves.
func BankShare(left, increment time.Duration) time.Duration {
	return min(left/20+increment/2, left/2)
}

func (s *session) newSearch(args []string) (search, error) {
	if s.game == nil {
		return search{}, errors.New("the last position was refused: send another")
	}
	const unlimited = math.MaxInt32
	limits := map[string]int{
		"movetime": unlimited, "wtime": unlimited, "btime": unlimited, "winc": 0, "binc": 0,
		"nodes": unlimited, "depth": unlimited, "topk": maxTop,
	}
	// Words that are not known are passed over, since a move under the other limits is better than a forfeit.
	for i, name := range args {
		if _, known := limits[name]; !known {
			continue
		}
		if i+1 == len(args) {
			return search{}, fmt.Errorf("%s needs a number", name)
		}
		var err error
		if limits[name], err = parseCount(name, args[i+1]); err != nil {
			return search{}, err
		}
	}
	ms := func(name string) time.Duration { return time.Duration(limits[name]) * time.Millisecond }
	colour := [...]string{"w", "b"}[s.game.Turn()]
	allowed := min(ms("movetime"), BankShare(ms(colour+"time"), ms(colour+"inc")))
	return search{
		game: *s.game,
		// The game has no history, so it is the ply that varies the play when a position comes round again.
		options: bot.Options{Level: s.options.Level, Seed: s.options.Seed<<32 + uint64(s.ply)},
		time:    allowed - min(allowed/10, replyTime),
		nodes:   limits["nodes"], depth: limits["depth"], top: max(1, min(limits["topk"], maxTop)),
	}, nil
}

// run analyses the game. Each level has a fixed budget, so under a limit on nodes or depth it climbs the levels,
// and keeps the answer of the last that stayed within it.
func (s search) run(ctx context.Context, top int) (best bot.Analysis, err error) {
	first := s.options.Level
	if min(s.nodes, s.depth) < math.MaxInt32 {
		first = min(first, carefulLevel)
	}
	for level := first; level <= s.options.Level; level++ {
		a, err := bot.Analyze(ctx, s.game, bot.Options{Level: level, Seed: s.options.Seed}, top)
		if err != nil {
			return best, err
		}
		if level > first && (a.Nodes > s.nodes || a.Depth > s.depth || ctx.Err() != nil && a.Depth < best.Depth) {
			break
		}
		if best = a; a.Nodes >= s.nodes || a.Depth >= s.depth {
			break
		}
	}
	return best, nil
}

func bestMove(ctx context.Context, s search) (string, error) {
	a, err := s.run(ctx, 1)
	if err != nil {
		return "", err
	}
	line, err := formatLine(s.game, a.Line...)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("info depth %d nodes %d score cp %d pv %s\nbestmove %s",
		a.Depth, a.Nodes, int(math.Round(100*a.Score)), strings.Join(line, " "), line[0]), nil
}

// analysis gives scores the shape of a network's output: a value from -1 to 1, and policies that add up to 1.
func analysis(ctx context.Context, s search) (string, error) {
	a, err := s.run(ctx, s.top)
	if err != nil {
		return "", err
	}
	type move struct {
		Move   string  `json:"move"`
		Policy float64 `json:"policy"`
	}
	round := func(x float64) float64 { return math.Round(1000*x) / 1000 }
	weight := func(m bot.ScoredMove) float64 { return math.Exp((m.Score - a.Top[0].Score) / policyScale) }
	total := 0.0
	for _, m := range a.Top {
		total += weight(m)
	}
	var moves []move
	for _, m := range a.Top {
		line, err := formatLine(s.game, m.Move)
		if err != nil {
			return "", err
		}
		moves = append(moves, move{line[0], round(weight(m) / total)})
	}
	encoded, err := json.Marshal(struct {
		Value float64 `json:"value"`
		Moves []move  `json:"moves"`
	}{round(2*a.Top[0].Chances[s.game.Turn()] - 1), moves})
	return "analysis " + string(encoded), err
}

// formatLine gives the whole path of each of a sequence of moves.
func formatLine(g engine.Game, moves ...engine.Move) (line []string, err error) {
	for _, m := range moves {
		path, err := g.Play(m)
		if err != nil {
			return nil, err
		}
		line = append(line, formatPath(path))
	}
	return line, nil
}
