// Package bridge plays on a server, as one player, with an engine that speaks CCP. It is an ordinary client of the API.
//
// It keeps nothing that matters in memory: it reads the inbox, does what that calls for, and reads it again.
// So it can be stopped at any moment, and carries on when it is started again.
package bridge

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/ccp"
	"github.com/sternhalma/sternhalma/internal/platform/terminal"
)

// Config says where to play, as whom, and with what.
type Config struct {
	URL, Token string
	Command    []string      // the engine's program and its arguments
	MoveTime   time.Duration // the most that the engine is told to think for
	Grace      time.Duration // how much longer it may take, if the clocks allow
	Log        *log.Logger   // is told what happens, a line at a time
}

type bridge struct {
	Config

	server *server
	engine ccp.Engine
	me     string
	games  map[string]*progress // by id: those of the inbox that are under way or were accepted
}

// progress is what the bridge remembers of a game, so as not to repeat itself.
type progress struct {
	started       bool
	ply, failures int // the failures are those at this ply
}

// Run plays until ctx ends, and then returns nil. It fails only if the engine does not start the first time,
// the URL is not a server's, or the token is refused.
func Run(ctx context.Context, cfg Config) error {
	b := &bridge{Config: cfg, engine: ccp.Engine{Command: cfg.Command}, games: map[string]*progress{}}
	defer b.engine.Close()
	if err := b.run(ctx); ctx.Err() == nil {
		return err
	}
	return nil
}

func (b *bridge) run(ctx context.Context) (err error) {
	if b.server, err = newServer(b.URL, b.Token, b.say); err != nil {
		return err
	}
	if err := b.engine.Start(ctx); err != nil {
		return err
	}
	me, err := b.server.whoAmI(ctx)
	if err != nil {
		return err
	}
	b.me = me.ID
	b.say("%s is playing as %s, whose id is %s", terminal.Escape(b.engine.Name()), terminal.Escape(me.Name), me.ID)
	if !me.Engine {
		b.say(`warning: this player was not created with "engine": true, so opponents will take it for a person`)
	}

	for seen := ""; ; {
		b.restartEngine(ctx)
		inbox, err := b.server.inbox(ctx, seen)
		if err != nil {
			return err
		}
		if inbox == nil {
			continue
		}
		games := b.track(ctx, inbox)
		b.server.fitTimeout(timePerMove(games, b.me, inbox.now()))
		b.answerInvitations(ctx, inbox.Invitations)
		b.declineOffers(ctx, games)
		if seen = inbox.etag; b.takeTurn(ctx, games, inbox.now()) {
			seen = "" // a turn that failed leaves the inbox as it was, and must not wait for a change
		}
	}
}

// restartEngine returns once the engine runs. Until then the bridge neither accepts games nor gives any up.
func (b *bridge) restartEngine(ctx context.Context) {
	for pause := time.Second; ctx.Err() == nil; pause = min(2*pause, time.Minute) {
		err := b.engine.Start(ctx)
		if err == nil || ctx.Err() != nil {
			return
		}
		b.say("%v; starting it again in %s", err, pause)
		sleep(ctx, pause)
	}
}

// track reports the games that have started or ended, and returns those under way that the engine can play.
func (b *bridge) track(ctx context.Context, inbox *inbox) (playable []client.Game) {
	all := slices.Concat(inbox.YourTurn, inbox.Waiting, inbox.Invitations)
	for id := range b.games {
		if !slices.ContainsFunc(all, func(g client.Game) bool { return g.ID == id }) {
			delete(b.games, id)
			b.reportEnd(ctx, id)
		}
	}
	for _, g := range all {
		if g.Status != "active" {
			continue
		}
		err := ccp.CheckRules(rules(g))
		if err == nil {
			playable = append(playable, g)
		}
		if known := b.games[g.ID]; known != nil && known.started {
			continue
		}
		b.games[g.ID] = &progress{started: true}
		if err != nil {
			// Whoever holds the token joined it, so it is theirs to play or resign.
			b.say("game %s: left alone, because %v", g.ID, err)
		} else {
			b.say("game %s: playing %s", g.ID, b.opponents(g))
		}
	}
	return playable
}

func (b *bridge) reportEnd(ctx context.Context, id string) {
	var g client.Game
	_, err := b.server.call(ctx, 0, &g, func(ctx context.Context) (*http.Response, error) { return b.server.api.GetGame(ctx, id, nil) })
	switch seat := seatOf(g, b.me); {
	case err == nil && g.AbortReason != nil:
		b.say("game %s: aborted (%s)", id, terminal.Escape(*g.AbortReason))
	case err != nil || g.Result == nil || seat == nil:
		b.say("game %s: no longer in the inbox", id)
	default:
		outcome := "won"
		if !slices.Contains(g.Result.Winners, seat.Seat) {
			outcome = "lost"
		} else if len(g.Result.Winners) == len(g.Seats) {
			outcome = "drawn"
		}
		b.say("game %s: %s (%s) at ply %d", id, outcome, terminal.Escape(g.Result.Reason), g.Ply)
	}
}

func (b *bridge) answerInvitations(ctx context.Context, invitations []client.Game) {
	for _, g := range invitations {
		why := ccp.CheckRules(rules(g))
		if why == nil {
			why = b.server.do(ctx, func(ctx context.Context) (*http.Response, error) {
				return b.server.api.JoinGame(ctx, g.ID, client.Join{})
			})
		}
		if why == nil {
			b.games[g.ID] = &progress{}
			b.say("game %s: accepted the invitation", g.ID)
			continue
		}
		// If this is refused, the invitation has gone already.
		if b.server.do(ctx, func(ctx context.Context) (*http.Response, error) { return b.server.api.LeaveGame(ctx, g.ID) }) == nil {
			b.say("game %s: declined the invitation, because %v", g.ID, why)
		}
	}
}

// declineOffers answers draws and takebacks, which CCP cannot put to an engine.
func (b *bridge) declineOffers(ctx context.Context, games []client.Game) {
	for _, g := range games {
		if seat := seatOf(g, b.me); g.Offer == nil || seat == nil || g.Offer.Seat == seat.Seat {
			continue
		}
		if b.server.do(ctx, func(ctx context.Context) (*http.Response, error) {
			return b.server.api.CloseOffer(ctx, g.ID, g.Offer.ID)
		}) == nil {
			b.say("game %s: declined a %s", g.ID, terminal.Escape(g.Offer.Kind))
		}
	}
}

func (b *bridge) opponents(g client.Game) string {
	for _, s := range g.Seats {
		switch {
		case s.BotLevel != nil:
			return fmt.Sprint("a bot of level ", *s.BotLevel)
		case s.Player != nil && s.Player.ID != b.me:
			return terminal.Escape(s.Player.Name)
		}
	}
	return "itself"
}

// say logs a line. The token is masked, in case an engine or a proxy repeats it.
func (b *bridge) say(format string, args ...any) {
	b.Log.Print(strings.ReplaceAll(fmt.Sprintf(format, args...), b.Token, "[token]"))
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
