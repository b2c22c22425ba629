package player_test

import (
	"encoding/base64"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/crypto/argon2"

	"github.com/sternhalma/sternhalma/internal/player"
)

func TestAHashIsSaltedArgon2idAndMatchesOnlyItsPasswordHoweverAccentsAreComposed(t *testing.T) {
	t.Parallel()
	const composed, decomposed = "caf\u00e9 au lait", "cafe\u0301 au lait"
	h := player.NewHasher()
	hash, err := h.Hash(t.Context(), composed)
	require.NoError(t, err)
	assert.Regexp(t, `^\$argon2id\$v=19\$m=19456,t=2,p=1\$[\w+/]{22}\$[\w+/]{43}$`, hash)
	again, err := h.Hash(t.Context(), composed)
	require.NoError(t, err)
	assert.NotEqual(t, hash, again)

	for password, want := range map[string]bool{composed: true, decomposed: true, "cafe au lait": false, composed + " ": false, "": false} {
		got, err := h.Matches(t.Context(), hash, password)
		require.NoError(t, err)
		assert.Equal(t, want, got, "%q", password)
	}
}

func TestAHashOfAnotherCostStillMatches(t *testing.T) {
	t.Parallel()
	salt, encode := []byte("some salt"), base64.RawStdEncoding.EncodeToString
	hash := "$argon2id$v=19$m=64,t=3,p=2$" + encode(salt) + "$" + encode(argon2.IDKey([]byte("password"), salt, 3, 64, 2, 32))
	ok, err := player.NewHasher().Matches(t.Context(), hash, "password")
	require.NoError(t, err)
	assert.True(t, ok)
}

func TestADamagedHashIsAnErrorAndNoMatch(t *testing.T) {
	t.Parallel()
	for _, hash := range []string{
		"", "password", "$argon2i$v=19$m=64,t=1,p=1$c2FsdA$a2V5", "$argon2id$v=19$m=64$c2FsdA$a2V5",
		"$argon2id$v=19$m=64,t=1,p=1$!$a2V5", "$argon2id$v=19$m=64,t=1,p=1$c2FsdA$!",
		"$argon2id$v=19$m=64,t=0,p=1$c2FsdA$a2V5", "$argon2id$v=19$m=64,t=1,p=0$c2FsdA$a2V5",
	} {
		ok, err := player.NewHasher().Matches(t.Context(), hash, "password")
		assert.Error(t, err, hash)
		assert.False(t, ok, hash)
	}
}
