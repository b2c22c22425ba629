package middleware

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"
)

// The values of Cache-Control.
const (
	noStore      = "no-store" // the default
	cacheOneHour = "public, max-age=3600"
	// Public games get this too, so that no mistake can put a private one in a shared cache.
	// Access is checked again before each 304.
	revalidate = "private, no-cache"
)

// cacheControl holds the operations whose replies get an ETag from [setETags].
// The inbox has one too, but its handler sets it, since a long poll waits for it to change.
var cacheControl = map[string]string{
	"getBoard":        cacheOneHour,
	"listLayouts":     cacheOneHour,
	"getGame":         noStore,
	"getTournament":   noStore,
	"listTournaments": noStore,
	"getReplay":       revalidate,
	"getPosition":     revalidate,
	"getRecord":       revalidate,
	"getPicture":      revalidate,
	"getPicturePNG":   revalidate,
	"getReplayGIF":    revalidate,
}

// setETags gives a 200 its Cache-Control and ETag, and turns it into a 304 if the client has that tag.
func setETags(c *gin.Context) {
	if policy, ok := cacheControl[RequestOf(c).operation.id]; ok {
		c.Writer = &etagWriter{
			ResponseWriter: c.Writer, policy: policy, ifNoneMatch: strings.Join(c.Request.Header.Values("If-None-Match"), ","),
		}
	}
}

// etagWriter hashes a body without copying it, so the body must come in one Write, unless its handler sets the ETag.
type etagWriter struct {
	gin.ResponseWriter

	policy, ifNoneMatch string
	hashed              bool
}

var errBodyInPieces = errors.New("a reply that is written in pieces must set its own ETag")

func (w *etagWriter) Write(p []byte) (int, error) {
	if w.hashed {
		return 0, errBodyInPieces
	}
	if !w.Written() && w.Status() == http.StatusOK {
		w.tag(p)
	}
	if w.Status() == http.StatusNotModified {
		return len(p), nil
	}
	return w.ResponseWriter.Write(p)
}

func (w *etagWriter) tag(body []byte) {
	header := w.Header()
	header.Set("Cache-Control", w.policy)
	if w.hashed = header.Get("ETag") == ""; w.hashed {
		header.Set("ETag", ETag(body))
	}
	if HasETag(w.ifNoneMatch, header.Get("ETag")) {
		w.WriteHeader(http.StatusNotModified)
		w.WriteHeaderNow()
	}
}

func (w *etagWriter) WriteString(s string) (int, error) { return w.Write([]byte(s)) }

func (w *etagWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

// ETag returns a tag that changes whenever a body does.
func ETag(body []byte) string {
	hash := sha256.Sum256(body)
	return `"` + base64.RawURLEncoding.EncodeToString(hash[:15]) + `"`
}

// HasETag reports whether an If-None-Match header names the tag. It ignores W/, which compression adds and a client
// may add again, and the quotes, which a shell may have removed.
func HasETag(ifNoneMatch, etag string) bool {
	for tag := range strings.SplitSeq(ifNoneMatch, ",") {
		tag = strings.TrimSpace(strings.ReplaceAll(tag, "W/", ""))
		if tag == "*" || strings.Trim(tag, `"`) == strings.Trim(etag, `"`) {
			return true
		}
	}
	return false
}
