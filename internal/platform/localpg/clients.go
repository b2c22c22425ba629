//go:build unix

package localpg

import (
	"cmp"
	"context"
	"log/slog"
	"os"
	"slices"
	"strings"
)

// Clients returns the directory of the programs, such as pg_dump, that have the major version of the cluster in dir,
// and this process's environment changed so that they connect to it. Empty means DefaultDir.
func Clients(ctx context.Context, dir string) (bin string, env []string, err error) {
	return clients(ctx, dir, defaultSources())
}

func clients(ctx context.Context, dir string, from sources) (bin string, env []string, err error) {
	d, err := resolveDir(dir)
	if err != nil {
		return "", nil, err
	}
	major, err := d.major()
	if err != nil {
		return "", nil, err
	}
	a, err := chooseAccount(d.path())
	if err != nil {
		return "", nil, err
	}
	found, err := from.find(ctx, a, major, slog.New(slog.DiscardHandler))
	if err != nil {
		return "", nil, err
	}
	// These two would take precedence, and lead to some other database.
	env = slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "PGHOSTADDR=") || strings.HasPrefix(v, "PGSERVICE=")
	})
	env = append(env, "PGHOST="+cmp.Or(d.postmaster().socketDir, d.socketDir()), "PGPORT="+port, "PGUSER="+superuser, "PGDATABASE=postgres")
	return found.dir, env, found.close() // the running server has a lease of its own
}
