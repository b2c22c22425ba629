package player

import (
	"crypto/sha256"
	"encoding/binary"
	"time"

	"github.com/google/uuid"
)

// Each source of guesses at an account's password, which is an address or a token, may be wrong only so often.
// Sources that are not known to be the owner's also share one allowance, which bounds a guesser with many addresses.
// It is earned back 15 times as fast, so a few strangers cannot use it up; and if many do, known sources are not held up.
const (
	guessesOfOne, oneEarnsEvery = 10, 15 * time.Minute
	guessesOfAll, allEarnEvery  = 100, time.Minute
	knownFor                    = 180 * 24 * time.Hour
)

// Source is where a password comes from. It has too few bits for anyone to tell an address by it.
type Source int32

// Strangers stands for all the sources that are not known.
const Strangers Source = -1

// sourceOf takes an address, or a token's id.
func sourceOf(player uuid.UUID, from []byte) Source {
	hash := sha256.Sum256(append(player[:], from...))
	return Source(binary.BigEndian.Uint32(hash[:]) >> 12)
}

// Allowance is what is left of a source's wrong guesses. The zero Allowance is full.
type Allowance struct {
	FullAt     time.Time
	KnownUntil time.Time
}

func (a Allowance) wait(guesses int, every time.Duration, now time.Time) time.Duration {
	if a.FullAt.Before(now) {
		return 0
	}
	return max(0, a.FullAt.Sub(now)-time.Duration(guesses-1)*every)
}

func (a *Allowance) spend(every time.Duration, now time.Time) {
	if a.FullAt.Before(now) {
		a.FullAt = now
	}
	a.FullAt = a.FullAt.Add(every)
}

// Guess is a password that has been checked.
type Guess struct {
	Right bool
	// SignedIn says that it came with one of the account's tokens, and so from no stranger.
	SignedIn bool
	At       time.Time
}

// Count charges a guess to its source's allowance and the strangers'. If either is used up it changes nothing,
// and returns how long to wait; the guesser must then not learn whether it was right.
func (g Guess) Count(own, strangers *Allowance) time.Duration {
	stranger := !g.SignedIn && own.KnownUntil.Before(g.At)
	wait := own.wait(guessesOfOne, oneEarnsEvery, g.At)
	if stranger {
		wait = max(wait, strangers.wait(guessesOfAll, allEarnEvery, g.At))
	}
	switch {
	case wait > 0:
	case g.Right:
		own.KnownUntil = g.At.Add(knownFor)
	case stranger:
		strangers.spend(allEarnEvery, g.At)
		fallthrough
	default:
		own.spend(oneEarnsEvery, g.At)
	}
	return wait
}
