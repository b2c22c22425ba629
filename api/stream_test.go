package api_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/server"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// streamMessage is one server-sent event.
type streamMessage struct{ id, event, data, retry string }

// streamReader is the client's end of a stream.
type streamReader struct {
	t        *testing.T
	messages chan streamMessage
	hangUp   func()
}

func openStream(t *testing.T, p *apitest.Player, id, query string, headers ...string) *streamReader {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	t.Cleanup(cancel)
	resp, err := p.Open(ctx, http.MethodGet, gamePath(id, "/stream"+query), nil, headers...)
	require.NoError(t, err)
	require.Equal(t, 200, resp.StatusCode)

	s := &streamReader{t: t, messages: make(chan streamMessage, 1000), hangUp: cancel}
	go func() {
		defer close(s.messages)
		defer resp.Body.Close()
		fields := map[string]string{}
		for lines := bufio.NewScanner(resp.Body); lines.Scan(); {
			if name, value, ok := strings.Cut(lines.Text(), ": "); ok {
				fields[name] = value
			} else {
				s.messages <- streamMessage{fields["id"], fields["event"], fields["data"], fields["retry"]}
				clear(fields)
			}
		}
	}()
	return s
}

// streamFromNow returns a stream that has opened, and waits for the game's next event.
func streamFromNow(t *testing.T, p *apitest.Player, game client.Game) *streamReader {
	t.Helper()
	s := openStream(t, p, game.ID, "", "Last-Event-ID", strconv.Itoa(game.Version))
	require.Equal(t, game, s.game())
	return s
}

// next returns the next message that is not a heartbeat, or false once the stream has closed.
func (s *streamReader) next() (m streamMessage, open bool) {
	s.t.Helper()
	for timeout := time.After(apitest.Timeout); ; {
		select {
		case m, open = <-s.messages:
			if m.event != "heartbeat" {
				return m, open
			}
		case <-timeout:
			require.FailNow(s.t, "the stream neither went on nor closed")
		}
	}
}

// game requires the next message to be a snapshot.
func (s *streamReader) game() (game client.Game) {
	s.t.Helper()
	m, _ := s.next()
	require.Equal(s.t, streamMessage{event: "game", data: m.data}, m)
	require.NoError(s.t, json.Unmarshal([]byte(m.data), &game))
	return game
}

// eventsThrough returns the events up to a version, passing over snapshots.
func (s *streamReader) eventsThrough(version int) (events []client.Event) {
	s.t.Helper()
	for len(events) == 0 || events[len(events)-1].Version < version {
		m, open := s.next()
		require.True(s.t, open, "the stream closed before version %d", version)
		if m.event == "game" {
			continue
		}
		var e client.Event
		require.NoError(s.t, json.Unmarshal([]byte(m.data), &e))
		require.Equal(s.t, streamMessage{id: strconv.Itoa(e.Version), event: e.Type, data: m.data}, m)
		events = append(events, e)
	}
	return events
}

// rest returns all that comes before the stream closes.
func (s *streamReader) rest() (messages []streamMessage) {
	s.t.Helper()
	for m, open := s.next(); open; m, open = s.next() {
		messages = append(messages, m)
	}
	return messages
}

func TestAStreamFollowsAGameOnAnotherReplicaToItsEndAndThenAnswers204(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada, bo, watcher := replicas[0].Player("Ada"), replicas[0].Player("data: Bo"), replicas[1].Anonymous()
	game := ada.CreateGame(seatZeroFirst)
	stream := openStream(t, watcher, game.ID, "")
	assert.Equal(t, game, stream.game())
	events := stream.eventsThrough(1)

	for _, change := range []func() client.Game{
		func() client.Game { return bo.Join(game.ID, nil) },
		func() client.Game { return ada.PlayAny(game.ID).Game },
		func() client.Game { return bo.Resign(game.ID) },
	} {
		game = change()
		events = append(events, stream.eventsThrough(game.Version)...)
		assert.Equal(t, game, stream.game())
	}
	assert.Empty(t, stream.rest())
	assert.Equal(t, ada.Events(game.ID), events)
	watcher.Get(gamePath(game.ID, "/stream"), "Last-Event-ID", strconv.Itoa(game.Version)).Want(204)
	watcher.Get(gamePath(game.ID, fmt.Sprint("/stream?after=", game.Version))).Want(204)
}

func TestAStreamResumesOnAnotherReplicaWithoutAGapOrARepeat(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada := replicas[0].Player("Ada")
	id := ada.StartGame(passAndPlay).ID
	stream := openStream(t, ada, id, "?after=1")
	events := stream.eventsThrough(ada.PlayAny(id).Game.Version)
	stream.hangUp()

	ada.PlayAny(id)
	// EventSource reconnects to the same URL, and adds the header.
	stream = openStream(t, ada.On(replicas[1]), id, "?after=1", "Last-Event-ID", strconv.Itoa(events[len(events)-1].Version))
	events = append(events, stream.eventsThrough(ada.PlayAny(id).Game.Version)...)
	assert.Equal(t, ada.Events(id)[1:], events)
}

func TestAStreamFromAPlaceThatDoesNotExistIsRefused(t *testing.T) {
	t.Parallel()
	ada := apitest.Start(t).Player("Ada")
	path := gamePath(ada.CreateGame(nil).ID, "/stream")
	ada.Get(path + "?after=2").Invalid("after")
	ada.Get(path, "Last-Event-ID", "soon").Invalid("Last-Event-ID")
	ada.Get(gamePath(absentID, "/stream")).Problem(404, "not_found")
}

func TestAnIdleStreamSendsHeartbeats(t *testing.T) {
	ada := apitest.Start(t).Player("Ada")
	game := ada.CreateGame(nil)
	stream := streamFromNow(t, ada, game)
	t.Parallel() // only now, so that the stream idles while other tests run

	m := <-stream.messages
	require.Equal(t, streamMessage{event: "heartbeat", data: m.data}, m)
	var beat map[string]int64
	require.NoError(t, json.Unmarshal([]byte(m.data), &beat))
	assert.Greater(t, beat["server_time_ms"], game.CreatedAt.UnixMilli())
}

func TestAStreamAsksForARetryWhileTheDatabaseDoesNotAnswer(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	game := srv.Player("Ada").CreateGame(nil)
	watcher := srv.DB.Serve(withDatabaseSetting("statement_timeout", "1000")).Anonymous()
	tx, err := srv.DB.Pool.Begin(t.Context())
	require.NoError(t, err)
	defer func() { assert.NoError(t, tx.Rollback(t.Context())) }()
	_, err = tx.Exec(t.Context(), `LOCK TABLE history_chunks`)
	require.NoError(t, err)

	assert.Equal(t, []streamMessage{{retry: "1000"}}, openStream(t, watcher, game.ID, "").rest())
}

// stallingListener blocks the first write of a move to a stream, as the full buffers of a slow reader would.
type stallingListener struct {
	net.Listener

	stalled atomic.Bool
	resume  <-chan struct{}
}

func (l *stallingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return stallingConn{conn, l}, err
}

type stallingConn struct {
	net.Conn

	listener *stallingListener
}

func (c stallingConn) Write(p []byte) (int, error) {
	if bytes.Contains(p, []byte("event: moved")) && c.listener.stalled.CompareAndSwap(false, true) {
		<-c.listener.resume
	}
	return c.Conn.Write(p)
}

func TestASlowReaderDelaysNobodyAndMissesNothing(t *testing.T) {
	t.Parallel()
	stall, resume := context.WithCancel(t.Context())
	defer resume()
	listener := &stallingListener{resume: stall.Done()}
	ada := apitest.Start(t, func(cfg *server.Config) { listener.Listener, cfg.Listener = cfg.Listener, listener }).Player("Ada")
	game := ada.StartGame(passAndPlay)
	slow := streamFromNow(t, ada, game)
	latest := ada.PlayAny(game.ID).Game
	waitUntil(t, "the stream stalls", listener.stalled.Load)

	quick := streamFromNow(t, ada, latest)
	for range 10 {
		latest = ada.PlayAny(game.ID).Game
		assert.Len(t, quick.eventsThrough(latest.Version), 1)
	}
	assert.Empty(t, slow.messages)
	resume()
	assert.Equal(t, ada.Events(game.ID)[game.Version:], slow.eventsThrough(latest.Version))
}
