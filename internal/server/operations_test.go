package server_test

import (
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func operationsPage(t *testing.T) string {
	t.Helper()
	page, err := os.ReadFile("../../docs/operations.md")
	require.NoError(t, err)
	return string(page)
}

func TestEveryFlagHasTheVariableThatTheManualSaysAndItNamesNoOthers(t *testing.T) {
	t.Parallel()
	output, err := apitest.Command(t, "serve", "--help").Output()
	require.NoError(t, err)
	help := string(output)

	flags, variables := captures(`(?m)^ {6}(--[\w-]+)`, help), captures(`\(\$(\w+)\)`, help)
	require.NotEmpty(t, flags)
	var want []string
	for _, flag := range flags {
		want = append(want, "STERNHALMA_"+strings.ToUpper(strings.ReplaceAll(flag[2:], "-", "_")))
	}
	assert.Equal(t, want, variables)

	serving, _, _ := strings.Cut(operationsPage(t), "## Moderation")
	assert.Subset(t, flags, captures("`(--[\\w-]+)", serving))
	shipping, err := os.ReadFile("../../docs/shipping.md")
	require.NoError(t, err)
	assert.Subset(t, variables, captures(`(STERNHALMA_\w+)`, serving+string(shipping)))
}

func TestTheCommandHasRateLimitsUnlessTheyAreTurnedOff(t *testing.T) {
	t.Parallel()
	db := apitest.NewDatabase(t)
	// The harness sets STERNHALMA_RATE_LIMITS=off, and a flag overrides its variable.
	off, on := db.Spawn().Anonymous(), db.Spawn("--rate-limits=on", "--trusted-proxies=10.0.0.0/8,127.0.0.1").Anonymous()
	signUp := func(p *apitest.Player, address string) int {
		return p.Post("/v1/players", `{"name": "Ada"}`, "X-Forwarded-For", address).Status
	}

	sent := 0
	for ; signUp(on, "192.0.2.1") != http.StatusTooManyRequests; sent++ {
		require.Less(t, sent, 1000, "there is no limit")
	}
	assert.Equal(t, http.StatusCreated, signUp(on, "192.0.2.2"))
	for range 3 * sent {
		require.Equal(t, http.StatusCreated, signUp(off, "192.0.2.1"))
	}
}

func TestBadSettingsStopTheServerAndAreNamed(t *testing.T) {
	t.Parallel()
	db := apitest.NewDatabase(t)
	for flag, want := range map[string]string{
		"--trusted-proxies=everyone": "--trusted-proxies",
		"--max-waiting=0":            "--max-waiting",
		"--rate-limits=no":           "--rate-limits",
		"--metrics-addr=9090":        "--metrics-addr",
	} {
		output, err := apitest.Command(t, "serve", "--addr=127.0.0.1:0", "--database-url", db.URL, flag).CombinedOutput()
		assert.Error(t, err, flag)
		assert.Contains(t, string(output), want)
	}
}
