package idtoken

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/testkit/oidctest"
)

// fixture is an issuer, and a verifier whose keys grow older only when the test says so.
type fixture struct {
	*oidctest.Issuer
	t        *testing.T
	verifier *Verifier
	elapsed  atomic.Int64
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	f, start := &fixture{Issuer: oidctest.Start(t), t: t}, time.Now()
	var err error
	f.verifier, err = newVerifier([]string{f.Spec()}, leadTo{f.Issuer}, func() time.Time { return start.Add(time.Duration(f.elapsed.Load())) })
	require.NoError(t, err)
	return f
}

func (f *fixture) pass(d time.Duration) { f.elapsed.Add(int64(d)) }

func (f *fixture) verify(token string) error {
	_, err := f.verifier.Verify(f.t.Context(), token, "")
	return err
}

type transportFunc func(*http.Request) (*http.Response, error)

func (f transportFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestANewKeyWorksAtOnceAndAWithdrawnOneStops(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	old := f.Token("ada", nil)
	require.NoError(t, f.verify(old))
	f.Rotate()
	require.NoError(t, f.verify(f.Token("ada", nil)))

	f.WithdrawOldKeys()
	requests := f.Requests()
	f.pass(keysFreshFor - time.Second)
	require.NoError(t, f.verify(old))
	assert.Equal(t, requests, f.Requests(), "fresh keys are not fetched again")
	f.pass(time.Second)
	requireFault(t, f.verify(old), fault.InvalidIDToken, "signature")
	require.NoError(t, f.verify(f.Token("ada", nil)))
}

func TestAnIssuerThatIsDownAtTheStartIsUsedOnceItIsUp(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	assert.Zero(t, f.Requests())
	f.SetDown(true)
	token := f.Token("ada", nil)
	for range 20 {
		requireFault(t, f.verify(token), fault.Unavailable, f.URL)
	}
	assert.Equal(t, fetchBurst, f.Requests())

	f.SetDown(false)
	f.pass(fetchEvery)
	require.NoError(t, f.verify(token))
}

func TestKnownKeysWorkForADayWhileTheIssuerIsDown(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	token := f.Token("ada", nil)
	require.NoError(t, f.verify(token))
	f.SetDown(true)
	f.Rotate()

	f.pass(keysUsableFor - time.Second)
	require.NoError(t, f.verify(token))
	require.NoError(t, f.verify(token))
	requireFault(t, f.verify(token[:strings.LastIndex(token, ".")+1]), fault.InvalidIDToken, "signature")
	requireFault(t, f.verify(f.Token("ada", nil)), fault.Unavailable, "cannot be fetched")
	f.pass(time.Second)
	requireFault(t, f.verify(token), fault.Unavailable, "cannot be fetched")
}

func TestAFloodOfUnknownKeysDoesNotReachTheIssuer(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	good, forged := f.Token("ada", nil), oidctest.Start(t).Token("ada", claims{"iss": f.URL})
	var flood sync.WaitGroup
	for range 20 {
		flood.Go(func() {
			for range 20 {
				assert.True(t, fault.Is(f.verify(forged), fault.InvalidIDToken))
				assert.NoError(t, f.verify(good))
			}
		})
	}
	flood.Wait()
	assert.LessOrEqual(t, f.Requests(), 2*fetchBurst, "a fetch is two requests")

	f.Rotate()
	f.pass(fetchEvery)
	require.NoError(t, f.verify(f.Token("ada", nil)))
}

func TestAnIssuerThatHangsHoldsUpNobodyForLong(t *testing.T) {
	t.Parallel()
	issuer := oidctest.Start(t)
	token := issuer.Token("ada", nil)
	keys, err := fetchKeys(t.Context(), newClient(leadTo{issuer}), issuer.URL)
	require.NoError(t, err)

	synctest.Test(t, func(t *testing.T) {
		cache := newKeyCache(issuer.URL, transportFunc(func(r *http.Request) (*http.Response, error) {
			<-r.Context().Done()
			return nil, r.Context().Err()
		}), time.Now)
		start := time.Now()
		cache.held = keySnapshot{keys: keys, fetchedAt: start.Add(-keysFreshFor)}

		impatient, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := cache.VerifySignature(impatient, token)
		require.ErrorIs(t, err, context.DeadlineExceeded)
		for range 3 {
			_, err = cache.VerifySignature(t.Context(), token)
			require.NoError(t, err)
			assert.Equal(t, fetchTimeout, time.Since(start), "only the first fetch is waited for")
		}
		<-cache.refresh(t.Context())
	})
}

func TestADiscoveryDocumentMayRedirectAndNameAnotherIssuerAsApplesHas(t *testing.T) {
	t.Parallel()
	moved := oidctest.Start(t)
	first := httptest.NewServer(http.RedirectHandler(moved.URL+"/.well-known/openid-configuration", http.StatusFound))
	defer first.Close()
	v := verifierFor(t, first.URL+"="+oidctest.ClientID)

	got, err := v.Verify(t.Context(), moved.Token("ada", claims{"iss": first.URL}), "")
	require.NoError(t, err)
	assert.Equal(t, first.URL, got.Issuer)
	_, err = v.Verify(t.Context(), moved.Token("ada", nil), "")
	requireFault(t, err, fault.InvalidIDToken, "from an issuer")
}

func TestAnIssuerThatAnswersBadlyIsUnavailable(t *testing.T) {
	t.Parallel()
	const name = "https://id.example"
	elsewhere := oidctest.Start(t)
	token := elsewhere.Token("ada", claims{"iss": name})
	document := func(issuer, keys string) string { return fmt.Sprintf(`{"issuer":%q,"jwks_uri":%q}`, issuer, keys) }
	good, padding := document(name, name+"/keys"), strings.Repeat(" ", maxReplyBytes)

	for title, c := range map[string]struct {
		status                 int
		discovery, keys, cause string
	}{
		"an error":           {500, good, "", "status 500"},
		"a redirect to http": {302, elsewhere.URL, "", "not to an https URL"},
		"endless redirects":  {302, name + "/again", "", "more than 3 redirects"},
		"keys without TLS":   {200, document(name, elsewhere.URL+"/keys"), "", "not an https URL"},
		"a huge document":    {200, padding + good, "", "too large"},
		"a huge key set":     {200, good, padding + `{"keys":[]}`, "too large"},
		"no key set at all":  {200, good, `{}`, "not a key set"},
	} {
		t.Run(title, func(t *testing.T) {
			v, err := newVerifier([]string{name + "=" + oidctest.ClientID}, transportFunc(func(r *http.Request) (*http.Response, error) {
				assert.Equal(t, "id.example", r.URL.Host)
				reply, body := httptest.NewRecorder(), c.discovery
				if r.URL.Path == "/keys" {
					body = c.keys
				}
				reply.Header().Set("Location", c.discovery)
				reply.WriteHeader(c.status)
				_, err := io.WriteString(reply, body)
				return reply.Result(), err
			}), time.Now)
			require.NoError(t, err)
			_, err = v.Verify(t.Context(), token, "")
			requireFault(t, err, fault.Unavailable, name)
			require.ErrorContains(t, err, c.cause)
		})
	}
}
