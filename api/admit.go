package api

import (
	"context"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"github.com/gin-gonic/gin"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/platform/gate"
	"github.com/sternhalma/sternhalma/internal/platform/stack"
	"github.com/sternhalma/sternhalma/internal/player"
)

// admission is what is known of a request by the time that its handler runs.
type admission struct {
	operation *operation
	address   netip.Addr
	caller    player.Caller
	body      body
}

type admissionKey struct{}

// admit lets a request through to its handler if it is within the limits, and meets its operation in openapi.yaml:
// token, parameters, body.
func (h *handlers) admit(operations map[route]*operation) gin.HandlerFunc {
	return func(c *gin.Context) {
		if strings.Contains(c.Request.URL.Path, "//") { // Gin takes an empty segment for a parameter
			fail(c, fault.New(fault.NotFound, "There is no such route: a part of the path is empty. Check the id."))
			return
		}
		a := &admission{operation: operations[route{c.Request.Method, c.FullPath()}]}
		c.Set(admissionKey{}, a)
		if a.operation.isProbe {
			return // an orchestrator must not mistake a busy replica for a dead one
		}
		if err := h.serve(c, a); err != nil {
			fail(c, err)
		}
	}
}

// serve counts a request against the replica's capacity only once its body has arrived, so a slow sender blocks nobody.
func (h *handlers) serve(c *gin.Context, a *admission) error {
	op := a.operation
	a.address = addressOf(c)
	client := gate.Client{Address: a.address, Urgent: slices.Contains(moves, op.id)}
	c.Request = c.Request.WithContext(gate.ForClient(c.Request.Context(), client))
	leave, err := h.limits.admitAddress(c.Request.Context(), a.address, op)
	if err != nil {
		return err
	}
	defer leave()
	reply := &sender{ResponseWriter: c.Writer, transfers: transfers{h.limits.transfers, a.address}}
	c.Writer = reply
	raw, bodyErr := reply.receive(c, op.maxBody())
	if fault.Is(bodyErr, fault.MalformedRequest) {
		return bodyErr // the request's context has ended with its connection
	}

	replica := h.limits.laneOf(op).replica
	if err := replica.Enter(c.Request.Context()); err != nil {
		return err
	}
	defer replica.Leave()
	var leaveAccount func()
	check := func() (err error) {
		if a.caller, err = h.authenticate(c, op); err != nil {
			return err
		}
		client.Account = a.caller.ID
		c.Request = c.Request.WithContext(gate.ForClient(c.Request.Context(), client))
		if leaveAccount, err = h.limits.admitAccount(client, op); err != nil {
			return err
		}
		return a.validate(c, raw, bodyErr)
	}
	defer func() {
		if leaveAccount != nil {
			leaveAccount()
		}
	}()
	if op.waits {
		err = stack.Borrow(check)
	} else {
		err = check()
	}
	if err != nil {
		return err
	}
	if len(raw) > largeBodyBytes {
		if err := h.limits.largeBodies.Enter(c.Request.Context()); err != nil {
			return err
		}
		defer h.limits.largeBodies.Leave()
	}
	if slices.Contains(largeReads, op.id) {
		if err := h.svc.Archive.LargeReads.Enter(c.Request.Context()); err != nil {
			return err
		}
		reply.rendered = sync.OnceFunc(h.svc.Archive.LargeReads.Leave)
		defer reply.rendered()
	}
	c.Next()
	return nil
}

func (a *admission) validate(c *gin.Context, raw []byte, bodyErr error) (err error) {
	if err := a.operation.checkParameters(c); err != nil {
		return err
	}
	a.body, err = a.operation.checkBody(raw, bodyErr)
	c.Request.Body = &a.body
	return err
}

func admissionOf(ctx context.Context) *admission {
	value, _ := ctx.(*gin.Context).Get(admissionKey{})
	a, _ := value.(*admission)
	return a
}

// enter returns a handler's caller, and the request's own context to go on with.
// The context that a handler is given must not travel further, because Gin reuses it for the next request.
func enter(ctx context.Context) (context.Context, player.Caller) {
	return ctx.(*gin.Context).Request.Context(), admissionOf(ctx).caller
}
