package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot"
	"github.com/sternhalma/sternhalma/internal/suite/arena" //nolint:depguard // a tool, which no program imports
)

var errUnfinished = errors.New("a seat did not get home: the game ended")

// level plays every seat of every game.
const level = 3

// turn is a move, and the game as it stood before it.
type turn struct {
	game   engine.Game
	played engine.Move
}

// race is a game between bots, and by how many moves each seat won or lost it.
type race struct {
	turns   []turn
	movers  []engine.Seat // of each move, until all seats were home
	margins []float64     // by seat
}

// series is a run of games with consecutive seeds.
type series struct {
	layout engine.Layout
	seed   uint64 // of the first game
	games  int
	cache  string // a directory that keeps the moves of each game, or ""
}

// each plays the games, or reads them from the cache, and hands each to visit.
func (s series) each(ctx context.Context, visit func(game int, r race) error) error {
	for game := range s.games {
		r, err := s.race(ctx, s.seed+uint64(game))
		if err == nil {
			err = visit(game, r)
		}
		if errors.Is(err, errUnfinished) { // it has no margin
			fmt.Fprintf(os.Stderr, "calibrate: leaving out seed %d of %s: %v\n", s.seed+uint64(game), s.layout, err)
		} else if err != nil {
			return fmt.Errorf("%s, seed %d: %w", s.layout, s.seed+uint64(game), err)
		}
	}
	return nil
}

func (s series) race(ctx context.Context, seed uint64) (race, error) {
	var moves []byte // the two holes of each
	choose := func(g engine.Game, _ int) (engine.Move, error) {
		choice, err := bot.Choose(ctx, g, bot.Options{Level: level, Seed: seed})
		moves = append(moves, byte(choice.Move.From), byte(choice.Move.To))
		return choice.Move, err
	}
	if s.cache == "" {
		return playRace(s.layout, seed, choose)
	}

	file := filepath.Join(s.cache, fmt.Sprintf("%s-%d", s.layout, seed))
	moves, err := os.ReadFile(filepath.Clean(file))
	if errors.Is(err, fs.ErrNotExist) {
		r, err := playRace(s.layout, seed, choose)
		if err != nil {
			return r, err
		}
		return r, os.WriteFile(file, moves, 0o600) //nolint:gosec // the directory is the caller's choice
	} else if err != nil {
		return race{}, err
	}
	return playRace(s.layout, seed, func(_ engine.Game, i int) (engine.Move, error) {
		if 2*i+1 >= len(moves) {
			return engine.Move{}, fmt.Errorf("%s is cut short: delete it", file)
		}
		return engine.Move{From: engine.Hole(moves[2*i]), To: engine.Hole(moves[2*i+1])}, nil
	})
}

// playRace plays a game from one of the arena's openings, and asks next for the move at each index. The
// losers then play on until they are home too, which shows by how much they lost.
func playRace(layout engine.Layout, seed uint64, next func(engine.Game, int) (engine.Move, error)) (race, error) {
	rules := engine.DefaultRules(layout)
	g, err := arena.Opening(rules, seed)
	if err != nil {
		return race{}, err
	}
	var r race
	for decided := false; ; decided = true {
		for !g.Over() {
			m, err := next(g, len(r.movers))
			if err != nil {
				return race{}, err
			}
			if !decided {
				r.turns = append(r.turns, turn{g, m})
			}
			r.movers = append(r.movers, g.Turn())
			if _, err := g.Play(m); err != nil {
				return race{}, err
			}
		}
		if !arena.Finished(g.State()) {
			return race{}, fmt.Errorf("%w by %s", errUnfinished, g.State().Ending)
		}
		seat, ok := nextRacer(&g, r.movers[len(r.movers)-1])
		if !ok {
			r.margins = margins(layout, r.movers)
			return r, nil
		}
		if g, err = engine.GameAt(rules, g.Position(), seat); err != nil {
			return race{}, err
		}
	}
}

// nextRacer returns the first seat after the last mover that is not home.
func nextRacer(g *engine.Game, last engine.Seat) (engine.Seat, bool) {
	seats := engine.Seat(g.Rules().Layout.Seats())
	for i := range seats {
		if seat := (last + 1 + i) % seats; !g.State().Seats[seat].Home {
			return seat, true
		}
	}
	return engine.NoSeat, false
}

// margins compares each seat's side with the first other side to get home, given who made each move
// until all were. The margin is the moves that the later side's last seat still needed, less half a
// move, so that the closest win is +0.5 and the closest loss -0.5.
func margins(layout engine.Layout, movers []engine.Seat) []float64 {
	homeAt := map[int]int{} // by side, the index of its last move
	for i, seat := range movers {
		homeAt[layout.Side(seat)] = i
	}
	between := func(first, last int) float64 {
		moves := -0.5
		for _, seat := range movers[first+1 : last+1] {
			if seat == movers[last] {
				moves++
			}
		}
		return moves
	}
	all := make([]float64, layout.Seats())
	for seat := range all {
		ours, rival := homeAt[layout.Side(engine.Seat(seat))], len(movers)
		for _, at := range homeAt {
			if at != ours {
				rival = min(rival, at)
			}
		}
		if ours < rival {
			all[seat] = between(ours, rival)
		} else {
			all[seat] = -between(rival, ours)
		}
	}
	return all
}
