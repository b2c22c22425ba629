package bench

import (
	"bytes"
	"encoding/base64"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// receiver accepts webhooks, and counts those that tell a player of their turn.
type receiver struct {
	url   string
	turns atomic.Int64
}

func startReceiver(b *testing.B) *receiver {
	b.Helper()
	r := new(receiver)
	s := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, req *http.Request) {
		if body, _ := io.ReadAll(req.Body); bytes.Contains(body, []byte(`"your_turn"`)) {
			r.turns.Add(1)
		}
	}))
	b.Cleanup(s.Close)
	r.url = s.URL
	return r
}

// flags have a server send its webhooks here.
func (r *receiver) flags() []string {
	return []string{"--webhook-url", r.url, "--webhook-secret", base64.StdEncoding.EncodeToString(make([]byte, 32))}
}

// await returns when players have been told of so many turns.
func (r *receiver) await(b *testing.B, turns int64) {
	b.Helper()
	require.Eventually(b, func() bool { return r.turns.Load() >= turns }, apitest.Timeout, time.Millisecond, "webhooks are missing")
}
