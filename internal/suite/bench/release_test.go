package bench

import (
	"encoding/base64"
	"flag"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

var previous = flag.String("previous", "", "the sternhalma command to compare with, such as the last release's")

// BenchmarkAgainstPrevious gives the load to this tree and to another build in turns, each on a schema of its own.
func BenchmarkAgainstPrevious(b *testing.B) {
	require.NotEmpty(b, *previous, "name the other build with -previous")
	const rounds, round = 10, 2 * time.Second
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer receiver.Close()
	for _, scenario := range []struct {
		name, settings string
		flags          []string
	}{
		{name: "NoClock"},
		{name: "Clock", settings: `,"clock":{"turn_seconds":60}`},
		{name: "Webhooks", flags: []string{"--webhook-url", receiver.URL, "--webhook-secret", base64.StdEncoding.EncodeToString(make([]byte, 32))}},
	} {
		b.Run(scenario.name, func(b *testing.B) {
			names, urls, loads := []string{"previous", "this"}, [2]string{}, [2]load{}
			for i, name := range names {
				cmd := apitest.Command(b, "serve")
				if name == "previous" {
					cmd.Path = *previous
				}
				urls[i] = pgtest.DurableURL(b) + "&application_name=" + name
				loads[i].server, loads[i].settings = startCommand(b, cmd, urls[i], scenario.flags), scenario.settings
			}
			for n := range 2 * rounds {
				i := (n + n/2) % 2 // each goes first in half of the rounds
				loads[i].run(b, round)
				awaitWebhooks(b, urls[i], []string{"webhooks", "jobs"}[i])
			}
			for i, name := range names {
				moves := float64(loads[i].moves.Load())
				b.ReportMetric(loads[i].movesPerSecond(), name+"-moves/s")
				b.ReportMetric(loads[i].server.cpuTime(b).Seconds()*1e6/moves, name+"-server-µs/move")
				b.ReportMetric(databaseTime(b, urls[i]).Seconds()*1e6/moves, name+"-database-µs/move")
			}
			b.ReportMetric(loads[1].movesPerSecond()/loads[0].movesPerSecond(), "this/previous")
		})
	}
}

// awaitWebhooks keeps one server's backlog out of the other's turn.
func awaitWebhooks(b *testing.B, databaseURL, queue string) {
	b.Helper()
	conn, err := pgx.Connect(b.Context(), databaseURL+"-waiting")
	require.NoError(b, err)
	defer conn.Close(b.Context())
	require.Eventually(b, func() (empty bool) {
		return conn.QueryRow(b.Context(), `SELECT NOT EXISTS (SELECT FROM `+queue+`)`).Scan(&empty) == nil && empty
	}, apitest.Patience, 50*time.Millisecond)
}

// databaseTime returns the processor time of the open sessions that have the URL's application_name.
func databaseTime(b *testing.B, databaseURL string) (total time.Duration) {
	b.Helper()
	conn, err := pgx.Connect(b.Context(), databaseURL)
	require.NoError(b, err)
	defer conn.Close(b.Context())
	rows, _ := conn.Query(b.Context(), `SELECT pid FROM pg_stat_activity WHERE application_name = current_setting('application_name')`)
	pids, err := pgx.CollectRows(rows, pgx.RowTo[int])
	require.NoError(b, err)
	for _, pid := range pids {
		total += server{pid: pid}.cpuTime(b)
	}
	return total
}
