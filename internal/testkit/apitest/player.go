package apitest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
)

// anyServer is the base of every URL. The transport puts the server's present address in its place.
const anyServer = "http://server.invalid"

// Player is a caller of one server. It is safe for concurrent use.
type Player struct {
	ID, Token string // empty for an anonymous caller
	// API is the generated client. It sends the token, and its replies are checked.
	API *client.ClientWithResponses

	tb     testing.TB
	server *Server
	http   *http.Client
}

// Player creates a guest.
func (s *Server) Player(name string) *Player {
	s.tb.Helper()
	return s.As(JSON[client.Session](s.Anonymous().Post("/v1/players", client.NewPlayer{Name: name}), http.StatusCreated))
}

// As returns the caller that a session belongs to.
func (s *Server) As(session client.Session) *Player {
	return connect(Player{ID: session.Player.ID, Token: session.Token, tb: s.tb, server: s})
}

// Anonymous returns a caller without a token.
func (s *Server) Anonymous() *Player { return s.As(client.Session{}) }

// AdminKey is that of every replica inside the test's process.
const AdminKey = "an-admin-key-that-only-the-tests-use"

// Admin returns a caller with the admin key.
func (s *Server) Admin() *Player { return s.As(client.Session{Token: AdminKey}) }

// On returns the same player, calling another replica.
func (p *Player) On(s *Server) *Player {
	return connect(Player{ID: p.ID, Token: p.Token, tb: p.tb, server: s})
}

// In returns the same player, reporting to a subtest.
func (p *Player) In(tb testing.TB) *Player {
	tb.Helper()
	return connect(Player{ID: p.ID, Token: p.Token, tb: tb, server: p.server})
}

func connect(p Player) *Player {
	p.http = &http.Client{
		Transport:     checker{&p},
		Timeout:       2 * Timeout, // longer than any long poll
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	p.API = &client.ClientWithResponses{ClientInterface: &client.Client{Server: anyServer + "/", Client: p.http}}
	return &p
}

// Get is [Player.Do] for a GET.
func (p *Player) Get(path string, headers ...string) Reply {
	p.tb.Helper()
	return p.Do(http.MethodGet, path, nil, headers...)
}

// Post is [Player.Do] for a POST.
func (p *Player) Post(path string, body any, headers ...string) Reply {
	p.tb.Helper()
	return p.Do(http.MethodPost, path, body, headers...)
}

// Do sends a request just as it is given. A body that is a string or an [io.Reader] goes unchanged, nil is none,
// and any other goes as JSON. Headers are names and values in turn.
func (p *Player) Do(method, path string, body any, headers ...string) Reply {
	p.tb.Helper()
	return p.Read(p.Open(context.Background(), method, path, body, headers...)) //nolint:bodyclose // Read closes it
}

// Try is [Player.Do] for a request that may get no reply.
func (p *Player) Try(method, path string, body any, headers ...string) (Reply, error) {
	return p.read(p.Open(context.Background(), method, path, body, headers...))
}

// Open is [Player.Do] for a stream, whose body arrives unbuffered. The caller closes it.
func (p *Player) Open(ctx context.Context, method, path string, body any, headers ...string) (*http.Response, error) {
	var content io.Reader
	switch body := body.(type) {
	case nil:
	case string:
		content = strings.NewReader(body)
	case io.Reader:
		content = body
	default:
		encoded, err := json.Marshal(body)
		if err != nil {
			return nil, err
		}
		content = bytes.NewReader(encoded)
	}
	req, err := http.NewRequestWithContext(ctx, method, anyServer+path, content)
	if err != nil {
		return nil, err
	}
	for i := 0; i < len(headers); i += 2 {
		req.Header.Add(headers[i], headers[i+1])
	}
	return p.http.Do(req)
}

// Read takes the results of a call to the generated client: p.Read(p.API.GetMe(ctx)).
func (p *Player) Read(resp *http.Response, err error) Reply {
	p.tb.Helper()
	reply, err := p.read(resp, err)
	require.NoError(p.tb, err)
	return reply
}

func (p *Player) read(resp *http.Response, err error) (Reply, error) {
	if err != nil {
		return Reply{tb: p.tb}, err
	}
	body, err := io.ReadAll(resp.Body)
	return Reply{Status: resp.StatusCode, Header: resp.Header, Body: body, tb: p.tb}, errors.Join(err, resp.Body.Close())
}
