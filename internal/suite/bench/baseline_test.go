package bench

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

//go:embed testdata/baseline_setup.sql
var baselineSetup string

var pgbenchRate = regexp.MustCompile(`tps = ([\d.]+)`)

// baseline measures the durable moves a second that PostgreSQL stores with no server in front.
type baseline struct{ env []string }

func newBaseline(b *testing.B, databaseURL string) baseline {
	b.Helper()
	conn, err := pgx.Connect(b.Context(), databaseURL)
	require.NoError(b, err)
	defer conn.Close(b.Context())
	_, err = conn.Exec(b.Context(), baselineSetup)
	require.NoError(b, err)

	// libpq does not take search_path in a URL.
	c := conn.Config()
	return baseline{env: append(os.Environ(),
		"PGHOST="+c.Host, fmt.Sprint("PGPORT=", c.Port), "PGUSER="+c.User, "PGPASSWORD="+c.Password, "PGDATABASE="+c.Database,
		"PGOPTIONS=-c search_path="+c.RuntimeParams["search_path"]+" "+c.RuntimeParams["options"])}
}

func (base baseline) run(b *testing.B, d time.Duration) (movesPerSecond float64) {
	b.Helper()
	cmd := exec.CommandContext(b.Context(), "pgbench", "--no-vacuum", "--protocol=prepared", "--jobs=2",
		fmt.Sprint("--client=", loadClients), fmt.Sprint("--time=", d.Seconds()), "--file=testdata/baseline_move.sql")
	cmd.Env = base.env
	out, err := cmd.CombinedOutput()
	require.NoError(b, err, "this benchmark needs pgbench on the PATH: %s", out)
	found := pgbenchRate.FindSubmatch(out)
	require.NotNil(b, found, "%s", out)
	movesPerSecond, err = strconv.ParseFloat(string(found[1]), 64)
	require.NoError(b, err)
	return movesPerSecond
}
