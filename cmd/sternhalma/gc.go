package main

import (
	"os"
	"runtime/debug"
)

// ballast counts as live heap, but is never touched, so it takes no real memory.
var ballast []byte //nolint:unused // it only has to be reachable

// tuneGC lets the heap grow by 16 MB and half of what is live between collections, unless the operator has set GOGC
// or GOMEMLIMIT. Go's default, doubling, suits neither end of a server's range: the small heap of a replica that is
// busy with moves would be collected all the time, and the large one of thousands of polls would be half garbage.
func tuneGC() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		ballast = make([]byte, 32<<20)
		debug.SetGCPercent(50)
	}
}
