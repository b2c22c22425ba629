package idtoken

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"
	"unicode"
)

// aliases are the other names by which Apple and Google have called themselves.
var aliases = map[string]string{
	"accounts.google.com":       "https://accounts.google.com",
	"https://account.apple.com": "https://appleid.apple.com",
}

// New returns a Verifier for the values of --oidc, each ISSUER=CLIENT_ID. An issuer may be named with several client ids.
// It makes no request, so a server starts while an issuer is down.
func New(specs []string) (*Verifier, error) {
	// Keys are fetched too seldom for an idle connection to be of use.
	return newVerifier(specs, &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true, MaxResponseHeaderBytes: 64 << 10}, time.Now)
}

func newVerifier(specs []string, transport http.RoundTripper, now func() time.Time) (*Verifier, error) {
	v := &Verifier{issuers: map[string]*issuer{}}
	for _, spec := range specs {
		address, clientID, err := parseSpec(spec)
		if err != nil {
			return nil, fmt.Errorf("--oidc: %w; write ISSUER=CLIENT_ID, as in https://appleid.apple.com=com.example.app", err)
		}
		if v.issuers[address] == nil {
			v.issuers[address] = &issuer{keys: newKeyCache(address, transport, now)}
		}
		v.issuers[address].clientIDs = append(v.issuers[address].clientIDs, clientID)
	}
	return v, nil
}

// parseSpec splits one value of the flag. Its errors do not show a password in the URL.
func parseSpec(spec string) (address, clientID string, err error) {
	address, clientID, _ = strings.Cut(strings.TrimSpace(spec), "=")
	address = lookupName(address)
	u, err := url.Parse(address)
	switch {
	case err != nil || u.Hostname() == "":
		return "", "", errors.New("the issuer must be a URL that starts with https://")
	case u.User != nil || strings.ContainsAny(address, "?#"):
		return "", "", fmt.Errorf("the issuer at %s must have no user, query or fragment", u.Host)
	case u.Scheme != "https" && !plainLoopback(u):
		return "", "", fmt.Errorf("the issuer %s must use https, or http on loopback", address)
	case strings.Contains(u.Path, "/.well-known/"):
		return "", "", fmt.Errorf("the issuer %s must end before /.well-known, as the iss of its tokens does", address)
	case clientID == "" || strings.ContainsFunc(clientID, unicode.IsSpace):
		return "", "", fmt.Errorf("the issuer %s needs one client id, without spaces", address)
	}
	return address, clientID, nil
}

func canonical(issuer string) string { return cmp.Or(aliases[issuer], issuer) }

// lookupName matches the flag with a token's iss. A trailing slash, which Auth0's has, makes no difference:
// the discovery document is at the same address either way.
func lookupName(issuer string) string { return canonical(strings.TrimSuffix(issuer, "/")) }

// plainLoopback reports whether u is http that never leaves this machine.
func plainLoopback(u *url.URL) bool {
	ip, err := netip.ParseAddr(u.Hostname())
	return u.Scheme == "http" && (u.Hostname() == "localhost" || err == nil && ip.IsLoopback())
}
