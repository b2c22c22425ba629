//go:build unix && long

package chaos

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// retryPause is far shorter than Retry-After, so that more requests meet each fault.
const retryPause = 25 * time.Millisecond

// caller is one device of a player. It keeps to a replica until that fails it, and then tries the other.
type caller struct {
	load    *load
	token   string
	replica int
}

type request struct {
	method, path, body string
	header             http.Header
}

// answer is the definite reply that a request got in the end.
type answer struct {
	status int
	body   []byte
	// When the request was first sent, last sent, and answered. The first two differ if there was a retry.
	first, sent, received time.Duration
}

// open sends a request once. It returns nil if there was no reply, or a 503.
func (c *caller) open(ctx context.Context, r request) *http.Response {
	replica := c.load.replicas[c.replica]
	req, err := http.NewRequestWithContext(ctx, r.method, "http://"+replica.front.addr()+r.path, strings.NewReader(r.body))
	if err != nil {
		c.load.abort(err)
		return nil
	}
	if r.header != nil {
		req.Header = r.header.Clone()
	}
	req.Header.Set("Authorization", "Bearer "+c.token)
	req.GetBody = nil // or net/http may repeat a write by itself, unrecorded
	resp, err := c.load.http.Do(req)
	if err != nil {
		replica.unanswered.Add(1)
		return nil
	}
	if resp.StatusCode != http.StatusServiceUnavailable {
		return resp
	}
	defer resp.Body.Close()
	replica.unavailable.Add(1)
	if resp.Header.Get("Retry-After") == "" {
		c.load.abort(fmt.Errorf("%s %s: a 503 without Retry-After", r.method, r.path))
	}
	return nil
}

// moveOn turns to the other replica, and reports whether the run still goes on.
func (c *caller) moveOn(ctx context.Context) bool {
	c.replica = 1 - c.replica
	select {
	case <-time.After(retryPause):
		return true
	case <-ctx.Done():
		return false
	}
}

// settle repeats a request until it has a definite reply.
func (c *caller) settle(ctx context.Context, r request) (answer, error) {
	first := c.load.now()
	for sent := first; sent-first < 2*apitest.Timeout; sent = c.load.now() {
		if resp := c.open(ctx, r); resp != nil {
			body, err := io.ReadAll(resp.Body)
			_ = resp.Body.Close()
			if err == nil {
				return answer{status: resp.StatusCode, body: body, first: first, sent: sent, received: c.load.now()}, nil
			}
		}
		if !c.moveOn(ctx) {
			return answer{}, context.Cause(ctx)
		}
	}
	return answer{}, fmt.Errorf("%s %s: neither replica answers", r.method, r.path)
}

// call settles a request that must end in the given status, and returns the body.
func call[T any](ctx context.Context, c *caller, r request, status int) (body T, a answer, err error) {
	if a, err = c.settle(ctx, r); err != nil {
		return body, a, err
	}
	if a.status != status {
		return body, a, a.unexpected(r)
	}
	err = json.Unmarshal(a.body, &body)
	return body, a, err
}

func (a answer) unexpected(r request) error {
	return fmt.Errorf("%s %s %s: unexpected %d: %s", r.method, r.path, r.body, a.status, a.body)
}

func get(path string) request { return request{method: http.MethodGet, path: path} }

func post(path, body string) request { return request{method: http.MethodPost, path: path, body: body} }
