package api

import (
	"crypto/subtle"
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/player"
)

// authenticate returns who calls, as the operation's security in openapi.yaml has it. The operator is the zero Caller.
func (h *handlers) authenticate(c *gin.Context, op *operation) (player.Caller, error) {
	header := c.GetHeader("Authorization")
	if op.needsAdminKey {
		return player.Caller{}, h.checkAdminKey(bearer(header))
	}
	if !op.takesToken || header == "" && !op.needsToken {
		return player.Caller{}, nil
	}
	token := bearer(header)
	if token == "" {
		return player.Caller{}, fault.New(fault.Unauthenticated,
			"Send the header 'Authorization: Bearer TOKEN'. POST /v1/players gives a token.")
	}
	caller, err := h.svc.Players.Authenticate(c.Request.Context(), token)
	switch {
	case op.id == "deleteMe":
	case caller.Deleted:
		err = player.ErrBadToken
	case caller.Banned:
		err = game.ErrBanned
	}
	return caller, err
}

// signInError makes wrong credentials a 401 if the request has no bearer token. With one they stay a 403,
// because an app takes a 401 to mean that its token is dead, and a guest who drops theirs loses the account.
func signInError(request *http.Request, err error) error {
	wrong := fault.Is(err, fault.WrongPassword) || fault.Is(err, fault.InvalidIDToken) || fault.Is(err, fault.WrongNonce)
	if wrong && bearer(request.Header.Get("Authorization")) == "" {
		return fault.New(fault.Unauthenticated, "%s", faultOf(err).Detail)
	}
	return err
}

func bearer(header string) player.Secret {
	if scheme, token, _ := strings.Cut(header, " "); strings.EqualFold(scheme, "Bearer") {
		return player.Secret(strings.TrimSpace(token))
	}
	return ""
}

// checkAdminKey compares hashes, so that its time tells nothing of the key, not even its length.
func (h *handlers) checkAdminKey(key player.Secret) error {
	if h.adminKey == "" {
		return fault.New(fault.NotFound, "This server has no admin routes. Its operator turns them on with STERNHALMA_ADMIN_KEY.")
	}
	if given, want := key.Hash(), h.adminKey.Hash(); subtle.ConstantTimeCompare(given[:], want[:]) != 1 {
		return fault.New(fault.Unauthenticated, "Send the header 'Authorization: Bearer KEY', with the server's STERNHALMA_ADMIN_KEY.")
	}
	return nil
}
