package apitest

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
)

// checker is a player's transport. It sends their token, and fails the test for a reply that breaks the contract.
type checker struct{ player *Player }

func (c checker) RoundTrip(req *http.Request) (*http.Response, error) {
	p := c.player
	if _, set := req.Header["Authorization"]; !set && p.Token != "" {
		req = req.Clone(req.Context())
		req.Header.Set("Authorization", "Bearer "+p.Token)
	}
	resp, err := p.server.send(req)
	if err != nil {
		return nil, err
	}
	var body []byte
	if media := mediaType(resp.Header); media != "text/event-stream" && media != "application/x-ndjson" && media != "text/csv" {
		body, err = io.ReadAll(resp.Body)
		if err := errors.Join(err, resp.Body.Close()); err != nil {
			return nil, err
		}
		resp.Body = io.NopCloser(bytes.NewReader(body))
	}
	// The transport leaves a reply compressed for a test that set Accept-Encoding itself.
	if len(body) > 0 && resp.Header.Get("Content-Encoding") == "gzip" {
		if body, err = Gunzip(body); err != nil {
			return nil, err
		}
	}
	if err := checkReply(req.Method, req.URL.EscapedPath(), resp.StatusCode, resp.Header, body); err != nil {
		p.tb.Errorf("%s %s: the %d reply breaks openapi.yaml: %.1000v\n%.2000s", req.Method, req.URL.RequestURI(), resp.StatusCode, err, body)
	}
	return resp, nil
}

// Gunzip returns what a gzip file holds. It is an error if the file is cut short, or its checksum is wrong.
func Gunzip(file []byte) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}

func mediaType(header http.Header) string {
	media, _, _ := mime.ParseMediaType(header.Get("Content-Type"))
	return media
}

func checkReply(method, path string, status int, header http.Header, body []byte) error {
	if _, err := strconv.ParseUint(header.Get("Server-Time-Ms"), 10, 63); err != nil {
		return fmt.Errorf("header Server-Time-Ms: %w", err)
	}
	if header.Get("X-Request-Id") == "" {
		return errors.New("header X-Request-Id is missing")
	}
	documented, err := documentedReply(method, path, status)
	if documented == nil {
		return err
	}
	if err := checkHeaders(documented, header); err != nil || method == http.MethodHead {
		return err
	}
	return checkBody(documented, status, mediaType(header), body)
}

// documentedReply returns nil and no error for what openapi.yaml leaves out: preflights, pages and their assets.
func documentedReply(method, path string, status int) (*openapi3.Response, error) {
	for _, route := range contract().routes {
		if route.matches(method, path) {
			if response := route.Responses.Status(status); response != nil {
				return response.Value, nil
			}
			return nil, fmt.Errorf("%s does not list this status", route.OperationID)
		}
	}
	switch {
	case status == http.StatusNotFound || status == http.StatusMethodNotAllowed:
		return contract().problem, nil
	case method == http.MethodOptions || !strings.HasPrefix(path, "/v1/"):
		return nil, nil
	default:
		return nil, errors.New("there is no such operation")
	}
}

func checkHeaders(documented *openapi3.Response, header http.Header) error {
	for _, name := range []string{"ETag", "Location", "Retry-After"} {
		if header.Get(name) != "" && documented.Headers[name] == nil {
			return fmt.Errorf("header %s is not documented", name)
		}
	}
	for name, ref := range documented.Headers {
		text, schema := header.Get(name), ref.Value.Schema.Value
		if text == "" {
			if ref.Value.Required {
				return fmt.Errorf("header %s is missing", name)
			}
			continue
		}
		var value any = text
		if number, err := strconv.ParseFloat(text, 64); err == nil && !schema.Type.Is(openapi3.TypeString) {
			value = number
		}
		if err := schema.VisitJSON(value); err != nil {
			return fmt.Errorf("header %s: %w", name, err)
		}
	}
	return nil
}

func checkBody(documented *openapi3.Response, status int, media string, body []byte) error {
	if len(documented.Content) == 0 && len(body) == 0 {
		return nil
	}
	content := documented.Content[media]
	if content == nil {
		return fmt.Errorf("content type %q is not documented", media)
	}
	if media != "application/json" && media != "application/problem+json" {
		return nil
	}
	var value any
	if err := json.Unmarshal(body, &value); err != nil {
		return err
	}
	if err := content.Schema.Value.VisitJSON(value, openapi3.VisitAsResponse(), openapi3.EnableFormatValidation()); err != nil {
		return err
	}
	if problem, _ := value.(map[string]any); status >= http.StatusBadRequest && (problem["status"] != float64(status) || problem["detail"] == "") {
		return errors.New("a problem needs the reply's status, and a detail")
	}
	return nil
}
