package pgurl

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAMalformedURLIsRefusedWithoutAnyOfItsPassword(t *testing.T) {
	t.Parallel()
	for _, url := range []string{
		"postgres://ada:hunter2%zz@127.0.0.1/games",
		"postgres://ada:hunter2@127.0.0.1/games?sslmode=perhaps",
		"postgres://ada:hunter2@127.0.0.1/games?pool_max_conns=0",
		"postgres://ada:x@hunter2@127.0.0.1/games",
		"postgres://ada:x@hunter2/y@127.0.0.1/games",
		"postgres://ada:12/hunter2@127.0.0.1/games",
		"postgres://ada:x/hunter2@127.0.0.1/games",
		"postgresql+asyncpg://ada:hunter2@127.0.0.1/games?ssl=true",
		" postgres://ada:hunter2@127.0.0.1/games?sslmode=disable",
		`"postgres://ada:hunter2@127.0.0.1/games?sslmode=disable"`,
		"jdbc:postgresql://127.0.0.1/games?user=ada&password=hunter2",
		"mysql://ada:hunter2@127.0.0.1/games",
		"password = hunter2 port=none",
		"password=x hunter2 host=127.0.0.1",
	} {
		_, err := Parse(url)
		if assert.ErrorContains(t, err, "not valid", url) {
			assert.NotContains(t, err.Error(), "hunter2")
		}
	}
}

func TestAURLIsDescribedWithoutItsPassword(t *testing.T) {
	t.Parallel()
	for url, want := range map[string]string{
		"postgres://ada:hunter%402@127.0.0.1:5433/games?search_path=a":           "games at 127.0.0.1:5433 as ada",
		"postgres://ada:hunter2@[::1]:5432/my@games":                             "my@games at [::1]:5432 as ada",
		"postgres://127.0.0.1:5432/games?user=ada@corp&password=hunter2":         "games at 127.0.0.1:5432 as ada@corp",
		"postgres://ada@/games?host=/run/pg&password=hunter2&app.tenant=7":       "games at /run/pg as ada",
		"host=127.0.0.1 port=1 user=ada password='hunter2 @/x' dbname=games":     "games at 127.0.0.1:1 as ada",
		"postgres://ada@127.0.0.1:1,127.0.0.1:2/games?options=-c%20work_mem%3D9": "games at 127.0.0.1:1 as ada",
	} {
		cfg, err := Parse(url)
		require.NoError(t, err, url)
		assert.Equal(t, want, Describe(&cfg.ConnConfig.Config))
	}
}
