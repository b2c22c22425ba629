package play_test

import (
	"errors"
	"log/slog"
	"os"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/server"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/repository"
)

func TestMain(m *testing.M) { os.Exit(apitest.Main(m)) }

func TestWhatACommandDidBeforeItsErrorIsNeitherStoredNorCached(t *testing.T) {
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	started := ada.StartGame(nil, srv.Player("Bo"))
	repo, err := repository.Open(t.Context(), srv.DB.URL)
	require.NoError(t, err)
	defer repo.Close()
	games, id := server.NewService(repo, server.ServiceConfig{Logger: slog.New(slog.DiscardHandler)}).Games, uuid.MustParse(started.ID)

	before, secondThoughts := srv.DB.Dump(), errors.New("second thoughts")
	for range 2 { // from the database, and then from the cache
		_, err = games.Update(t.Context(), id, func(g *game.Game, now time.Time) error {
			require.NoError(t, g.Resign(uuid.MustParse(ada.ID), 0, now))
			return secondThoughts
		})
		assert.ErrorIs(t, err, secondThoughts)
		assert.Equal(t, before, srv.DB.Dump())

		g, err := games.Latest(t.Context(), id, 0)
		require.NoError(t, err)
		assert.Equal(t, game.Active, g.Status)
	}
}
