package ccp

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/sternhalma/sternhalma/engine"
)

const (
	// Grace is how long an engine may usually overrun its time before it counts as hung.
	Grace = 10 * time.Second
	// startTime leaves room to load a network, or for "go run" to compile.
	startTime = 30 * time.Second
	// startHint names the usual mistake in a new engine, whose language buffers what it writes to a pipe.
	startHint = "it must answer isready with readyok, and flush its output after each line"
)

// Engine runs a program that speaks CCP, and trusts nothing that it does. Whatever goes wrong, the program is
// killed, and the next call starts it afresh. Errors quote its output, so they are safe to print.
// An Engine is for one goroutine.
type Engine struct {
	Command []string // the program and its arguments

	name    string
	process *process // nil while none runs
}

// Name returns what the engine last called itself, or else its program. It is a stranger's text.
func (e *Engine) Name() string {
	if e.name == "" {
		return e.Command[0]
	}
	return e.name
}

// Start starts the program, unless it runs already, and waits until it is ready.
func (e *Engine) Start(ctx context.Context) (err error) {
	if e.process != nil {
		return nil
	}
	if len(e.Command) == 0 {
		return errors.New("the engine's command is empty")
	}
	if e.process, err = startProcess(e.Command); err != nil {
		return fmt.Errorf("the engine cannot be run: %w", err)
	}
	return e.within(ctx, startTime, startHint, func() error {
		// Engines differ in how they answer ccp, but all must answer isready.
		e.process.send("ccp", "isready")
		for {
			words, err := e.process.await("id", "readyok")
			if err != nil || words[0] == "readyok" {
				return err
			}
			if len(words) > 2 && words[1] == "name" {
				e.name = fmt.Sprintf("%.60s", strings.Join(words[2:], " "))
			}
		}
	})
}

// Move returns the engine's move, which is legal, in a game that has had ply moves. The engine is told to think
// for moveTime, and has hung if it takes longer than timeout.
func (e *Engine) Move(ctx context.Context, g engine.Game, ply int, moveTime, timeout time.Duration) (path engine.Path, err error) {
	if err := e.Start(ctx); err != nil {
		return nil, err
	}
	position := fmt.Sprintf("position cells %s player %d ply %d", formatCells(g.Position()), g.Turn(), ply)
	think := fmt.Sprintf("go movetime %d", max(1, moveTime.Milliseconds()))
	err = e.within(ctx, timeout, fmt.Sprintf("the turn was %q, %q", position, think), func() error {
		// This clears away any second answer to the last position, which would be taken for the answer to this one.
		e.process.send("isready")
		if _, err := e.process.await("readyok"); err != nil {
			return err
		}
		e.process.send(position, think)
		words, err := e.process.await("bestmove")
		if err != nil {
			return err
		}
		move := append(words, "")[1]
		if path, err = parseMove(g, move); err != nil {
			return fmt.Errorf("played the illegal move %.80q: %w", move, err)
		}
		return nil
	})
	return path, err
}

// within runs an exchange with the program, and kills the program if that fails or takes too long.
// The error then ends with the hint, which helps the engine's author to find the fault.
func (e *Engine) within(ctx context.Context, timeout time.Duration, hint string, exchange func() error) error {
	p := e.process
	limited, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("gave no answer in %s", timeout.Round(time.Millisecond)))
	defer cancel()
	spare := context.AfterFunc(limited, func() { p.kill(context.Cause(limited)) })
	err := exchange()
	if spared := spare(); spared && err == nil {
		return nil
	}
	p.kill(err)
	<-p.ended
	e.process = nil
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return fmt.Errorf("the engine %w%s; %s", err, p.lastWords(), hint)
	}
	return nil // it answered just as its time ran out
}

// Close asks the program to quit, and kills it if it has not within a second.
func (e *Engine) Close() {
	if p := e.process; p != nil {
		defer time.AfterFunc(time.Second, func() { p.kill(nil) }).Stop()
		p.send("quit")
		_ = p.stdin.Close()
		<-p.ended
		e.process = nil
	}
}
