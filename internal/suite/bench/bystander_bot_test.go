package bench

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

// BenchmarkSharedBots times the answers of a bystander's bot of level 4, while guests at another address have queued as many
// turns of level 5 as the default limits allow. Each of their games has five turns in a row, or is all bots.
func BenchmarkSharedBots(b *testing.B) {
	const strong = `{"kind":"bot","level":5}`
	againstBots := `{"first_seat":0,"seats":[` + strings.Repeat(strong+",", 5) + `{"kind":"me"}]}`
	botsOnly := `{"seats":[` + strong + "," + strong + `]}`
	for _, flood := range []struct {
		name          string
		guests, games int
		body          string
		hints         bool
	}{
		{"OneGuest", 1, 199, againstBots, false},
		{"OneGuestWithHints", 1, 199, againstBots, true},
		{"FiveGuests", 5, 199, againstBots, false},
		{"FiveGuestsBotsOnly", 5, 199, botsOnly, false},
		{"HundredGuests", 100, 10, againstBots, false},
		{"HundredGuestsBotsOnly", 100, 10, botsOnly, false},
	} {
		b.Run(flood.name, func(b *testing.B) {
			database := pgtest.DurableURL(b)
			s := startCappedServer(b, database)
			ctx, stop := context.WithCancel(b.Context())
			var hints sync.WaitGroup
			defer hints.Wait()
			defer stop()
			c, err := s.abuser(ctx, 0)
			require.NoError(b, err)
			var token string
			for range flood.guests {
				token = signUp(b, c)
				for range flood.games {
					_, err := post(c, "/v1/games", token, flood.body)
					require.NoError(b, err)
				}
			}
			if flood.hints {
				body := fmt.Sprintf(`{"position":%q,"seat":0,"think_ms":2000}`, engine.Two.Start())
				hint := request{method: http.MethodPost, path: "/v1/analysis/best-move", token: token, body: body}
				hints.Go(func() {
					for err := error(nil); err == nil; {
						_, err = c.do(hint, http.StatusOK)
					}
				})
			}

			own := s.dial(b)
			token = signUp(b, own)
			var answers latencies
			for start := time.Now(); time.Since(start) < 5*time.Second; time.Sleep(100 * time.Millisecond) {
				answers.add(timeAnswer(b, own, token, 4))
			}
			answers.report(b, "answer")
			b.ReportMetric(float64(len(answers.samples)), "answers")
			b.ReportMetric(queryOne[float64](b, database, `SELECT count(*)::float8 FROM games WHERE bot_due_at <= now()`), "turns-still-due")
			b.ReportMetric(0, "ns/op")
		})
	}
}
