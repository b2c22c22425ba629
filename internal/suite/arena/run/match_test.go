package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/ccp"
	"github.com/sternhalma/sternhalma/internal/suite/arena"
)

// With this argument, the test's own binary is an engine.
const beEngine = "be-an-engine"

func TestMain(m *testing.M) {
	if len(os.Args) != 2 || os.Args[1] != beEngine {
		os.Exit(m.Run())
	}
	if ccp.Serve(context.Background(), os.Stdin, os.Stdout, 2) != nil {
		os.Exit(1)
	}
}

func twoGames(t *testing.T, a, b string) (report, progress string) {
	t.Helper()
	var out, errs strings.Builder
	require.NoError(t, runMatch(t.Context(), &out, &errs, arena.Match{Rules: engine.DefaultRules(engine.Two), Games: 2}, a, b, time.Minute, 0))
	return out.String(), errs.String()
}

func TestAnEngineIsEvenWithItself(t *testing.T) {
	t.Parallel()
	command := os.Args[0] + " " + beEngine
	report, progress := twoGames(t, command, command)
	assert.Contains(t, report, "Sternhalma level 2 against Sternhalma level 2 scores 50.0% (95% interval 9.5% to 90.5%), Elo +0 (-393 to +393)")
	assert.Contains(t, report, " 0 forfeited")
	assert.Contains(t, progress, "1 of 2 games: ")
}

func TestAnEngineThatPlaysAnIllegalMoveForfeitsEachGame(t *testing.T) {
	t.Parallel()
	script := filepath.Join(t.TempDir(), "cheat.sh")
	require.NoError(t, os.WriteFile(script, []byte(`printf 'id name Cheat\033\n'
		while read -r command rest; do case $command in isready) echo readyok;; go) echo bestmove 60-61;; esac; done`), 0o600))

	report, progress := twoGames(t, "sh "+script, "1")
	assert.Regexp(t, `^Cheat\\x1b against level 1 .* 0 won, 0 drawn, 2 lost, 0 unfinished, 2 forfeited\n$`, report)
	assert.Contains(t, progress, `game 2 was forfeited by A, in seat 1 at ply 5: the engine played the illegal move "60-61"`)
	report, progress = twoGames(t, "1", "sh "+script)
	assert.Contains(t, progress, "game 1 was forfeited by B, in seat 1 ")
	assert.Contains(t, report, "2 won, 0 drawn, 0 lost")
}

// interrupter is progress whose first line ends the match.
type interrupter context.CancelFunc

func (interrupt interrupter) Write(b []byte) (int, error) {
	interrupt()
	return len(b), nil
}

func TestAnInterruptedMatchReportsTheGamesSoFar(t *testing.T) {
	t.Parallel()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var report strings.Builder
	err := runMatch(ctx, &report, interrupter(interrupt), arena.Match{Rules: engine.DefaultRules(engine.Two), Games: 10}, "1", "1", 0, 0)
	require.EqualError(t, err, "interrupted")
	assert.Regexp(t, `1 won, 0 drawn, 0 lost|0 won, 0 drawn, 1 lost`, report.String())
}

func TestAMatchThatCannotBePlayedIsRefused(t *testing.T) {
	t.Parallel()
	refusal := func(layout engine.Layout, b string, moveTime time.Duration) error {
		return runMatch(t.Context(), io.Discard, io.Discard, arena.Match{Rules: engine.DefaultRules(layout), Games: 2}, "1", b, moveTime, 0)
	}
	assert.ErrorContains(t, refusal(engine.Two, "6", 0), "from 1 to 5")
	assert.ErrorContains(t, refusal(engine.Two, "1", -1), "-movetime")
	assert.ErrorContains(t, refusal(engine.Two, "false", 0), `-b "false": the engine ended with exit status 1`)
	assert.ErrorContains(t, refusal(engine.Six, "false", 0), "only the layout two")
	assert.ErrorContains(t, runMatch(t.Context(), io.Discard, io.Discard, arena.Match{}, "1", "1", 0, -1), "-nodes")
}
