//go:build long

package compat

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/notify"
	"github.com/sternhalma/sternhalma/internal/server"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// receiver is an operator's endpoint, which answers every webhook with one status.
type receiver struct {
	sender *notify.Sender
	bodies chan any
}

func newReceiver(t *testing.T, status int) *receiver {
	t.Helper()
	r := &receiver{bodies: make(chan any, 100)}
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		var body any
		if json.NewDecoder(req.Body).Decode(&body) == nil {
			r.bodies <- body
		}
		w.WriteHeader(status)
	}))
	t.Cleanup(endpoint.Close)
	var err error
	secret := "whsec_" + base64.StdEncoding.EncodeToString([]byte("a key that only the tests use"))
	r.sender, err = notify.NewSender(endpoint.URL, secret)
	require.NoError(t, err)
	return r
}

func (r *receiver) configure(cfg *server.Config) { cfg.Service.Webhook = r.sender }

func (r *receiver) next(t *testing.T) (body any) {
	t.Helper()
	select {
	case body = <-r.bodies:
	case <-time.After(apitest.Timeout):
		t.Fatal("no webhook arrived")
	}
	return body
}
