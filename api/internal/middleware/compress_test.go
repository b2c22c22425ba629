package middleware

import (
	"bytes"
	"compress/gzip"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma"
)

// serveGzip answers a client that accepts gzip with JSON that the function writes.
func serveGzip(to http.ResponseWriter, write func(http.ResponseWriter)) {
	compressReplies(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		write(w)
	})).ServeHTTP(to, &http.Request{Header: http.Header{"Accept-Encoding": {"gzip"}}})
}

func TestAcceptEncodingIsReadWithItsWeightsAndWildcard(t *testing.T) {
	t.Parallel()
	for value, want := range map[string]bool{
		"gzip": true, "GZip": true, "x-gzip": true, "br, gzip;q=0.5": true, "deflate , gzip ; q=1.0": true, "*": true, "*;q=0, gzip": true,
		"": false, "identity": false, "br, zstd": false, "gzip;q=0": false, "gzip; Q=0.000": false, "*, gzip;q=0": false, "*;q=0": false,
		"notgzip": false,
	} {
		assert.Equal(t, want, acceptsGzip(http.Header{"Accept-Encoding": {value}}), value)
	}
}

func TestAReplyIsCompressedIfItIsOverAKilobyteHoweverItIsWritten(t *testing.T) {
	t.Parallel()
	random, text := rand.New(rand.NewPCG(1, 2)), []byte(sternhalma.OpenAPI())
	for _, size := range []int{1, 1023, 1024, 1025, 3000, 65535, 65536, len(text)} {
		for _, most := range []int{7, 1500, 1 << 30} {
			reply := httptest.NewRecorder()
			serveGzip(reply, func(w http.ResponseWriter) {
				for rest := text[:size]; len(rest) > 0; {
					n, err := w.Write(rest[:min(len(rest), random.IntN(most))])
					require.NoError(t, err)
					if rest = rest[n:]; size-len(rest) > 2000 && random.IntN(20) == 0 {
						require.NoError(t, http.NewResponseController(w).Flush())
					}
				}
			})
			var body io.Reader = reply.Body
			require.Equal(t, size > 1024, reply.Header().Get("Content-Encoding") == "gzip", size)
			if size > 1024 {
				unpacked, err := gzip.NewReader(body)
				require.NoError(t, err)
				unpacked.Multistream(false) // some clients read only a file's first member
				body = unpacked
			}
			got, err := io.ReadAll(body)
			require.NoError(t, err)
			require.True(t, bytes.Equal(text[:size], got), "%d bytes, in pieces under %d", size, most)
		}
	}
}

// stalledClient is one that reads nothing until it is released.
type stalledClient struct {
	*httptest.ResponseRecorder

	stalled chan<- struct{}
	release <-chan struct{}
}

func (c stalledClient) Write(p []byte) (int, error) {
	select {
	case c.stalled <- struct{}{}:
		<-c.release
	case <-c.release:
	}
	return len(p), nil
}

// It is not parallel, as it measures the heap.
func TestAClientThatDoesNotReadHoldsNoCompressor(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	const clients = 100
	body, before := []byte(sternhalma.OpenAPI()[:5000]), heap()
	stalled, release := make(chan struct{}), make(chan struct{})
	var replies sync.WaitGroup
	for range clients {
		replies.Go(func() {
			serveGzip(stalledClient{httptest.NewRecorder(), stalled, release}, func(w http.ResponseWriter) { _, _ = w.Write(body) })
		})
		<-stalled
	}
	runtime.GC() // a pool empties in two cycles
	assert.Less(t, (heap()-before)/clients, int64(50<<10))
	close(release)
	replies.Wait()
}

func TestAConnectionsDeadlinesCanBeSetThroughEveryWriter(t *testing.T) {
	t.Parallel()
	srv := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		c, _ := gin.CreateTestContext(&replyWriter{ResponseWriter: &gzipWriter{ResponseWriter: w}})
		controller := http.NewResponseController(headersOnly{&etagWriter{ResponseWriter: c.Writer}})
		assert.NoError(t, controller.SetReadDeadline(time.Time{}))
		assert.NoError(t, controller.SetWriteDeadline(time.Time{}))
	}))
	defer srv.Close()
	resp, err := srv.Client().Get(srv.URL)
	require.NoError(t, err)
	require.NoError(t, resp.Body.Close())
}
