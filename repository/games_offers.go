package repository

import (
	"context"
	"fmt"
	"slices"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// offerColumns are part of a game's lifecycle. A move that closes an offer has a second event, so it is no ordinary move.
type offerColumns struct {
	OfferID          *int    `sql:"offer_id integer"`
	OfferKind        *string `sql:"offer_kind text"`
	OfferSeat        *int    `sql:"offer_seat smallint"`
	OfferAcceptedBy  []int16 `sql:"offer_accepted_by smallint[]"`
	TakenBackVersion *int    `sql:"taken_back_version integer"`
}

func offerColumnsOf(g *game.Game) offerColumns {
	c := offerColumns{TakenBackVersion: db.OrNull(g.TakenBackVersion)}
	if o := g.Offer; o.ID != 0 {
		c.OfferID, c.OfferKind, c.OfferSeat = &o.ID, new(string(o.Kind)), seatOrNull(o.Seat)
		for _, seat := range o.AcceptedBy() {
			c.OfferAcceptedBy = append(c.OfferAcceptedBy, int16(seat))
		}
	}
	return c
}

func (c offerColumns) offer() (o game.Offer) {
	if c.OfferID != nil {
		o = game.Offer{ID: *c.OfferID, Kind: game.OfferKind(db.OrZero(c.OfferKind)), Seat: seatOrNone(c.OfferSeat)}
		for seat := range o.Accepted {
			o.Accepted[seat] = slices.Contains(c.OfferAcceptedBy, int16(seat))
		}
	}
	return o
}

// offerEventColumns are what the events of offers and takebacks add to a row.
type offerEventColumns struct {
	OfferID     *int    `sql:"offer_id integer"`
	OfferKind   *string `sql:"offer_kind text"`
	SeenVersion *int    `sql:"seen_version integer"`
	Ply         *int    `sql:"ply integer"`
	Position    *string `sql:"position text"`
}

func offerEventColumnsOf(e game.Event) (c offerEventColumns) {
	if o := e.Offer; o != nil {
		c.OfferID, c.OfferKind, c.SeenVersion = &o.ID, new(string(o.Kind)), db.OrNull(o.Seen)
	}
	if t := e.Takeback; t != nil {
		c.Ply, c.Position = &t.Ply, new(t.Position.String())
	}
	return c
}

func (c offerEventColumns) fill(e *game.Event) error {
	switch e.Type {
	case game.Offered, game.OfferAccepted, game.OfferClosed:
		e.Offer = &game.OfferRef{ID: db.OrZero(c.OfferID), Kind: game.OfferKind(db.OrZero(c.OfferKind)), Seen: db.OrZero(c.SeenVersion)}
	case game.TakenBack:
		position, err := engine.ParsePosition(db.OrZero(c.Position))
		if err != nil {
			return fmt.Errorf("read a takeback: %w", err)
		}
		e.Takeback = &game.Takeback{Ply: db.OrZero(c.Ply), Position: position}
	default:
	}
	return nil
}

// OfferEvents returns the events about a game's offers, up to its snapshot, in order.
func (s *Games) OfferEvents(ctx context.Context, g *game.Game) ([]game.Event, error) {
	return db.List(ctx, s.DB, scanEvent, selectEvents+`AND version <= $2 AND offer_id IS NOT NULL ORDER BY version`, g.ID, g.Version)
}
