package chat

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/jobs"
	"github.com/sternhalma/sternhalma/internal/player"
)

// These limit one player at one table. The database counts them, so they hold across replicas.
const (
	maxTextLength = 500
	maxPerMinute  = 20
	maxPerGame    = 500
)

// Draft is a request to send a message. It needs either a phrase or a text.
type Draft struct {
	Phrase, Text *string
	Key          string
}

// Standing is what the store reads before it adds a message, with the sender and the table locked.
type Standing struct {
	Sender  player.Account
	Repeat  *Message    // which the sender has sent in this game with the same key
	Sent    []time.Time // of the sender's messages in this game, newest first
	Latest  time.Time   // of the game's last message
	Blocked []uuid.UUID // those at the table who block the sender, or whom the sender blocks
}

// Delivery is all that is stored for a new message.
type Delivery struct {
	Message Message
	Readers []uuid.UUID
	Jobs    []jobs.Job
}

// Send stores a message, and wakes its readers. A repeat returns the first message, even if a new one would be refused.
func (c *Chat) Send(ctx context.Context, caller player.Caller, id uuid.UUID, draft Draft) (Message, error) {
	m, err := draft.message(caller, id)
	if err != nil {
		return Message{}, err
	}
	seat, err := c.seatOf(ctx, caller, id)
	if err != nil {
		return Message{}, err
	}
	var delivery *Delivery
	err = c.Store.AddMessage(ctx, m, seat.table, func(s Standing) (*Delivery, error) {
		if s.Repeat != nil {
			if s.Repeat.Phrase != m.Phrase || s.Repeat.Text != m.Text {
				return nil, fault.BadField("Idempotency-Key", fault.Duplicate, "this key was used with another body; send that body, or a new key")
			}
			m = *s.Repeat
			return nil, nil
		}
		now := c.Store.Now()
		if err := s.admit(m, seat.may, now); err != nil {
			return nil, err
		}
		if m.CreatedAt = now; !now.After(s.Latest) {
			m.CreatedAt = s.Latest.Add(time.Millisecond)
		}
		delivery = c.deliveryOf(m, seat.table, s.Blocked)
		return delivery, nil
	})
	if err != nil {
		return Message{}, err
	}
	if delivery == nil { // the first try may not have reached the standby
		return m, c.Games.Store.Confirm(ctx, id)
	}
	c.Games.Hub.Announce(delivery.Readers...)
	c.Games.Queue.Nudge(delivery.Jobs)
	return m, nil
}

func (d Draft) message(caller player.Caller, gameID uuid.UUID) (m Message, err error) {
	m = Message{ID: uuid.New(), GameID: gameID, Player: caller.Player, Key: d.Key}
	switch {
	case d.Phrase == nil && d.Text == nil:
		err = fault.BadField("text", fault.Required, "give this, or a phrase")
	case d.Phrase != nil && d.Text != nil:
		err = fault.BadField("text", fault.Conflict, "give either this, or a phrase")
	case d.Phrase != nil:
		m.Phrase = *d.Phrase
	default:
		m.Text, err = game.CleanText("text", *d.Text, maxTextLength)
	}
	return m, err
}

// admit refuses a new message. No refusal depends on a block.
func (s Standing) admit(m Message, may Permission, now time.Time) error {
	switch err := s.Sender.Refusal(); {
	case err != nil:
		return err
	case may == Nothing:
		return fault.New(fault.ChatClosed, "You have left this game, or it ended over %.0f hours ago. Talk in another one.", openAfterEnd.Hours())
	case may == Phrases && m.Text != "":
		return fault.New(fault.PhrasesOnly, "This table does not take text. Send a phrase; can_send in its list of messages tells you beforehand.")
	case len(s.Sent) >= maxPerGame:
		return fault.New(fault.TooManyMessages, "You have sent %d messages in this game, which is the limit.", maxPerGame)
	case len(s.Sent) >= maxPerMinute && now.Sub(s.Sent[maxPerMinute-1]) < time.Minute:
		refusal := fault.New(fault.RateLimited,
			"You have sent %d messages here in a minute. Wait for Retry-After seconds, then send the same request again.", maxPerMinute)
		refusal.RetryAfter = s.Sent[maxPerMinute-1].Add(time.Minute).Sub(now)
		return refusal
	}
	return nil
}

func (c *Chat) deliveryOf(m Message, table, blocked []uuid.UUID) *Delivery {
	recipients := slices.DeleteFunc(slices.Clone(table), func(id uuid.UUID) bool { return id == m.Player.ID || slices.Contains(blocked, id) })
	d := &Delivery{Message: m, Readers: append([]uuid.UUID{m.Player.ID}, recipients...)}
	for _, hook := range c.Hooks {
		for _, job := range hook(m, recipients) {
			job.CausedBy = m.Player.ID
			d.Jobs = append(d.Jobs, job)
		}
	}
	return d
}
