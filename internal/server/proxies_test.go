package server

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAProxyThatIsNotTrustedIsNamedInTheLogOnce(t *testing.T) {
	t.Parallel()
	var log strings.Builder
	handler := noticeUntrustedProxies(http.NotFoundHandler(), []string{"127.0.0.1", "10.0.0.0/8"}, slog.New(slog.NewTextHandler(&log, nil)))
	receive := func(peer, forwardedFor string) {
		request, reply := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		request.RemoteAddr = peer
		request.Header.Set("X-Forwarded-For", forwardedFor)
		handler.ServeHTTP(reply, request)
		assert.Equal(t, http.StatusNotFound, reply.Code)
	}

	receive("127.0.0.1:4000", "192.0.2.1")
	receive("10.1.2.3:4000", "192.0.2.1")
	receive("172.18.0.1:4000", "")
	assert.Empty(t, log.String())

	receive("172.18.0.1:4000", "192.0.2.1")
	receive("172.18.0.1:4001", "192.0.2.2")
	assert.Equal(t, 1, strings.Count(log.String(), "address=172.18.0.1\n"))
}
