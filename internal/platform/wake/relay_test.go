package wake_test

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/wake"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
	"github.com/sternhalma/sternhalma/migrations"
	"github.com/sternhalma/sternhalma/repository"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

// database is what the hubs of one test share.
type database struct {
	*repository.DB

	url string
}

func newDatabase(t *testing.T) database {
	t.Helper()
	url := pgtest.URL(t)
	require.NoError(t, migrations.Up(t.Context(), url))
	store, err := repository.Open(t.Context(), url)
	require.NoError(t, err)
	t.Cleanup(store.Close)
	return database{DB: store, url: url}
}

// config has no fingerprints, so that only a hint can wake a watch.
func (db database) config() wake.Config {
	return wake.Config{Notify: db.Notify, Listen: db.Listen, Logger: slog.New(slog.DiscardHandler)}
}

// newGame stores a waiting game, at version 1.
func (db database) newGame(t *testing.T) *game.Game {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), db.url)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	creator := uuid.New()
	_, err = conn.Exec(t.Context(), `INSERT INTO players (id, name, created_at) VALUES ($1, 'Ada', now())`, creator)
	require.NoError(t, err)

	g, err := game.New(uuid.New(), creator, game.Plan{
		Settings: game.Settings{Rules: engine.DefaultRules(engine.Two), Start: engine.Two.Start(), Visibility: game.Public},
		Seats:    make([]game.Seat, 2),
	}, 0, db.Now())
	require.NoError(t, err)
	require.NoError(t, db.Games.Commit(t.Context(), play.Commit{Games: []*game.Game{g}}))
	g.MarkSaved()
	return g
}

// run starts a hub, and returns it with a channel that receives each time that it begins to listen.
func run(t *testing.T, cfg wake.Config) (*wake.Hub, <-chan struct{}) {
	t.Helper()
	listening, listen := make(chan struct{}, 8), cfg.Listen
	cfg.Listen = func(ctx context.Context, ready func(), receive func(string)) error {
		return listen(ctx, func() { ready(); listening <- struct{}{} }, receive)
	}
	hub := wake.New(cfg)
	var running sync.WaitGroup
	running.Go(func() { hub.Run(t.Context()) })
	t.Cleanup(running.Wait)
	return hub, listening
}

// withTimeout bounds a wait that should end by itself.
func withTimeout(t *testing.T) context.Context {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	t.Cleanup(cancel)
	return ctx
}

func await(t *testing.T, c <-chan struct{}) {
	t.Helper()
	select {
	case <-c:
	case <-withTimeout(t).Done():
		require.FailNow(t, "the hub never got that far")
	}
}

func TestHintsReachAnotherReplicaHoweverManyThereAre(t *testing.T) {
	t.Parallel()
	db := newDatabase(t)
	sender, _ := run(t, db.config())
	receiver, listening := run(t, db.config())
	await(t, listening)

	// Far more than one NOTIFY can carry.
	ids, watches := make([]uuid.UUID, 1000), make([]*wake.Watch, 1000)
	for i := range ids {
		ids[i] = uuid.New()
		watches[i] = receiver.Watch(wake.Game, ids[i])
	}
	sender.Announce(ids...)

	ctx := withTimeout(t)
	for i, w := range watches {
		require.True(t, w.Wait(ctx, 0), "watch %d", i)
	}
}

func TestAHubListensAgainAfterLosingItsConnection(t *testing.T) {
	t.Parallel()
	db := newDatabase(t)
	firstConnection, cut := context.WithCancel(t.Context())
	defer cut()
	cfg := db.config()
	cfg.Listen = func(ctx context.Context, ready func(), receive func(string)) error {
		if firstConnection.Err() == nil {
			ctx = firstConnection
		}
		return db.Listen(ctx, ready, receive)
	}
	sender, _ := run(t, db.config())
	receiver, listening := run(t, cfg)
	await(t, listening)
	cut()
	await(t, listening)

	id := uuid.New()
	w := receiver.Watch(wake.Game, id)
	sender.Announce(id)
	assert.True(t, w.Wait(withTimeout(t), 0))
}

func TestAHubGoesOnSendingAfterAFailureAndIgnoresJunk(t *testing.T) {
	t.Parallel()
	db := newDatabase(t)
	var calls atomic.Int32
	failed, cfg := make(chan struct{}), db.config()
	cfg.Notify = func(ctx context.Context, payload string) error {
		if calls.Add(1) == 1 {
			close(failed)
			return errors.New("no connection")
		}
		return db.Notify(ctx, payload)
	}
	sender, _ := run(t, cfg)
	receiver, listening := run(t, db.config())
	await(t, listening)
	sender.Announce(uuid.New())
	await(t, failed)
	require.NoError(t, db.Notify(t.Context(), "these are no ids"))

	id := uuid.New()
	w := receiver.Watch(wake.Game, id)
	sender.Announce(id)
	assert.True(t, w.Wait(withTimeout(t), 0))
}

func TestTheRecheckWakesOnlyThoseWhoseHintWasLost(t *testing.T) {
	t.Parallel()
	db := newDatabase(t)
	changed, quiet := db.newGame(t), db.newGame(t)
	rechecked, cfg := make(chan struct{}, 64), db.config()
	cfg.Fingerprints = map[wake.Kind]wake.Fingerprints{wake.Game: func(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]int64, error) {
		defer func() { rechecked <- struct{}{} }()
		return db.Games.Fingerprints(ctx, ids)
	}}
	hub, _ := run(t, cfg)
	quietWoken, ctx := make(chan bool, 1), withTimeout(t)
	go func() { quietWoken <- hub.Watch(wake.Game, quiet.ID).Wait(ctx, quiet.Fingerprint()) }()
	await(t, rechecked)

	// A replica commits, and dies before it can announce.
	w, seen := hub.Watch(wake.Game, changed.ID), changed.Fingerprint()
	require.NoError(t, changed.Leave(changed.CreatorID, db.Now()))
	require.NoError(t, db.Games.Commit(t.Context(), play.Commit{Games: []*game.Game{changed}}))

	assert.True(t, w.Wait(ctx, seen))
	hub.Release()
	assert.False(t, <-quietWoken)
}
