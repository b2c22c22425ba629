//go:build long && !race

package api_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// It runs alone, and without the race detector, because a request may queue for only so long.
func TestAClassSignsInAtOnceFromOneAddressWhateverItsTypos(t *testing.T) {
	const pupils = 40
	srv := apitest.Start(t, withRealHashes)
	signUp(srv, "ada")
	srv.DB.Exec(`INSERT INTO players (id, name, username, password_hash, created_at)
		SELECT md5(n::text)::uuid, name, 'pupil' || n, password_hash, created_at FROM players, generate_series(0, $1::integer - 1) n`, pupils)
	for range 6 {
		trySignIn(srv, "pupil0", "a typo").Want(401)
	}
	replies := apitest.Together(pupils, func(n int) apitest.Reply { return trySignIn(srv, fmt.Sprint("pupil", n), adasPassword) })
	assert.Equal(t, map[string]int{"201": pupils}, outcomes(replies))
}
