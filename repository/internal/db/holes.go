package db

import (
	"github.com/sternhalma/sternhalma/engine"
)

// Convert turns holes into the numbers that are stored, or back. Nil stays nil.
func Convert[To, From engine.Hole | int16](from []From) []To {
	if from == nil {
		return nil
	}
	to := make([]To, len(from))
	for i, v := range from {
		to[i] = To(v)
	}
	return to
}
