package bench

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// latencies collects durations from any number of goroutines.
type latencies struct {
	mu      sync.Mutex
	samples []time.Duration
}

func (l *latencies) add(d time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.samples = append(l.samples, d)
}

// report gives the nearest-rank percentiles as the metrics NAME-p50-ms and NAME-p99-ms.
func (l *latencies) report(b *testing.B, name string) {
	b.Helper()
	l.mu.Lock()
	defer l.mu.Unlock()
	require.NotEmpty(b, l.samples, name)
	slices.Sort(l.samples)
	for _, percent := range []int{50, 99} {
		rank := (len(l.samples)*percent + 99) / 100
		b.ReportMetric(l.samples[rank-1].Seconds()*1000, fmt.Sprintf("%s-p%d-ms", name, percent))
	}
}
