//go:build !race

package arena_test

// stride is the step between the seeds of the tables that the tests play.
const stride = 1
