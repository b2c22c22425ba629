package apitest

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
)

// Reply is a whole reply, which has been checked against openapi.yaml.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte

	tb testing.TB
}

// Want requires a status.
func (r Reply) Want(status int) Reply {
	r.tb.Helper()
	if r.Status != status {
		r.tb.Fatalf("want status %d, got %d: %.2000s", status, r.Status, r.Body)
	}
	return r
}

// JSON requires a status, and returns the body.
func JSON[T any](r Reply, status int) (body T) {
	r.tb.Helper()
	require.NoError(r.tb, json.Unmarshal(r.Want(status).Body, &body))
	return body
}

// Problem requires a problem with a status and a code.
func (r Reply) Problem(status int, code string) client.Problem {
	r.tb.Helper()
	problem := JSON[client.Problem](r, status)
	require.Equal(r.tb, code, problem.Code, problem.Detail)
	return problem
}

// Invalid requires an invalid_request that blames exactly these fields.
func (r Reply) Invalid(fields ...string) client.Problem {
	r.tb.Helper()
	problem := r.Problem(http.StatusUnprocessableEntity, "invalid_request")
	require.NotNil(r.tb, problem.Errors, problem.Detail)
	var blamed []string
	for _, e := range *problem.Errors {
		blamed = append(blamed, e.Field)
		require.NotEmpty(r.tb, e.Code, e.Field)
		require.Equal(r.tb, strings.HasPrefix(e.Code, "too_"), e.Limit != nil, "%s: the limit of %s", e.Field, e.Code)
	}
	require.ElementsMatch(r.tb, fields, blamed, problem.Detail)
	return problem
}
