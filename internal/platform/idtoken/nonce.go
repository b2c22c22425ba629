package idtoken

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/sternhalma/sternhalma/internal/fault"
)

// checkNonce compares a token's claim with the nonce that came with it.
//
// An app may give the issuer the SHA-256 of its nonce, in hex, so that the token is useless to anyone who lacks the nonce.
// A nonce that is not hashed proves nothing, since whoever has the token can read it. So the request may omit it,
// as it must when an SDK, such as Google's for iOS, makes a nonce and does not give it to the app.
func checkNonce(claim, nonce string) error {
	hash, err := hex.DecodeString(claim)
	switch {
	case err == nil && len(hash) == sha256.Size:
		if nonce == "" || [sha256.Size]byte(hash) != sha256.Sum256([]byte(nonce)) {
			return fault.New(fault.WrongNonce, "The ID token has a nonce of 64 hex digits, which is read as a SHA-256. Send the nonce that was hashed.")
		}
	case nonce == "" || nonce == claim:
	case claim == "":
		return fault.New(fault.WrongNonce, "The ID token has no nonce, but the request has one. Give it to the issuer too, or leave it out.")
	default:
		return fault.New(fault.WrongNonce, "The ID token has another nonce than the request. If the issuer's SDK made its own, send none.")
	}
	return nil
}
