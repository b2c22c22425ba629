// Package oidctest runs an OpenID Connect issuer on loopback, which signs whatever ID token a test asks for.
package oidctest

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"
	"github.com/go-jose/go-jose/v4"
	"github.com/stretchr/testify/require"
)

// ClientID is the audience of a token, unless the test gives another.
const ClientID = "com.example.app"

// Issuer serves its discovery document and keys until the test ends. It is safe for concurrent use.
type Issuer struct {
	URL string

	tb testing.TB

	mu       sync.Mutex
	name     string
	signer   *rsa.PrivateKey
	keys     []oidctest.PublicKey // the last is the signer's
	down     bool
	requests int
}

// Start returns an issuer that has one key, for RS256 as Apple's and Google's are.
func Start(tb testing.TB) *Issuer {
	tb.Helper()
	i := &Issuer{tb: tb}
	server := httptest.NewServer(http.HandlerFunc(i.serve))
	tb.Cleanup(server.Close)
	i.URL = server.URL
	i.PoseAs(server.URL)
	i.Rotate()
	return i
}

// Spec returns the value of --oidc that accepts this issuer's tokens.
func (i *Issuer) Spec() string {
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.name + "=" + ClientID
}

// Token returns an ID token that is valid for an hour. Claims override or add to its own, and a nil value removes one.
func (i *Issuer) Token(subject string, claims map[string]any) string {
	return i.TokenOfType("JWT", subject, claims)
}

// TokenOfType is [Issuer.Token] with a typ of the test's choice in the header.
func (i *Issuer) TokenOfType(typ, subject string, claims map[string]any) string {
	i.mu.Lock()
	defer i.mu.Unlock()
	now := time.Now()
	all := map[string]any{"iss": i.name, "aud": ClientID, "sub": subject, "iat": now.Unix(), "exp": now.Add(time.Hour).Unix()}
	maps.Copy(all, claims)
	maps.DeleteFunc(all, func(_ string, value any) bool { return value == nil })
	payload, err := json.Marshal(all)
	require.NoError(i.tb, err)
	key := jose.JSONWebKey{Key: i.signer, KeyID: i.keys[len(i.keys)-1].KeyID}
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.RS256, Key: key}, new(jose.SignerOptions).WithType(jose.ContentType(typ)))
	require.NoError(i.tb, err)
	signed, err := signer.Sign(payload)
	require.NoError(i.tb, err)
	token, err := signed.CompactSerialize()
	require.NoError(i.tb, err)
	return token
}

// PublicKey returns the key that checks new tokens.
func (i *Issuer) PublicKey() crypto.PublicKey {
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.signer.Public()
}

// Rotate signs later tokens with a new key, and publishes it beside the old ones.
func (i *Issuer) Rotate() {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	require.NoError(i.tb, err)
	i.mu.Lock()
	defer i.mu.Unlock()
	i.signer = key
	i.keys = append(i.keys, oidctest.PublicKey{PublicKey: key.Public(), KeyID: rand.Text(), Algorithm: oidc.RS256})
}

// WithdrawOldKeys stops publishing all keys but the newest.
func (i *Issuer) WithdrawOldKeys() {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.keys = i.keys[len(i.keys)-1:]
}

// PoseAs makes the issuer call itself by another URL. The test must lead requests for that to i.URL.
func (i *Issuer) PoseAs(url string) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.name = url
}

// SetDown says whether the issuer drops every connection unanswered.
func (i *Issuer) SetDown(down bool) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.down = down
}

// Requests counts the requests that have arrived, answered or not.
func (i *Issuer) Requests() int {
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.requests
}

func (i *Issuer) serve(w http.ResponseWriter, r *http.Request) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.requests++
	if i.down {
		panic(http.ErrAbortHandler)
	}
	server := oidctest.Server{PublicKeys: i.keys}
	server.SetIssuer(i.name)
	server.ServeHTTP(w, r)
}
