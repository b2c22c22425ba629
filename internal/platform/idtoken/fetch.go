package idtoken

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/go-jose/go-jose/v4"
)

const (
	fetchTimeout  = 5 * time.Second // for discovery and the keys together
	maxReplyBytes = 256 << 10
	maxRedirects  = 3
	maxKeys       = 32 // a token without a key id is tried against each
)

// fetchKeys asks an issuer where its keys are, and returns those that can check a signature.
func fetchKeys(ctx context.Context, client *http.Client, issuer string) ([]jose.JSONWebKey, error) {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	address, err := discoverKeys(ctx, client, issuer)
	if err != nil {
		return nil, fmt.Errorf("discover %s: %w", issuer, err)
	}
	keys, err := readKeys(ctx, client, address)
	if err != nil {
		return nil, fmt.Errorf("read the keys of %s: %w", issuer, err)
	}
	return keys, nil
}

// discoverKeys returns the address of an issuer's keys. It may be on another host, as Google's is.
//
// The name that the document gives its issuer is not read: Apple's has differed from the one in its tokens. Tokens are
// checked against the name that the operator gave, and the document is trusted because it was found under that name.
func discoverKeys(ctx context.Context, client *http.Client, issuer string) (string, error) {
	var document struct {
		Keys string `json:"jwks_uri"`
	}
	if err := getJSON(ctx, client, issuer+"/.well-known/openid-configuration", &document); err != nil {
		return "", err
	}
	from, _ := url.Parse(issuer) // New has parsed it
	if at, err := url.Parse(document.Keys); err != nil || !isSafeLink(from, at) {
		return "", errors.New("its jwks_uri is not an https URL")
	}
	return document.Keys, nil
}

// isSafeLink reports whether a redirect or a jwks_uri may be followed. Over plain http, keys could be forged.
func isSafeLink(from, to *url.URL) bool {
	return to.Scheme == "https" || plainLoopback(from) && plainLoopback(to)
}

func readKeys(ctx context.Context, client *http.Client, address string) ([]jose.JSONWebKey, error) {
	var set struct {
		Keys []json.RawMessage `json:"keys"`
	}
	if err := getJSON(ctx, client, address, &set); err != nil {
		return nil, err
	}
	if set.Keys == nil {
		return nil, errors.New("the reply is not a key set")
	}
	var keys []jose.JSONWebKey
	for _, raw := range set.Keys {
		var key jose.JSONWebKey // one of an unknown kind does not spoil the rest
		if json.Unmarshal(raw, &key) == nil && key.IsPublic() && key.Use != "enc" && len(keys) < maxKeys {
			keys = append(keys, key)
		}
	}
	return keys, nil
}

func newClient(transport http.RoundTripper) *http.Client {
	return &http.Client{Transport: transport, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		switch {
		case len(via) > maxRedirects:
			return fmt.Errorf("more than %d redirects", maxRedirects)
		case !isSafeLink(via[len(via)-1].URL, next.URL):
			return errors.New("a redirect that is not to an https URL")
		}
		return nil
	}}
}

// getJSON takes only a 200 of a bounded size, so no error page reaches the log.
func getJSON(ctx context.Context, client *http.Client, address string, into any) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	reply, err := client.Do(request)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		return fmt.Errorf("status %d", reply.StatusCode)
	}
	return json.NewDecoder(http.MaxBytesReader(nil, reply.Body, maxReplyBytes)).Decode(into)
}
