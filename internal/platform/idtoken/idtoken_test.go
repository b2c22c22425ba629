package idtoken

import (
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/hex"
	"encoding/pem"
	"net/http"
	"strings"
	"testing"
	"time"

	signing "github.com/coreos/go-oidc/v3/oidc/oidctest"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/testkit/oidctest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type claims = map[string]any

func verifierFor(t *testing.T, specs ...string) *Verifier {
	t.Helper()
	v, err := New(specs)
	require.NoError(t, err)
	return v
}

func requireFault(t *testing.T, err error, code fault.Code, words string) {
	t.Helper()
	var refusal *fault.Error
	require.ErrorAs(t, err, &refusal)
	require.Equal(t, code, refusal.Code, "%v", err)
	require.Contains(t, refusal.Detail, words)
}

// leadTo is a transport that takes every request to a loopback issuer, whatever host it names.
type leadTo struct{ *oidctest.Issuer }

func (l leadTo) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.URL.Scheme, r.URL.Host, _ = strings.Cut(l.URL, "://")
	return (&http.Transport{DisableKeepAlives: true}).RoundTrip(r)
}

func TestAValidTokenGivesItsIssuerSubjectAndTimes(t *testing.T) {
	t.Parallel()
	first, second := oidctest.Start(t), oidctest.Start(t)
	v := verifierFor(t, first.Spec(), second.Spec(), first.URL+"=web")

	for name, c := range map[string]struct {
		from   *oidctest.Issuer
		claims claims
	}{
		"from a second issuer":        {second, nil},
		"for a second client id":      {first, claims{"aud": "web"}},
		"asked for by an Android app": {first, claims{"aud": "web", "azp": "android"}},
		"for two of our apps":         {first, claims{"aud": []string{"web", oidctest.ClientID}}},
		"shared, but issued to ours":  {first, claims{"aud": []string{"other", "web"}, "azp": "web"}},
		"Keycloak's":                  {first, claims{"typ": "ID"}},
		"Cognito's":                   {first, claims{"token_use": "id"}},
	} {
		got, err := v.Verify(t.Context(), c.from.Token("001.abc", c.claims), "")
		require.NoError(t, err, name)
		assert.Equal(t, []string{c.from.URL, "001.abc"}, []string{got.Issuer, got.Subject}, name)
		assert.Equal(t, time.Hour, got.ExpiresAt.Sub(got.IssuedAt), name)
	}
}

func TestTheDigestTellsTokensApartByTheirClaimsAlone(t *testing.T) {
	t.Parallel()
	issuer := oidctest.Start(t)
	v, times := verifierFor(t, issuer.Spec()), claims{"iat": 1, "exp": time.Now().Add(time.Hour).Unix()}
	digest := func(typ, subject string) [sha256.Size]byte {
		got, err := v.Verify(t.Context(), issuer.TokenOfType(typ, subject, times), "")
		require.NoError(t, err)
		return got.Digest
	}
	assert.Equal(t, digest("JWT", "ada"), digest("", "ada"))
	assert.NotEqual(t, digest("JWT", "ada"), digest("JWT", "bo"))
}

func TestABadTokenIsRefusedWithItsReasonAndIsNotQuoted(t *testing.T) {
	t.Parallel()
	issuer, second, stranger := oidctest.Start(t), oidctest.Start(t), oidctest.Start(t)
	v := verifierFor(t, issuer.Spec(), second.URL+"=second")

	encode := base64.RawURLEncoding.EncodeToString
	good, other := strings.Split(issuer.Token("ada", nil), "."), strings.Split(issuer.Token("bob", nil), ".")
	payload, err := base64.RawURLEncoding.DecodeString(good[1])
	require.NoError(t, err)
	public, err := x509.MarshalPKIXPublicKey(issuer.PublicKey())
	require.NoError(t, err)
	public = pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: public})

	for name, c := range map[string]struct{ token, reason string }{
		"empty":                      {"", "not a signed JWT"},
		"an access token":            {"ya29.secret", "not a signed JWT"},
		"claims that are not JSON":   {good[0] + "." + encode([]byte("secret")) + "." + good[2], "not a signed JWT"},
		"too long":                   {issuer.Token("ada", claims{"name": strings.Repeat("a", maxTokenBytes)}), "longer than"},
		"an unknown issuer":          {stranger.Token("ada", nil), "from an issuer"},
		"another path at the issuer": {issuer.Token("ada", claims{"iss": issuer.URL + "/secret"}), issuer.URL},
		"typed as an access token":   {issuer.TokenOfType("at+jwt", "ada", nil), "another kind"},
		"typed so in full":           {issuer.TokenOfType("application/AT+JWT", "ada", nil), "another kind"},
		"typed as a logout token":    {issuer.TokenOfType("logout+jwt", "ada", nil), "another kind"},
		"an untyped logout token":    {issuer.Token("ada", claims{"events": claims{"http://schemas.openid.net/event/backchannel-logout": claims{}}}), "another kind"},
		"an untyped access token":    {issuer.Token("ada", claims{"scope": "openid"}), "another kind"},
		"Microsoft's access token":   {issuer.Token("ada", claims{"scp": "read"}), "another kind"},
		"Keycloak's access token":    {issuer.Token("ada", claims{"typ": "Bearer"}), "another kind"},
		"Cognito's access token":     {issuer.Token("ada", claims{"token_use": "access"}), "another kind"},
		"no issuer":                  {issuer.Token("ada", claims{"iss": nil}), "from an issuer"},
		"a stranger's key":           {stranger.Token("ada", claims{"iss": issuer.URL}), "signature"},
		"another issuer's key":       {second.Token("ada", claims{"iss": issuer.URL}), "signature"},
		"changed claims":             {good[0] + "." + other[1] + "." + good[2], "signature"},
		"no signature":               {good[0] + "." + good[1] + ".", "signature"},
		"algorithm none":             {encode([]byte(`{"alg":"none"}`)) + "." + good[1] + ".", "algorithm"},
		"HS256 with the public key":  {signing.SignIDToken(public, "", "HS256", string(payload)), "algorithm"},
		"another audience":           {issuer.Token("ada", claims{"aud": "secret"}), "another app"},
		"another issuer's client id": {issuer.Token("ada", claims{"aud": "second"}), "another app"},
		"no audience":                {issuer.Token("ada", claims{"aud": nil, "azp": oidctest.ClientID}), "another app"},
		"issued to a sharing app":    {issuer.Token("ada", claims{"aud": []string{oidctest.ClientID, "x"}, "azp": "x"}), "another app"},
		"expired":                    {issuer.Token("ada", claims{"exp": time.Now().Add(-time.Second).Unix()}), "expired"},
		"no expiry":                  {issuer.Token("ada", claims{"exp": nil}), "expired"},
		"an expiry that is no time":  {issuer.Token("ada", claims{"exp": "secret"}), "wrong type"},
		"not valid yet":              {issuer.Token("ada", claims{"nbf": time.Now().Add(time.Hour).Unix()}), "not valid yet"},
		"no subject":                 {issuer.Token("", nil), "sub"},
		"a long subject":             {issuer.Token(strings.Repeat("a", maxSubjectBytes+1), nil), "sub"},
		"a subject with a NUL":       {issuer.Token("secret\x00", nil), "sub"},
		"a subject that is no UTF-8": {issuer.Token("secret\xff", nil), "sub"},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := v.Verify(t.Context(), c.token, "")
			requireFault(t, err, fault.InvalidIDToken, c.reason)
			assert.Zero(t, got)
			assert.NotContains(t, err.Error(), "secret")
			assert.NotContains(t, err.Error(), "eyJ")
		})
	}
	assert.Zero(t, stranger.Requests(), "only configured issuers are contacted")
}

func TestTheNonceMustBeTheClaimOrWhatWasHashedForIt(t *testing.T) {
	t.Parallel()
	issuer := oidctest.Start(t)
	v := verifierFor(t, issuer.Spec())
	sum := sha256.Sum256([]byte("n-1"))
	hash := hex.EncodeToString(sum[:])

	for name, c := range map[string]struct {
		claims         claims
		nonce, refusal string
	}{
		"the same":                   {claims{"nonce": "n-1"}, "n-1", ""},
		"hashed":                     {claims{"nonce": hash}, "n-1", ""},
		"hashed, in capitals":        {claims{"nonce": strings.ToUpper(hash)}, "n-1", ""},
		"a platform without nonces":  {claims{"nonce_supported": false}, "n-1", ""},
		"another":                    {claims{"nonce": "n-1"}, "n-2", "another nonce"},
		"another, hashed":            {claims{"nonce": hash}, "n-2", "SHA-256"},
		"the hash, read off a token": {claims{"nonce": hash}, hash, "SHA-256"},
		"left out of the request":    {claims{"nonce": hash}, "", "SHA-256"},
		"made by an SDK for itself":  {claims{"nonce": "n-1"}, "", ""},
		"left out of the token":      {nil, "n-1", "has no nonce"},
		"supported, but left out":    {claims{"nonce_supported": true}, "n-1", "has no nonce"},
		"unsupported, but there":     {claims{"nonce_supported": false, "nonce": "n-1"}, "n-2", "another nonce"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := v.Verify(t.Context(), issuer.Token("ada", c.claims), c.nonce)
			if c.refusal == "" {
				require.NoError(t, err)
			} else {
				requireFault(t, err, fault.WrongNonce, c.refusal)
			}
		})
	}
}

func TestBothSpellingsOfAppleOrGoogleAreOneIssuer(t *testing.T) {
	t.Parallel()
	issuer := oidctest.Start(t)
	for _, spellings := range [][]string{{"https://accounts.google.com", "accounts.google.com"}, {"https://appleid.apple.com", "https://account.apple.com"}} {
		issuer.PoseAs(spellings[0])
		for _, inFlag := range spellings {
			v, err := newVerifier([]string{inFlag + "=" + oidctest.ClientID}, leadTo{issuer}, time.Now)
			require.NoError(t, err)
			for _, inToken := range spellings {
				got, err := v.Verify(t.Context(), issuer.Token("1076", claims{"iss": inToken}), "")
				require.NoError(t, err)
				assert.Equal(t, spellings[0], got.Issuer)
			}
		}
	}
}

func TestATrailingSlashInTheFlagMakesNoDifferenceAndTheTokensSpellingIsKept(t *testing.T) {
	t.Parallel()
	issuer := oidctest.Start(t)
	for _, inFlag := range []string{issuer.URL, issuer.URL + "/"} {
		for _, inToken := range []string{issuer.URL, issuer.URL + "/"} {
			got, err := verifierFor(t, inFlag+"="+oidctest.ClientID).Verify(t.Context(), issuer.Token("ada", claims{"iss": inToken}), "")
			require.NoError(t, err)
			assert.Equal(t, inToken, got.Issuer)
		}
	}
}

func TestWithoutIssuersEveryTokenIsRefused(t *testing.T) {
	t.Parallel()
	token := oidctest.Start(t).Token("ada", nil)
	for _, v := range []*Verifier{nil, {}, verifierFor(t)} {
		_, err := v.Verify(t.Context(), token, "")
		requireFault(t, err, fault.InvalidIDToken, "--oidc")
	}
}

func TestTheFlagTakesHTTPSOrLoopbackAndSaysWhatElseIsWrong(t *testing.T) {
	t.Parallel()
	verifierFor(t, "https://id.example/realms/a/=app", "http://localhost:1=a=b", "http://[::1]:1=a", " http://127.0.0.2=a ")
	for spec, reason := range map[string]string{
		"":                                       "must be a URL",
		"id.example=app":                         "must be a URL",
		"app=https://id.example":                 "must be a URL",
		"https://id.example":                     "needs one client id",
		"https://id.example=a b":                 "needs one client id",
		"http://id.example=app":                  "must use https",
		"http://localhost.example=app":           "must use https",
		"ftp://localhost=app":                    "must use https",
		"https://me:secret@id.example=app":       "no user",
		"https://id.example?tenant=1=app":        "query",
		"https://id.example/.well-known/any=app": "must end before",
	} {
		_, err := New([]string{spec})
		require.ErrorContains(t, err, reason, spec)
		require.ErrorContains(t, err, "ISSUER=CLIENT_ID")
		assert.NotContains(t, err.Error(), "secret")
	}
}
