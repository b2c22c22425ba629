package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"time"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/platform/terminal"
)

const (
	// A dead connection reports nothing, so a reply is waited for only so long: less, when a clock is short.
	minTimeout, maxTimeout = 2 * time.Second, 20 * time.Second
	// The pause between tries stays short, because clocks run again as soon as the server does.
	firstPause, longestPause = 50 * time.Millisecond, time.Second
	longestRetryAfter        = time.Minute
	// maxReply is many times the fullest inbox.
	maxReply = 16 << 20
)

var tokenPattern = regexp.MustCompile(`^[!-~]+$`)

// server makes requests, and repeats each until it is answered. All that the bridge sends is safe to repeat.
type server struct {
	api     *client.Client
	http    *http.Client
	say     func(format string, args ...any)
	timeout time.Duration
	known   bool // it has answered as a Sternhalma server
}

// refusalError is the server's final answer to a request, which has had no effect.
type refusalError struct{ client.Problem }

func (r *refusalError) Error() string {
	return terminal.Escape(fmt.Sprintf("the server answered %.40s: %.300s", r.Code, r.Detail))
}

var errNotAServer = errors.New("the URL does not answer as a Sternhalma server: give the address that it is served at, without /v1")

func newServer(address, token string, say func(string, ...any)) (*server, error) {
	if u, err := url.Parse(address); err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil {
		return nil, errors.New("the URL must be like https://play.example, with no user or password")
	}
	if !tokenPattern.MatchString(token) {
		return nil, errors.New("the token must be as the server gave it, with no spaces")
	}
	s := &server{say: say, timeout: maxTimeout, http: &http.Client{
		Transport: http.DefaultTransport.(*http.Transport).Clone(),
		// The token goes to the given address alone.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	var err error
	s.api, err = client.NewClient(address, client.WithHTTPClient(s.http), client.WithRequestEditorFn(func(_ context.Context, req *http.Request) error {
		req.Header.Set("Authorization", "Bearer "+token)
		return nil
	}))
	return s, err
}

// fitTimeout sets the timeout, so that a poll on a dead connection is given up within the time that a move may take.
func (s *server) fitTimeout(timePerMove time.Duration) {
	s.timeout = min(max(timePerMove/4, minTimeout), maxTimeout)
}

func (s *server) whoAmI(ctx context.Context) (me client.Player, err error) {
	_, err = s.call(ctx, 0, &me, func(ctx context.Context) (*http.Response, error) { return s.api.GetMe(ctx) })
	if refusal, ok := errors.AsType[*refusalError](err); ok && refusal.Code == "not_found" || err == nil && me.ID == "" {
		return me, errNotAServer
	}
	s.known = true
	return me, err
}

// inbox is the player's games, and when the server sent them.
type inbox struct {
	client.Inbox

	etag           string
	sent, received time.Time
}

// now returns the time by the server's clock, which is the one that deadlines are set by.
func (i *inbox) now() time.Time { return i.sent.Add(time.Since(i.received)) }

// inbox waits for an inbox whose tag differs from seen, and returns nil if there is none for a while.
func (s *server) inbox(ctx context.Context, seen string) (*inbox, error) {
	params := client.GetInboxParams{}
	if seen != "" {
		params.IfNoneMatch, params.Wait = &seen, new(int(s.timeout/time.Second))
	}
	var got inbox
	reply, err := s.call(ctx, s.timeout, &got.Inbox, func(ctx context.Context) (*http.Response, error) { return s.api.GetInbox(ctx, &params) })
	if err != nil || reply.status == http.StatusNotModified {
		return nil, err
	}
	got.etag, got.sent, got.received = reply.header.Get("ETag"), time.Now(), time.Now()
	if ms, err := strconv.ParseInt(reply.header.Get("Server-Time-Ms"), 10, 64); err == nil {
		got.sent = time.UnixMilli(ms)
	}
	return &got, nil
}

type request func(context.Context) (*http.Response, error)

type reply struct {
	status int
	header http.Header
}

// do is call for a request that is answered at once, with a body that does not matter.
func (s *server) do(ctx context.Context, send request) error {
	_, err := s.call(ctx, 0, new(json.RawMessage), send)
	return err
}

// call repeats a request until it succeeds, is refused, or ctx ends. The server may hold it for as long as wait.
func (s *server) call(ctx context.Context, wait time.Duration, body any, send request) (reply, error) {
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		r, err := s.try(ctx, wait, body, send)
		switch {
		case ctx.Err() != nil:
			return r, ctx.Err()
		case err == nil || errors.As(err, new(*refusalError)):
			if pause > firstPause {
				s.say("the server answers again")
			}
			return r, err
		case !s.known && r.status != 0 && !isBusy(r.status):
			return r, errNotAServer
		case pause == firstPause:
			s.say("lost the server, and will keep trying: %s", terminal.Escape(err.Error()))
		}
		s.http.CloseIdleConnections()
		seconds, _ := strconv.ParseUint(r.header.Get("Retry-After"), 10, 16)
		sleep(ctx, max(pause, min(time.Duration(seconds)*time.Second, longestRetryAfter)))
	}
}

func (s *server) try(ctx context.Context, wait time.Duration, body any, send request) (reply, error) {
	ctx, cancel := context.WithTimeout(ctx, wait+s.timeout)
	defer cancel()
	resp, err := send(ctx)
	if err != nil {
		return reply{}, err
	}
	defer resp.Body.Close()
	content, err := io.ReadAll(io.LimitReader(resp.Body, maxReply))
	if err != nil {
		return reply{}, err
	}
	r, refusal := reply{resp.StatusCode, resp.Header}, &refusalError{}
	switch {
	case r.status == http.StatusNotModified:
		return r, nil
	case r.status < http.StatusMultipleChoices:
		return r, json.Unmarshal(content, body)
	case !isBusy(r.status) && json.Unmarshal(content, refusal) == nil && refusal.Code != "":
		return r, refusal
	}
	// This includes a proxy's own page, while the server behind it is away.
	return r, fmt.Errorf("it answered with the status %d", r.status)
}

func isBusy(status int) bool {
	return status == http.StatusTooManyRequests || status >= http.StatusInternalServerError
}
