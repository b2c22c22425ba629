package middleware

import (
	"crypto/subtle"
	"net/http"
	"strings"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/player"
)

// authenticate returns the caller, following the operation's security in openapi.yaml. The operator is the zero Caller.
func (r *Router) authenticate(request *http.Request, op *operation) (player.Caller, error) {
	token := BearerToken(request)
	if op.needsAdminKey {
		return player.Caller{}, checkAdminKey(token, player.Secret(r.cfg.AdminKey))
	}
	if !op.takesToken || !op.needsToken && request.Header.Get("Authorization") == "" {
		return player.Caller{}, nil
	}
	if token == "" {
		return player.Caller{}, fault.New(fault.Unauthenticated,
			"Send the header 'Authorization: Bearer TOKEN'. POST /v1/players gives a token.")
	}
	caller, err := r.svc.Authenticate(request.Context(), token)
	if err != nil || op.id == "deleteMe" { // a banned player may delete their account, and a deleted one may repeat the request
		return caller, err
	}
	return caller, caller.Refusal()
}

// BearerToken returns the token in a request's Authorization header, or "" if there is none.
func BearerToken(request *http.Request) player.Secret {
	if scheme, token, _ := strings.Cut(request.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return player.Secret(strings.TrimSpace(token))
	}
	return ""
}

// checkAdminKey compares hashes, so that its timing reveals nothing of the key, not even its length.
func checkAdminKey(key, adminKey player.Secret) error {
	if adminKey == "" {
		return fault.New(fault.NotFound, "This server has no admin routes. Its operator turns them on with STERNHALMA_ADMIN_KEY.")
	}
	if given, want := key.Hash(), adminKey.Hash(); subtle.ConstantTimeCompare(given[:], want[:]) != 1 {
		return fault.New(fault.Unauthenticated, "Send the header 'Authorization: Bearer KEY', with the server's STERNHALMA_ADMIN_KEY.")
	}
	return nil
}
