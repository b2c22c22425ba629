package bench

import (
	"flag"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

var previous = flag.String("previous", "", "the sternhalma command to compare with, such as the last release's")

// BenchmarkAgainstPrevious gives the load to this tree and to another build in turns, each on a schema of its own.
func BenchmarkAgainstPrevious(b *testing.B) {
	require.NotEmpty(b, *previous, "name the other build with -previous")
	for _, s := range scenarios {
		b.Run(s.name, func(b *testing.B) {
			other := apitest.Command(b, "serve")
			other.Path = *previous
			loads := [2]*load{newLoadOn(b, other, pgtest.DurableURL(b), s), newLoad(b, pgtest.DurableURL(b), s)}
			takeTurns(b, func(i int, d time.Duration) { loads[i].run(b, d) })
			loads[0].report(b, "previous-")
			loads[1].report(b, "this-")
			b.ReportMetric(loads[1].movesPerSecond()/loads[0].movesPerSecond(), "this/previous")
		})
	}
}
