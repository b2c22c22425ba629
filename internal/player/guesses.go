package player

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/platform/gate"
)

// checkPasswords returns whichever of the passwords is the account's, or "", and counts as one guess. The token is uuid.Nil for a sign-in.
// The allowance is consulted after the hash, so that guesses which arrive together cannot overdraw it, and right ones cost nothing.
func (s *Players) checkPasswords(ctx context.Context, a Account, token uuid.UUID, passwords ...string) (right string, _ error) {
	for _, password := range passwords {
		if password == "" {
			continue
		}
		if matches, err := s.passwords.Matches(ctx, a.PasswordHash, password); err != nil {
			return "", err
		} else if matches {
			right = password
			break
		}
	}
	source := sourceOf(a.ID, token[:])
	if token == uuid.Nil {
		source = addressOf(ctx, a.ID)
	}
	wait, err := s.Store.CountGuess(ctx, a.ID, source, Guess{Right: right != "", SignedIn: token != uuid.Nil, At: s.Store.Now()})
	if err != nil || wait == 0 {
		return right, err
	}
	refusal := fault.New(fault.RateLimited,
		"This account has had too many wrong passwords. Wait for Retry-After seconds; or sign in from a network where it has been used, or with a linked identity.")
	refusal.RetryAfter = max(wait, time.Second)
	return "", refusal
}

// trustAddress notes that the owner has set the password from this request's address.
// It is only a convenience for the day of an attack, so its failure fails nothing.
func (s *Players) trustAddress(ctx context.Context, player uuid.UUID) {
	_, _ = s.Store.CountGuess(ctx, player, addressOf(ctx, player), Guess{Right: true, SignedIn: true, At: s.Store.Now()})
}

func addressOf(ctx context.Context, player uuid.UUID) Source {
	client, _ := gate.ClientOf(ctx)
	return sourceOf(player, client.Address.AsSlice())
}

// requirePassword has a caller prove that they are more than the holder of a token. The password that they want, if any, is
// proof too, as a repeat after a lost reply asks for the one that is set already. It reports whether that is so.
func (s *Players) requirePassword(ctx context.Context, c Caller, a Account, current, wanted, purpose string) (isSet bool, _ error) {
	if current != "" || wanted != "" {
		if right, err := s.checkPasswords(ctx, a, c.TokenID, wanted, current); right != "" || err != nil {
			return right == wanted, err
		}
	}
	if current == "" {
		return false, fault.BadField("current_password", fault.Required, "send this to %s", purpose)
	}
	return false, fault.New(fault.WrongPassword, "current_password is wrong.")
}
