package main

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestMain(m *testing.M) { os.Exit(apitest.Main(m)) }

// passAndPlay is a game that one player starts and plays alone.
const passAndPlay = `{"seats": [{"kind": "me"}, {"kind": "me"}], "first_seat": 0}`

// outcome is what a finished command left behind.
type outcome struct {
	stdout, stderr string
	code           int
}

// sternhalma runs the built binary to its end.
func sternhalma(t *testing.T, args ...string) outcome {
	t.Helper()
	return finish(t, apitest.Command(t, args...))
}

func finish(t *testing.T, cmd *exec.Cmd) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	require.NoError(t, cmd.Start())
	defer time.AfterFunc(apitest.Timeout, func() { _ = cmd.Process.Kill() }).Stop()
	if err := cmd.Wait(); err != nil {
		require.ErrorAs(t, err, new(*exec.ExitError))
	}
	return outcome{stdout: stdout.String(), stderr: stderr.String(), code: cmd.ProcessState.ExitCode()}
}

// output requires success, and returns the standard output.
func (o outcome) output(t *testing.T) string {
	t.Helper()
	require.Zero(t, o.code, o.stderr)
	return o.stdout
}

// complaint requires a failure that is explained in one line, after nothing but the log, and returns that line.
func (o outcome) complaint(t *testing.T) string {
	t.Helper()
	require.Equal(t, 1, o.code, o.stderr)
	require.Empty(t, o.stdout)
	require.Regexp(t, `^(time=.+\n)*sternhalma: .+\n$`, o.stderr)
	return o.stderr[strings.LastIndex("\n"+o.stderr, "\nsternhalma: "):]
}

func TestWithoutArgumentsTheCommandsAreListed(t *testing.T) {
	t.Parallel()
	help := sternhalma(t).output(t)
	for _, command := range []string{"serve", "migrate", "verify", "admin", "perft", "version"} {
		assert.Contains(t, help, "\n  "+command)
	}
}

func TestEveryServeFlagHasAVariableAndHelp(t *testing.T) {
	t.Parallel()
	parser, err := kong.New(&serveCommand{}, kong.NoDefaultHelp())
	require.NoError(t, err)
	require.NotEmpty(t, parser.Model.Flags)

	help := sternhalma(t, "serve", "--help").output(t)
	for _, flag := range parser.Model.Flags {
		variable := "STERNHALMA_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		assert.Contains(t, flag.Envs, variable)
		assert.Contains(t, help, variable)
		assert.NotEmpty(t, flag.Help, flag.Name)
	}
}

func TestVersionNamesTheBuildAndItsPlatform(t *testing.T) {
	t.Parallel()
	assert.Regexp(t, `^sternhalma \S+ go\S+ `+runtime.GOOS+"/"+runtime.GOARCH+`\n$`, sternhalma(t, "version").output(t))
}

func TestPerftPrintsTheCountAlone(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]string{
		"--depth 0":                     "1\n",
		"--depth 3":                     "4760\n",
		"--depth 3 --extended-jumps":    "5348\n",
		"--depth 2 --layout two_double": "784\n",
	} {
		assert.Equal(t, outcome{stdout: want}, sternhalma(t, strings.Fields("perft "+flags)...), flags)
	}
}

func TestPerftRefusesWhatItCannotCount(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]string{
		"--depth=-1":                             "--depth",
		"--depth 11":                             "--depth",
		"--depth 1 --layout seven":               "layout",
		"--depth 1 --layout six --board diamond": "diamond",
	} {
		assert.Contains(t, sternhalma(t, strings.Fields("perft "+flags)...).complaint(t), want)
	}
}
