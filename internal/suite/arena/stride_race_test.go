//go:build race

package arena_test

// Bots share nothing, and the race detector slows them many times over, so it gets a sample.
const stride = 7
