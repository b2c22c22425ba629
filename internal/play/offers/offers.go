// Package offers has the ways out of a game, or back, that cost nobody a loss: calling it off, draws and takebacks.
package offers

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/account"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/play"
)

// Store reads the two parts of a [match.Past], as of the game's version.
type Store interface {
	OfferEvents(ctx context.Context, g *match.Game) ([]match.Event, error)
	EventsSinceMoveOf(ctx context.Context, g *match.Game, seat engine.Seat) ([]match.Event, error)
}

// Offers carries out what players propose and answer. Set every field.
type Offers struct {
	Store Store
	Games *play.Games
}

// CallOff aborts a game that is not yet under way.
func (o *Offers) CallOff(ctx context.Context, c account.Caller, id uuid.UUID) (*match.Game, error) {
	return o.Games.UpdateFor(ctx, c, id, func(g *match.Game, now time.Time) error { return g.CallOff(c.ID, now) })
}

// Make makes the caller's offer exactly once. Its seat may be NoSeat if they have only one.
func (o *Offers) Make(ctx context.Context, c account.Caller, id uuid.UUID, p match.Proposal) (*match.Game, error) {
	return o.Games.UpdateFor(ctx, c, id, func(g *match.Game, now time.Time) error {
		seat, err := g.ActingSeat(c.ID, p.Seat)
		if err != nil {
			return err
		}
		past, err := o.past(ctx, g, seat)
		if err != nil {
			return err
		}
		return g.MakeOffer(match.Proposal{Kind: p.Kind, Seat: seat, Seen: p.Seen}, past, now)
	})
}

// Accept gives the caller's consent to an offer.
func (o *Offers) Accept(ctx context.Context, c account.Caller, id uuid.UUID, offer int) (*match.Game, error) {
	return o.Games.UpdateFor(ctx, c, id, func(g *match.Game, now time.Time) error {
		asker := engine.NoSeat
		if g.Offer.ID == offer && g.Offer.Kind == match.TakebackOffer {
			asker = g.Offer.Seat
		}
		past, err := o.past(ctx, g, asker)
		if err != nil {
			return err
		}
		return g.AcceptOffer(c.ID, offer, past, now)
	})
}

// Close declines an offer, or withdraws the caller's own.
func (o *Offers) Close(ctx context.Context, c account.Caller, id uuid.UUID, offer int) (*match.Game, error) {
	return o.Games.UpdateFor(ctx, c, id, func(g *match.Game, now time.Time) error {
		offers, err := o.Store.OfferEvents(ctx, g)
		if err != nil {
			return err
		}
		return g.CloseOffer(c.ID, offer, offers, now)
	})
}

// past leaves out the run for NoSeat.
func (o *Offers) past(ctx context.Context, g *match.Game, seat engine.Seat) (past match.Past, err error) {
	if past.Offers, err = o.Store.OfferEvents(ctx, g); err == nil && seat != engine.NoSeat {
		past.Run, err = o.Store.EventsSinceMoveOf(ctx, g, seat)
	}
	return past, err
}
