// Package gate bounds how much of one kind of work runs at once, and how much may wait. The rest is refused at once.
package gate

import (
	"context"
	"time"

	"github.com/sternhalma/sternhalma/internal/fault"
)

// maxWait is the longest that anyone waits for a turn.
const maxWait = 5 * time.Second

// Gate admits callers in the order of their arrival.
type Gate struct {
	running, admitted chan struct{}
	busy              error
}

// New returns a gate that lets atOnce callers run and waiting more queue. Refusals say that the server is busy with
// the work, which is a phrase such as "checking passwords".
func New(work string, atOnce, waiting int) *Gate {
	return &Gate{
		running:  make(chan struct{}, atOnce),
		admitted: make(chan struct{}, atOnce+waiting),
		busy: fault.New(fault.Unavailable,
			"The server is busy %s. Wait for Retry-After seconds, then send the same request again.", work),
	}
}

// Enter waits for a turn. Unless it returns an error, the caller must call [Gate.Leave].
func (g *Gate) Enter(ctx context.Context) error {
	select {
	case g.admitted <- struct{}{}:
	default:
		return g.busy
	}
	err := g.busy
	select {
	case g.running <- struct{}{}:
		return nil
	case <-time.After(maxWait):
	case <-ctx.Done():
		err = ctx.Err()
	}
	<-g.admitted
	return err
}

// Leave ends a turn.
func (g *Gate) Leave() {
	<-g.running
	<-g.admitted
}
