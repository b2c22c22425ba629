//go:build long

package api_test

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/jobs"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/server"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/internal/tournament"
)

func TestASwissOfTwentyFiveAtTablesOfThreeRunsToItsEndThroughARestartAWithdrawalAndANoShow(t *testing.T) {
	t.Parallel()
	r := newReceiver(t)
	first := apitest.Start(t, r.configure, withWebhookTypes(t, "tournament_finished"))
	replicas := [2]*apitest.Server{first, first.DB.Serve(r.configure, withWebhookTypes(t, "tournament_finished"))}
	f := newField(t, replicas, 25, tournamentOf("swiss", `, "rules": {"layout": "three"}`))
	f.absent = f.players[24]
	for round := 1; f.playRound(); round++ {
		if round == 2 {
			replicas[0].Restart()
			act(f.players[5], f.id, "leave")
		}
	}
	tables, standings := f.check()
	sizes := map[int]int{}
	for _, table := range tables {
		if table.Round == 1 || table.Round == 5 {
			sizes[len(table.Seats)]++
		}
	}
	assert.Equal(t, map[int]int{3: 8 + 7, 1: 1, 2: 1}, sizes, "25 are eight tables and a bye, and 23 are seven and a pair")

	r.drain(f.db)
	r.mu.Lock()
	defer r.mu.Unlock()
	want, told := map[string]int{}, map[string]int{}
	for _, s := range standings {
		want[s.Player.ID] = s.Rank
	}
	for _, w := range r.accounts {
		assert.Equal(t, f.id, *w.Data.TournamentID)
		told[w.Data.PlayerID] += *w.Data.Rank
	}
	assert.Equal(t, want, told)
}

func TestTheWorkForARoundGrowsNoFasterThanItsGames(t *testing.T) {
	t.Parallel()
	// The games end one at a time, which is the worst case. Each job runs twice, and once more when the round is over.
	rowsRead := func(players int) int {
		c := startCup(t, apitest.Start(t), players, tournamentOf("swiss", `, "rounds": 2`))
		tables := c.round(1)
		c.srv.Stop()
		svc := server.NewService(openStore(t, c.srv.DB), server.ServiceConfig{Logger: slog.New(slog.DiscardHandler)})
		counter := &rowCounter{Store: svc.Tournaments.Store}
		svc.Tournaments.Store = counter
		var queued []jobs.Job
		svc.Games.Hooks = append(svc.Games.Hooks, play.Hook{Jobs: func(g *game.Game) []jobs.Job {
			queued = append(queued, tournament.JobsOf(g)...)
			return nil
		}})
		run := func(all ...jobs.Job) {
			for _, job := range all {
				require.NoError(t, svc.Tournaments.Jobs().Do(t.Context(), job))
			}
		}
		for i, table := range tables {
			if i%2 == 0 { // in half of them, both players are absent
				letTimePass(c.srv.DB, *table.GameID, time.Hour)
			}
			_, err := svc.Games.Update(t.Context(), uuid.MustParse(*table.GameID), func(g *game.Game, now time.Time) error {
				return g.Withdraw(uuid.MustParse(c.at(table, 0).ID), now)
			})
			require.NoError(t, err)
			run(queued[i], queued[i])
		}
		run(queued...)
		require.Equal(t, 2*len(tables), c.srv.DB.Count("games"), "the next round has started")
		return counter.rows
	}
	assert.LessOrEqual(t, rowsRead(32), 4*rowsRead(8))
}

// rowCounter counts the entries and tables that are read with whole tournaments.
type rowCounter struct {
	tournament.Store

	rows int
}

func (r *rowCounter) Tournament(ctx context.Context, id uuid.UUID) (*tournament.Tournament, error) {
	t, err := r.Store.Tournament(ctx, id)
	if err == nil {
		r.rows += len(t.Entries) + len(t.Tables)
	}
	return t, err
}
