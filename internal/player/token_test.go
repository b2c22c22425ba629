package player_test

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/internal/player"
)

func TestSecretsAreRecognisableDistinctAndKeptOutOfLogs(t *testing.T) {
	t.Parallel()
	secret := player.NewSecret()
	assert.Regexp(t, `^sth_[A-Z2-7]{26,}$`, string(secret))
	assert.NotEqual(t, secret.Hash(), player.NewSecret().Hash())

	var log strings.Builder
	slog.New(slog.NewTextHandler(&log, nil)).InfoContext(t.Context(), "signed in", "token", secret)
	assert.Contains(t, log.String(), "token=(secret)")
	assert.NotContains(t, log.String(), string(secret))
}

func TestAJoinCodeFollowsFromItsTokenAndItsGame(t *testing.T) {
	t.Parallel()
	secret, game := player.NewSecret(), uuid.New()
	code := secret.JoinCode(game, 0)
	assert.Regexp(t, `^[0-9A-HJKMNP-TV-Z]{4}(-[0-9A-HJKMNP-TV-Z]{4}){2}$`, code)
	assert.Equal(t, code, secret.JoinCode(game, 0))
	assert.NotEqual(t, code, secret.JoinCode(uuid.New(), 0))
	assert.NotEqual(t, code, secret.JoinCode(game, 1))
	assert.NotEqual(t, code, player.NewSecret().JoinCode(game, 0))
}

func TestAJoinCodeIsTheSameHoweverAPersonTypesIt(t *testing.T) {
	t.Parallel()
	game := uuid.New()
	want := player.HashJoinCode(game, "01AB-1CDE-FGH0")
	for _, typed := range []string{"01ab1cdefgh0", " 01AB 1CDE FGH0\n", "OIAB-lCDE-FGHo", "01AB–1CDE—FGH0"} {
		assert.Equal(t, want, player.HashJoinCode(game, typed), typed)
	}
	assert.NotEqual(t, want, player.HashJoinCode(game, "01AB-1CDE-FGH1"))
	assert.NotEqual(t, want, player.HashJoinCode(uuid.New(), "01AB-1CDE-FGH0"))
}
