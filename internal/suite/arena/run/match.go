package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot"
	"github.com/sternhalma/sternhalma/internal/ccp"
	"github.com/sternhalma/sternhalma/internal/platform/terminal"
	"github.com/sternhalma/sternhalma/internal/suite/arena"
)

// progressEvery is the least time between two lines of progress.
const progressEvery = 2 * time.Second

func parseLevel(text string) (int, error) {
	level, err := strconv.Atoi(text)
	if err != nil || level < bot.MinLevel || level > bot.MaxLevel {
		return 0, fmt.Errorf("levels must be from %d to %d", bot.MinLevel, bot.MaxLevel)
	}
	return level, nil
}

func isCommand(side string) bool {
	_, err := strconv.Atoi(side)
	return err != nil
}

// runMatch plays a match between the sides a and b. If it is interrupted, it reports the games that were finished.
func runMatch(ctx context.Context, out, progress io.Writer, match arena.Match, a, b string, moveTime time.Duration, nodes int) error {
	if moveTime < 0 || moveTime > time.Hour {
		return errors.New("-movetime must be from 0 to 1h")
	}
	if nodes < 0 {
		return errors.New("-nodes cannot be negative")
	}
	if isCommand(a) || isCommand(b) {
		if match.Rules.Layout != engine.Two {
			return errors.New("an engine can play only the layout two")
		}
		match.Rules, moveTime = ccp.Rules(), cmp.Or(moveTime, time.Second)
	}
	var sides [2]side
	for i, text := range []string{a, b} {
		defer sides[i].engine.Close()
		if err := sides[i].start(ctx, text, moveTime, nodes); err != nil {
			return fmt.Errorf("-%c %q: %w", "ab"[i], text, err)
		}
	}
	match.A, match.B = sides[0].player, sides[1].player

	var shown time.Time
	match.Progress = func(sofar arena.Result, forfeit error) {
		if forfeit != nil {
			fmt.Fprintf(progress, "game %d was forfeited by %v\n", sofar.Games(), forfeit)
		}
		if time.Since(shown) >= progressEvery {
			shown = time.Now()
			fmt.Fprintf(progress, "%d of %d games: %d won, %d drawn, %d lost\n", sofar.Games(), match.Games, sofar.Wins, sofar.Draws, sofar.Losses)
		}
	}
	result, err := match.Run(ctx)
	if result.Games() > 0 {
		fmt.Fprintf(out, "%s against %s scores %s\n", sides[0].name, sides[1].name, result)
	}
	if err != nil && ctx.Err() != nil {
		return errors.New("interrupted")
	}
	return err
}

// side is a bot or an engine.
type side struct {
	name   string
	player arena.Player
	engine ccp.Engine // unused by a bot
}

func (s *side) start(ctx context.Context, text string, moveTime time.Duration, nodes int) error {
	if isCommand(text) {
		s.engine.Command = strings.Fields(text)
		if err := s.engine.Start(ctx); err != nil {
			return err
		}
		s.name, s.player = terminal.Escape(s.engine.Name()), arena.Outside(&s.engine, moveTime)
		return nil
	}
	level, err := parseLevel(text)
	if s.name, s.player = fmt.Sprint("level ", level), arena.LimitedBot(level, nodes); moveTime > 0 {
		s.player = arena.Timed(s.player, moveTime)
	}
	return err
}
