// Package stack keeps small the stack of a goroutine that is about to wait for long.
//
// A stack doubles whenever a call needs more, and shrinks only while three quarters of it are unused. A long poll waits
// under 5 KB of frames, so a single query or JSON encoding would leave it with 16 KB in place of 8.
package stack

import (
	"fmt"
	"runtime/debug"
)

// Borrow calls work on the stack of another goroutine, and returns its error. If work panics, so does Borrow.
func Borrow(work func() error) (err error) {
	panicked := make(chan error, 1)
	go func() {
		defer close(panicked)
		defer func() {
			if r := recover(); r != nil {
				panicked <- fmt.Errorf("%v\n%s", r, debug.Stack())
			}
		}()
		err = work()
	}()
	if panicErr := <-panicked; panicErr != nil {
		panic(panicErr)
	}
	return err
}
