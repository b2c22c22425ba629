package client

import (
	"context"
	"net/http"
	"net/url"
)

// WithOpponent makes [Client.GetPlayerStats] a head-to-head with the player who has an id.
func WithOpponent(id string) RequestEditorFn {
	return func(_ context.Context, req *http.Request) error {
		req.URL.RawQuery = url.Values{"opponent": {id}}.Encode()
		return nil
	}
}
