package compat

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/migrations"
)

func TestMain(m *testing.M) { os.Exit(apitest.Main(m)) }

const (
	manifestFile = "manifest.json"
	dumpFile     = "database.sql"
	repliesFile  = "replies.jsonl"
	recordsDir   = "records"

	adasSignIn = `{"username": "ada", "password": "seven hops to home"}`

	// shortOutage outlasts every lease and retry in a dump, and no clock or expiry.
	shortOutage = 2 * time.Minute
)

// manifest is the key to a release's other files. Old ones must stay readable, so it can only gain fields.
type manifest struct {
	SchemaVersion uint               `json:"schema_version"`
	WrittenAt     time.Time          `json:"written_at"`
	Players       map[string]player  `json:"players"`
	Games         map[string]string  `json:"games"`   // ids by name
	Records       map[string]outcome `json:"records"` // by the game's name
	JoinCode      string             `json:"join_code"`
	Webhook       any                `json:"webhook"` // the body of the one in the queue
}

type player struct {
	ID    string `json:"id"`
	Token string `json:"token"`
}

// outcome is the part of a game that a record must bring back.
type outcome struct {
	Rules    any    `json:"rules"`
	Ply      int    `json:"ply"`
	Position string `json:"position"`
	Result   any    `json:"result"`
}

// reply is what the release answered to a GET.
type reply struct {
	As   string `json:"as"`
	Path string `json:"path"`
	Body any    `json:"body"`
}

// release is a directory in testdata.
type release struct {
	manifest

	name, dir string
}

func openRelease(t *testing.T, dir string) release {
	t.Helper()
	r := release{name: filepath.Base(dir), dir: dir}
	require.NoError(t, json.Unmarshal([]byte(r.read(t, manifestFile)), &r.manifest))
	return r
}

func releases(t *testing.T) (all []release) {
	t.Helper()
	dirs, err := filepath.Glob("testdata/v*")
	require.NoError(t, err)
	require.NotEmpty(t, dirs)
	for _, dir := range dirs {
		all = append(all, openRelease(t, dir))
	}
	return all
}

func (r release) read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(r.dir, name))
	require.NoError(t, err)
	return string(text)
}

// upgrade is this version's server on a release's database.
type upgrade struct {
	*apitest.Server

	players map[string]player
	shift   time.Duration // added to every stored time
}

// restore returns the database as if the release had written it a while ago, whatever today's date, and the shift in time.
func (r release) restore(t *testing.T, age time.Duration) (*apitest.Database, time.Duration) {
	t.Helper()
	db := apitest.NewDatabase(t)
	require.NoError(t, migrations.To(t.Context(), db.URL, r.SchemaVersion))
	db.Exec(r.read(t, dumpFile))
	shift := (databaseTime(t, db).Sub(r.WrittenAt) - age).Truncate(time.Second)
	shiftTimes(t, db, shift)
	return db, shift
}

// upgrade has this version serve the database as if the time since had been no outage, so clocks have run on.
func (r release) upgrade(t *testing.T, age time.Duration, options ...apitest.Option) upgrade {
	t.Helper()
	db, shift := r.restore(t, age)
	require.NoError(t, migrations.Up(t.Context(), db.URL))
	db.Exec(`DELETE FROM heartbeat`)
	return upgrade{Server: db.Serve(options...), players: r.Players, shift: shift}
}

// as returns a caller with the token that the release gave them.
func (u upgrade) as(name string) *apitest.Player {
	return u.As(client.Session{Player: client.Player{ID: u.players[name].ID}, Token: u.players[name].Token})
}

// await follows a game until it meets a condition.
func await(t *testing.T, p *apitest.Player, id string, done func(client.Game) bool) client.Game {
	t.Helper()
	game := p.Game(id)
	for deadline := time.Now().Add(apitest.Timeout); !done(game); {
		require.True(t, time.Now().Before(deadline), "game %s stays %s at ply %d", id, game.Status, game.Ply)
		params := &client.ListEventsParams{After: &game.Version, Wait: new(5)}
		game = apitest.JSON[client.EventPage](p.Read(p.API.ListEvents(t.Context(), id, params)), 200).Game
	}
	return game
}

func isOver(g client.Game) bool { return g.FinishedAt != nil }

// ending returns a status and its reason, such as "aborted: expired".
func ending(g client.Game) string {
	switch {
	case g.Result != nil:
		return g.Status + ": " + g.Result.Reason
	case g.AbortReason != nil:
		return g.Status + ": " + *g.AbortReason
	default:
		return g.Status
	}
}
