package api

import (
	"io"
	"net/http"
	"net/netip"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/platform/budget"
)

// A client sets the pace of its own body and its own reply. So a transfer takes nothing that others queue for, only
// memory, and that comes from a budget.
const (
	transferBudget = 24 << 20
	// transferOverhead is about what a request costs besides its bytes.
	transferOverhead = 32 << 10
	// bufferedBytes is the size of write that net/http takes without waiting for the client.
	bufferedBytes = 2 << 10
)

// transfers moves the bytes of one request.
type transfers struct {
	budget *budget.Budget
	client netip.Addr
}

// receive reads a whole body of at most limit bytes.
func (t transfers) receive(c *gin.Context, limit int64) (body []byte, err error) {
	size := c.Request.ContentLength
	if size == 0 {
		return nil, nil
	}
	if size < 0 {
		size = limit
	}
	var wasCut bool
	if size <= limit {
		connection := http.NewResponseController(c.Writer)
		hold := t.budget.Hold(t.client, transferOverhead+int(size), func() { _ = connection.SetReadDeadline(time.Now()) })
		body, err = readAll(c.Request, limit+1)
		wasCut = hold.Release()
	}
	switch {
	case size > limit || int64(len(body)) > limit:
		err = fault.New(fault.TooLarge, "Send a body of at most %d bytes.", limit)
	case err != nil || wasCut:
		err = fault.New(fault.MalformedRequest, "The body was cut short, or came too slowly. Send the request again.")
	default:
		return body, nil
	}
	c.Header("Connection", "close") // or net/http would wait for the rest before it replied
	return nil, err
}

// readAll allocates once if the length is declared.
func readAll(r *http.Request, most int64) ([]byte, error) {
	if r.ContentLength < 0 {
		return io.ReadAll(io.LimitReader(r.Body, most))
	}
	body := make([]byte, r.ContentLength)
	_, err := io.ReadFull(r.Body, body)
	return body, err
}

// sender writes a reply within the budget.
type sender struct {
	gin.ResponseWriter
	transfers

	// rendered, if set, is called when the reply's bytes exist, and only the client's pace is left to wait for.
	rendered func()
}

func (s *sender) Write(p []byte) (int, error) {
	if s.rendered != nil {
		s.rendered()
	}
	if len(p) > bufferedBytes {
		connection := http.NewResponseController(s.ResponseWriter)
		defer s.budget.Hold(s.client, transferOverhead+cap(p), func() { _ = connection.SetWriteDeadline(time.Now()) }).Release()
	}
	return s.ResponseWriter.Write(p)
}

func (s *sender) Unwrap() http.ResponseWriter { return s.ResponseWriter }
