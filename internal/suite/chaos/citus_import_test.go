//go:build unix && long && citus

package chaos

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestCitusStoresEachGameOnceWhenTwoImportsRunTogether(t *testing.T) {
	c := newCluster(t)
	c.distribute()
	var records []byte
	for n := range 100 {
		records = fmt.Appendf(records, "[Game \"%d\"]\nd5-e5 n10-m10 1-0\n", n)
	}
	file := filepath.Join(t.TempDir(), "games.txt")
	require.NoError(t, os.WriteFile(file, records, 0o600))

	for _, report := range apitest.Together(2, func(int) string {
		report, _ := run(t, "import", "--public", "--database-url", c.URL(), file)
		return report
	}) {
		require.Regexp(t, `Refused: 0\.\n$`, report)
	}
	report, err := run(t, "verify", "--database-url", c.URL())
	require.NoError(t, err, report)
	require.Contains(t, report, "Games checked: 100.")
}
