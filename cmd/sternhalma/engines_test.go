package main

import (
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestCCPAnswersOnStandardOutput(t *testing.T) {
	t.Parallel()
	cmd := apitest.Command(t, "ccp", "--level", "2")
	cmd.Stdin = strings.NewReader("ccp\nposition startpos\ngo movetime 100\n")
	assert.Regexp(t, `(?s)^id name Sternhalma level 2\n.*\nbestmove \d+-\d+\n$`, finish(t, cmd).output(t))
	assert.Contains(t, sternhalma(t, "ccp", "--level", "6").complaint(t), "from 1 to 5")
}

func TestTheBridgePlaysWithOurOwnEngineUntilItIsInterrupted(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	player := srv.Player("Deep")
	game := player.StartGame(`{"seats": [{"kind": "me"}, {"kind": "bot", "level": 1}], "rules": {"anti_spoiling": true, "turn_limit": 3}}`)

	cmd := apitest.Command(t, "bridge", "--url", srv.URL(), "--", apitest.Command(t).Path, "ccp", "--level", "2")
	assert.Contains(t, finish(t, apitest.Command(t, cmd.Args[1:]...)).complaint(t), "set STERNHALMA_TOKEN")
	cmd.Env = append(cmd.Env, "STERNHALMA_TOKEN="+player.Token)
	require.NoError(t, cmd.Start())
	assert.Eventually(t, func() bool {
		return player.Game(game.ID).Ply == 6
	}, apitest.Timeout, 20*time.Millisecond)
	require.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
	assert.NoError(t, cmd.Wait())
}
