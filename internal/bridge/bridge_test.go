//go:build unix

package bridge

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestGamesThatCCPCannotExpressAreDeclinedOrLeftAlone(t *testing.T) {
	tb := newTable(t)
	joined := tb.ada.StartGame(`{"first_seat": 1}`, tb.engine).ID
	tb.run()
	for rules, why := range map[string]string{
		`"anti_spoiling": false`:                        "anti_spoiling on",
		`"anti_spoiling": true, "target_lock": false`:   "target_lock on",
		`"anti_spoiling": true, "extended_jumps": true`: "extended_jumps off",
		`"anti_spoiling": true, "board": "diamond"`:     "the board star",
		`"anti_spoiling": true, "layout": "two_double"`: "the layout two",
	} {
		id := tb.invite(`"rules": {` + rules + `}`)
		tb.awaitSaid("game " + id + ": declined the invitation, because CCP needs " + why + "\n")
		assert.Equal(t, new("declined"), tb.ada.Game(id).AbortReason)
	}
	assert.Equal(t, 1, strings.Count(tb.said(), "game "+joined+": left alone"))
	assert.Equal(t, "active", tb.ada.Game(joined).Status)
	assert.Zero(t, tb.ada.Game(joined).Ply)
}

func TestOffersAreDeclinedAndARematchIsAccepted(t *testing.T) {
	tb := newTable(t)
	tb.run()
	id := tb.invite(engineFirst)
	tb.ada.Offer(tb.awaitAda(id), "draw")
	tb.awaitSaid("declined a draw")
	assert.Nil(t, tb.ada.Game(id).Offer)

	tb.ada.Resign(id)
	tb.awaitSaid("won (resigned) at ply 1")
	tb.ada.Post("/v1/games/"+id+"/rematch", nil)
	assert.Equal(t, "active", tb.awaitAda(*tb.ada.Game(id).RematchGameID).Status)
}

func TestTheGameWithTheLeastTimeLeftIsPlayedFirst(t *testing.T) {
	tb := newTable(t)
	var ids []string
	for _, clock := range []string{`, "clock": {"turn_seconds": 3600}`, `, "clock": {"turn_seconds": 600}`, ""} {
		ids = append(ids, tb.ada.StartGame("{"+engineFirst+clock+"}", tb.engine).ID)
	}
	order := make(chan string, len(ids))
	tb.intercept = func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if isMove(r) {
			order <- strings.Split(r.URL.Path, "/")[3]
		}
		server.ServeHTTP(w, r)
	}
	tb.run()
	tb.awaitAda(ids[2])
	assert.Equal(t, []string{ids[1], ids[0], ids[2]}, []string{<-order, <-order, <-order})
}

func TestTheEngineIsToldToThinkForAShareOfItsBank(t *testing.T) {
	tb := newTable(t)
	tb.config.MoveTime, tb.config.Command = time.Hour, inTurn(t, faulty("echo $rest >&2; exit"), sound)
	tb.run()
	tb.awaitAda(tb.invite(engineFirst + `, "clock": {"initial_seconds": 1200, "increment_seconds": 10}`))
	assert.Regexp(t, `"movetime 6[2-5]\d\d\d"`, tb.said())
}

func TestAnEngineThatMisbehavesIsRestartedAndMoves(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ onGo, want string }{
		"crash":   {`printf '\033[2Jboom' >&2; exit 7`, `ended with exit status 7; its standard error ended "\x1b[2Jboom"`},
		"hang":    {"sleep 600", "gave no answer in 1.1s"},
		"flood":   {"yes info string thinking hard about this move", "flooded its output"},
		"illegal": {"echo bestmove 120-60", `played the illegal move "120-60"`},
	} {
		t.Run(name, func(t *testing.T) {
			tb := newTable(t)
			if tb.config.Command = inTurn(t, faulty(c.onGo), sound); name == "hang" {
				tb.config.Grace = time.Second
			}
			tb.run()
			assert.Equal(t, 1, tb.awaitAda(tb.invite(engineFirst)).Ply)
			assert.Contains(t, tb.said(), "try 1 of 3 at ply 1 failed: the engine "+c.want)
		})
	}
}

func TestAGameIsResignedAfterThreeFailuresAndTheNextIsPlayed(t *testing.T) {
	tb := newTable(t)
	broken := faulty("echo " + tb.engine.Token + " >&2; exit 1")
	tb.config.Command = inTurn(t, broken, broken, broken, sound)
	tb.run()
	id := tb.invite(engineFirst)
	tb.awaitSaid("game " + id + ": lost (resigned)")
	assert.Contains(t, tb.said(), `try 3 of 3 at ply 1 failed: the engine ended with exit status 1; its standard error ended "[token]"`)
	assert.Equal(t, 1, tb.awaitAda(tb.invite(engineFirst)).Ply)
}

func TestAnEngineThatWillNotRestartAtFirstCostsNoGame(t *testing.T) {
	tb := newTable(t)
	tb.config.Command = inTurn(t, faulty("exit"), []string{"false"}, sound)
	tb.run()
	assert.Equal(t, 1, tb.awaitAda(tb.invite(engineFirst)).Ply)
	assert.Contains(t, tb.said(), "starting it again in 1s")
}

func isMove(r *http.Request) bool { return strings.HasSuffix(r.URL.Path, "/moves") }

func TestAMoveIsPlayedOnceThoughItsRequestAndItsReplyAreLost(t *testing.T) {
	tb := newTable(t)
	var tries atomic.Int32
	stored, answered, statuses := make(chan struct{}), make(chan struct{}), make(chan int, 2)
	tb.intercept = func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if !isMove(r) {
			server.ServeHTTP(w, r)
			return
		}
		reply := httptest.NewRecorder()
		switch tries.Add(1) {
		case 1:
			panic(http.ErrAbortHandler)
		case 2:
			http.Error(w, "a proxy's own page", http.StatusNotFound)
		case 3:
			server.ServeHTTP(reply, r)
			statuses <- reply.Code
			close(stored)
			<-answered
			panic(http.ErrAbortHandler)
		case 4:
			server.ServeHTTP(reply, r)
			statuses <- reply.Code
			w.WriteHeader(reply.Code)
			_, _ = reply.Body.WriteTo(w)
		default:
			server.ServeHTTP(w, r)
		}
	}
	tb.run()
	id := tb.invite(engineFirst)
	<-stored
	tb.ada.PlayAny(id) // so it is the engine's turn again when the repeat arrives
	close(answered)

	assert.Equal(t, 3, tb.awaitAda(id).Ply)
	assert.Equal(t, []int{http.StatusCreated, http.StatusOK}, []int{<-statuses, <-statuses})
	assert.Equal(t, 1, strings.Count(tb.said(), "lost the server"))
	assert.NotContains(t, tb.said(), "failed")
}

func TestAConnectionThatGoesSilentIsGivenUp(t *testing.T) {
	t.Parallel()
	var tries atomic.Int32
	silent := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if tries.Add(1) == 1 {
			<-r.Context().Done()
		}
		_, _ = w.Write([]byte(`{"id": "me"}`))
	}))
	defer silent.Close()
	s, err := newServer(silent.URL, "token", t.Logf)
	require.NoError(t, err)
	s.timeout = 200 * time.Millisecond
	me, err := s.whoAmI(t.Context())
	require.NoError(t, err)
	assert.Equal(t, "me", me.ID)
	assert.Greater(t, tries.Load(), int32(1))
}

func TestAGameGoesOnAfterTheServerRestarts(t *testing.T) {
	tb := newTable(t)
	tb.run()
	id := tb.invite(engineFirst)
	tb.awaitAda(id)
	tb.stopServer()
	tb.awaitSaid("lost the server")
	tb.srv.Restart()
	tb.aim()

	tb.ada.PlayAny(id)
	assert.Equal(t, 3, tb.awaitAda(id).Ply)
	assert.Contains(t, tb.said(), "the server answers again")
}

func TestARevokedTokenEndsTheBridge(t *testing.T) {
	tb := newTable(t)
	ended := make(chan error, 1)
	go func() { ended <- Run(t.Context(), tb.config) }()
	tb.awaitSaid("is playing as")
	token := apitest.JSON[client.TokenList](tb.engine.Get("/v1/tokens"), http.StatusOK).Items[0]
	tb.engine.Do(http.MethodDelete, "/v1/tokens/"+token.ID, nil).Want(http.StatusNoContent)
	assert.ErrorContains(t, <-ended, "unauthenticated")
}

func TestWrongSettingsAreRefusedBeforeAnyGameIsAccepted(t *testing.T) {
	tb := newTable(t)
	id := tb.invite(engineFirst)
	for want, change := range map[string]func(*Config){
		"must be like":    func(c *Config) { c.URL = strings.TrimPrefix(c.URL, "http://") },
		"no user":         func(c *Config) { c.URL = strings.Replace(c.URL, "//", "//me:secret@", 1) },
		"without /v1":     func(c *Config) { c.URL += "/v1" },
		"no spaces":       func(c *Config) { c.Token = "Bearer " + c.Token },
		"unauthenticated": func(c *Config) { c.Token += "X" },
		"exit status 1":   func(c *Config) { c.Command = []string{"false"} },
	} {
		config := tb.config
		change(&config)
		err := Run(t.Context(), config)
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), tb.engine.Token)
	}
	assert.Equal(t, "invited", tb.ada.Game(id).Seats[1].State)
}
