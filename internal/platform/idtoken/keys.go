package idtoken

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/go-jose/go-jose/v4"
	"golang.org/x/time/rate"

	"github.com/sternhalma/sternhalma/internal/fault"
)

const (
	// keysFreshFor is how long keys are used without asking again, and so how long a withdrawn key works.
	keysFreshFor = 15 * time.Minute
	// keysUsableFor is how long they are used while the issuer cannot be reached.
	keysUsableFor = 24 * time.Hour

	// Anyone can send a token that no key fits, so fetches are rate limited.
	fetchEvery = 5 * time.Second
	fetchBurst = 3
)

// keyCache holds one issuer's public keys. It stands in for oidc.RemoteKeySet, which asks the issuer again for every
// bad signature, and otherwise trusts a key for ever.
type keyCache struct {
	issuer  string
	client  *http.Client
	now     func() time.Time
	fetches *rate.Limiter

	mu       sync.Mutex
	held     keySnapshot
	fetching chan struct{} // closed when the fetch under way ends; nil if there is none
}

// keySnapshot is what is known of an issuer's keys at one moment.
type keySnapshot struct {
	keys      []jose.JSONWebKey
	fetchedAt time.Time
	err       error // of the last fetch
}

func newKeyCache(issuer string, transport http.RoundTripper, now func() time.Time) *keyCache {
	return &keyCache{issuer: issuer, client: newClient(transport), now: now, fetches: rate.NewLimiter(rate.Every(fetchEvery), fetchBurst)}
}

// VerifySignature returns the payload of a token that one of the issuer's keys has signed.
func (c *keyCache) VerifySignature(ctx context.Context, token string) ([]byte, error) {
	signed, err := jose.ParseSignedCompact(token, algorithms)
	if err != nil {
		return nil, malformed()
	}
	held := c.current()
	payload, ok := held.verify(signed)
	if ok && c.now().Sub(held.fetchedAt) < keysFreshFor {
		return payload, nil
	}
	fetched := c.refresh(ctx)
	if ok && held.down() {
		return payload, nil // do not wait for an issuer whose last fetch failed
	}
	select {
	case <-fetched:
	case <-ctx.Done():
		return nil, ctx.Err()
	}

	held = c.current()
	if payload, ok := held.verify(signed); ok {
		return payload, nil
	}
	if held.down() && len(held.candidates(signed)) == 0 {
		return nil, &fault.Error{
			Code: fault.Unavailable, Detail: "The keys of " + c.issuer + " cannot be fetched. Try again shortly.",
			RetryAfter: fetchEvery, Cause: held.err,
		}
	}
	return nil, refuse("has a signature that none of its issuer's keys made")
}

// current returns the keys, or none if they are too old to trust.
func (c *keyCache) current() keySnapshot {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.now().Sub(c.held.fetchedAt) >= keysUsableFor {
		c.held.keys = nil
	}
	return c.held
}

// refresh starts a fetch, unless one is under way or the rate forbids it. The channel is closed once there is none to wait for.
func (c *keyCache) refresh(ctx context.Context) <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.fetching != nil {
		return c.fetching
	}
	done := make(chan struct{})
	if !c.fetches.AllowN(c.now(), 1) {
		close(done)
		return done
	}
	c.fetching = done
	go func() {
		defer close(done)
		keys, err := fetchKeys(context.WithoutCancel(ctx), c.client, c.issuer) // others may wait for it too
		c.mu.Lock()
		defer c.mu.Unlock()
		c.fetching, c.held.err = nil, err
		if err == nil {
			c.held.keys, c.held.fetchedAt = keys, c.now()
		}
	}()
	return done
}

func (h keySnapshot) down() bool { return h.err != nil }

// candidates returns the keys that a token names, or all if it names none.
func (h keySnapshot) candidates(signed *jose.JSONWebSignature) []jose.JSONWebKey {
	id := signed.Signatures[0].Header.KeyID
	return slices.DeleteFunc(slices.Clone(h.keys), func(key jose.JSONWebKey) bool { return id != "" && key.KeyID != id })
}

func (h keySnapshot) verify(signed *jose.JSONWebSignature) (payload []byte, ok bool) {
	for _, key := range h.candidates(signed) {
		if key.Algorithm != "" && key.Algorithm != signed.Signatures[0].Header.Algorithm {
			continue
		}
		if payload, err := signed.Verify(key); err == nil {
			return payload, true
		}
	}
	return nil, false
}
