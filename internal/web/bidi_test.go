//go:build browser

package web_test

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

type object = map[string]any

// bidi is a session of WebDriver BiDi, the W3C protocol by which Chromium and Firefox are both driven.
type bidi struct {
	conn    *websocket.Conn
	closed  context.Context
	lastID  atomic.Int64
	replies sync.Map // a channel for each command's id

	mu         sync.Mutex
	complaints map[string][]string // the console's warnings and errors, by window
}

type bidiMessage struct {
	ID             int64
	Error, Message string
	Result         json.RawMessage
	Method         string
	Params         struct {
		Level, Text string
		Source      struct{ Context string }
	}
}

func dialBiDi(ctx context.Context, url string) (*bidi, error) {
	conn, _, err := websocket.Dial(ctx, url, nil)
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1)
	closed, hangUp := context.WithCancelCause(context.Background())
	b := &bidi{conn: conn, closed: closed, complaints: map[string][]string{}}
	go func() { hangUp(b.read()) }()
	return b, nil
}

func (b *bidi) read() error {
	for {
		var m bidiMessage
		if err := wsjson.Read(context.Background(), b.conn, &m); err != nil {
			return err
		}
		if reply, awaited := b.replies.LoadAndDelete(m.ID); awaited {
			reply.(chan bidiMessage) <- m
		} else if m.Method == "log.entryAdded" && (m.Params.Level == "warn" || m.Params.Level == "error") {
			b.mu.Lock()
			b.complaints[m.Params.Source.Context] = append(b.complaints[m.Params.Source.Context], m.Params.Text)
			b.mu.Unlock()
		}
	}
}

// send runs a command, and decodes its result unless that is nil.
func (b *bidi) send(method string, params object, result any) error {
	ctx, cancel := context.WithTimeout(b.closed, 2*apitest.Timeout)
	defer cancel()
	id, reply := b.lastID.Add(1), make(chan bidiMessage, 1)
	b.replies.Store(id, reply)
	if err := wsjson.Write(ctx, b.conn, object{"id": id, "method": method, "params": params}); err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	select {
	case <-ctx.Done():
		return fmt.Errorf("%s: %w", method, context.Cause(ctx))
	case m := <-reply:
		if m.Error != "" {
			return fmt.Errorf("%s: %s: %s", method, m.Error, m.Message)
		}
		if result == nil {
			return nil
		}
		return json.Unmarshal(m.Result, result)
	}
}

func (b *bidi) complaintsOf(window string) []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.complaints[window]
}

func (b *bidi) close() {
	_ = b.send("session.end", object{}, nil) // it may hang up before it answers
	_ = b.conn.CloseNow()
	<-b.closed.Done()
}
