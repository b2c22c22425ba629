package middleware

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/klauspost/compress/flate"
)

// maxPlainBytes is the largest reply that is not worth compressing.
const maxPlainBytes = 1 << 10

// The fixed parts of a gzip file (RFC 1952).
const (
	gzipHeader = "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff" // deflate, and no name, time or system
	finalBlock = "\x03\x00"                                 // an empty one
)

// compressReplies gzips replies for the clients that accept it.
func compressReplies(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Add("Vary", "Accept-Encoding")
		if !acceptsGzip(r.Header) {
			next.ServeHTTP(w, r)
			return
		}
		gz := &gzipWriter{ResponseWriter: w}
		next.ServeHTTP(gz, r)
		if r.Method == http.MethodHead && !gz.started && gz.pending == nil {
			size, _ := strconv.Atoi(w.Header().Get("Content-Length")) // for a HEAD, http.ServeContent sets this and writes nothing
			gz.start(size)
			return
		}
		gz.finish() // not deferred: a reply that is cut off must not look whole
	})
}

// acceptsGzip reads Accept-Encoding, in which q=0 refuses a coding, and * stands for those that are not named.
func acceptsGzip(header http.Header) (accepts bool) {
	for _, line := range header.Values("Accept-Encoding") {
		for item := range strings.SplitSeq(strings.ToLower(line), ",") {
			coding, weight, _ := strings.Cut(item, ";")
			wanted := true
			if text, ok := strings.CutPrefix(strings.TrimSpace(weight), "q="); ok {
				q, _ := strconv.ParseFloat(text, 64)
				wanted = q > 0
			}
			switch strings.TrimSpace(coding) {
			case "gzip", "x-gzip":
				return wanted
			case "*":
				accepts = wanted
			}
		}
	}
	return accepts
}

// gzipWriter holds a reply back until it has more than [maxPlainBytes], is flushed or ends, and then chooses its coding.
//
// A gzip.Writer would keep most of a megabyte for as long as a slow client takes. So each Write is deflated by itself,
// with a borrowed compressor that is returned before anything is sent, and the pieces join into one gzip file.
type gzipWriter struct {
	http.ResponseWriter

	status              int
	pending             []byte
	started, compressed bool
	checksum, size      uint32
}

func (w *gzipWriter) WriteHeader(status int) { w.status = status }

func (w *gzipWriter) Write(p []byte) (int, error) {
	if plain := w.started && !w.compressed; !plain && len(w.pending)+len(p) <= maxPlainBytes {
		w.pending = append(w.pending, p...)
		return len(p), nil
	}
	if err := w.send(p); err != nil {
		return 0, err
	}
	return len(p), nil
}

// FlushError is for [http.ResponseController].
func (w *gzipWriter) FlushError() error {
	if err := w.send(nil); err != nil {
		return err
	}
	return http.NewResponseController(w.ResponseWriter).Flush()
}

func (w *gzipWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *gzipWriter) finish() {
	if w.send(nil) == nil && w.compressed {
		trailer := binary.LittleEndian.AppendUint32([]byte(finalBlock), w.checksum)
		_, _ = w.ResponseWriter.Write(binary.LittleEndian.AppendUint32(trailer, w.size))
	}
}

// send passes on what is pending, and then p.
func (w *gzipWriter) send(p []byte) error {
	prefix, pending := "", w.pending
	w.pending = nil
	if !w.started {
		if w.start(len(pending) + len(p)); w.compressed {
			prefix = gzipHeader
		}
	}
	if w.compressed && len(prefix)+len(pending)+len(p) > 0 {
		w.checksum = crc32.Update(crc32.Update(w.checksum, crc32.IEEETable, pending), crc32.IEEETable, p)
		w.size += uint32(len(pending) + len(p)) // gzip keeps the size modulo 2³²
		pending, p = nil, deflate(prefix, pending, p)
	}
	for _, piece := range [...][]byte{pending, p} {
		if len(piece) > 0 {
			if _, err := w.ResponseWriter.Write(piece); err != nil {
				return err
			}
		}
	}
	return nil
}

// start sends the headers of a reply that has at least size bytes.
func (w *gzipWriter) start(size int) {
	header := w.Header()
	w.started = true
	if header.Get("Content-Encoding") == "" && w.status != http.StatusPartialContent {
		// A strong ETag promises identical bytes. A 304 cannot tell whether its 200 was compressed, so every ETag is made weak.
		if etag := header.Get("ETag"); strings.HasPrefix(etag, `"`) {
			header.Set("ETag", "W/"+etag)
		}
		w.compressed = worthCompressing(header.Get("Content-Type"), size)
	}
	if w.compressed {
		header.Set("Content-Encoding", "gzip")
		header.Del("Content-Length")
		header.Del("Accept-Ranges")
	}
	w.ResponseWriter.WriteHeader(max(w.status, http.StatusOK))
}

func worthCompressing(contentType string, size int) bool {
	switch contentType {
	case "application/x-ndjson", "text/csv; charset=utf-8": // an export, whose size is not known yet
		return true
	case "text/event-stream": // proxies and clients hold compressed events back
		return false
	case "", "image/png", "image/gif": // net/http must sniff the first, and the others are compressed already
		return false
	default:
		return size > maxPlainBytes
	}
}

type compressor struct {
	*flate.Writer

	out bytes.Buffer
}

// compressors use the fastest level. On the API's JSON, higher ones take up to three times as long to save 5% more.
var compressors = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.BestSpeed) // only a bad level fails
	return &compressor{Writer: w}
}}

// deflate returns the prefix, and then the data as blocks that end on a byte and refer to nothing before them.
func deflate(prefix string, data ...[]byte) []byte {
	c := compressors.Get().(*compressor)
	defer compressors.Put(c)
	c.out.Reset()
	c.out.WriteString(prefix)
	c.Reset(&c.out)
	for _, p := range data {
		_, _ = c.Write(p) // a bytes.Buffer takes everything
	}
	_ = c.Flush()
	return bytes.Clone(c.out.Bytes())
}
