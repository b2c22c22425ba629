package api

import (
	"crypto/rand"
	"fmt"
	"log/slog"
	"net/http"
	"regexp"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/google/uuid"
)

const (
	headerRequestID  = "X-Request-Id"
	headerServerTime = "Server-Time-Ms"

	// writeTimeout is how long a client may take to accept one write: a whole reply, or a piece of a stream.
	writeTimeout = 60 * time.Second
)

var usableRequestID = regexp.MustCompile(`^[\w.:-]{1,64}$`)

// logRequests gives each request an id, keeping a proxy's, and logs one line when it ends.
// It logs the route and not the URL, where a client might have put a secret.
func logRequests(log *slog.Logger) gin.HandlerFunc {
	return func(c *gin.Context) {
		start, id := time.Now(), c.GetHeader(headerRequestID)
		if id == "" || !usableRequestID.MatchString(id) {
			id = rand.Text()
		}
		c.Header(headerRequestID, id)

		defer func() {
			level, status := slog.LevelInfo, c.Writer.Status()
			attrs := append(make([]slog.Attr, 0, 8),
				slog.String("request_id", id), slog.String("method", c.Request.Method), slog.String("route", c.FullPath()),
				slog.Int("status", status), slog.Float64("ms", float64(time.Since(start).Microseconds())/1000))
			if resource := c.Param("id"); uuid.Validate(resource) == nil {
				attrs = append(attrs, slog.String("id", resource))
			}
			if a := admissionOf(c); a != nil && a.caller.ID != uuid.Nil {
				attrs = append(attrs, slog.String("player", a.caller.ID.String()))
			}
			if err := c.Errors.Last(); err != nil {
				attrs = append(attrs, slog.String("error", loggable(err.Err)))
			}
			if status >= http.StatusInternalServerError {
				level = slog.LevelError
			}
			if ctx := c.Request.Context(); log.Enabled(ctx, level) {
				line := slog.NewRecord(time.Now(), level, "request", 0) // log.LogAttrs would walk the stack to find its caller
				line.AddAttrs(attrs...)
				_ = log.Handler().Handle(ctx, line)
			}
		}()
		c.Next()
	}
}

func observeRequests(observe func(operation string, status int, took time.Duration)) gin.HandlerFunc {
	return func(c *gin.Context) {
		start, operation := time.Now(), "other"
		defer func() {
			if a := admissionOf(c); a != nil {
				operation = a.operation.id
			}
			observe(operation, c.Writer.Status(), time.Since(start))
		}()
		c.Next()
	}
}

func recoverPanics(c *gin.Context) {
	defer func() {
		switch r := recover(); r {
		case nil:
		case http.ErrAbortHandler: // a handler is cutting its connection on purpose
			panic(r)
		default:
			fail(c, fmt.Errorf("panic: %v\n%s", r, debug.Stack()))
		}
	}()
	c.Next()
}

// replyWriter does what must happen at the moment of writing, which for a long poll is well after the request began.
type replyWriter struct {
	http.ResponseWriter

	now func() time.Time
}

func (w *replyWriter) WriteHeader(status int) {
	header := w.Header()
	header.Set(headerServerTime, strconv.FormatInt(w.now().UnixMilli(), 10))
	header.Set("X-Content-Type-Options", "nosniff")
	if header.Get("Cache-Control") == "" {
		header.Set("Cache-Control", neverStored)
	}
	w.renewDeadline() // a reply may have no body
	w.ResponseWriter.WriteHeader(status)
}

func (w *replyWriter) Write(p []byte) (int, error) {
	w.renewDeadline()
	return w.ResponseWriter.Write(p)
}

func (w *replyWriter) renewDeadline() {
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(writeTimeout))
}

// Flush is for Gin, which asks for it by type. A failure shows in the next Write.
func (w *replyWriter) Flush() { _ = http.NewResponseController(w.ResponseWriter).Flush() }

func (w *replyWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
