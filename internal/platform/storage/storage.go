// Package storage has the errors that every store returns, and the retry on conflict.
package storage

import (
	"errors"

	"github.com/sternhalma/sternhalma/internal/fault"
)

var (
	// ErrNotFound means that there is no such row.
	ErrNotFound = errors.New("not found")
	// ErrConflict means that another writer got there first and nothing was stored. Load again, and decide again.
	ErrConflict = errors.New("lost a race with another writer")
)

// RetryOnConflict repeats an attempt for as long as it returns [ErrConflict], up to 100 times.
// Each conflict means that another writer made progress.
func RetryOnConflict[T any](attempt func() (T, error)) (result T, err error) {
	for range 100 {
		if result, err = attempt(); !errors.Is(err, ErrConflict) {
			return result, err
		}
	}
	return result, fault.New(fault.Unavailable,
		"Too many requests are changing this at once. Wait for Retry-After seconds, then send the same request again.")
}
