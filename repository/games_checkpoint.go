package repository

import (
	"encoding/json"
	"fmt"

	"github.com/sternhalma/sternhalma/engine"
)

// checkpoint is an engine.State as the moves table stores it, in JSON.
type checkpoint struct {
	Position string            `json:"position"`
	Turn     engine.Seat       `json:"turn"`
	Ply      int               `json:"ply"`
	Ending   engine.Ending     `json:"ending,omitempty"`
	Seats    [6]seatCheckpoint `json:"seats"`
}

type seatCheckpoint struct {
	Home         bool          `json:"home,omitempty"`
	Out          engine.Ending `json:"out_reason,omitempty"`
	Moves        int           `json:"moves,omitempty"`
	Stalls       int           `json:"stalls,omitempty"`
	BestDistance int           `json:"best_distance,omitempty"`
	Rank         int           `json:"rank,omitempty"`
}

func writeCheckpoint(s *engine.State) *string {
	if s == nil {
		return nil
	}
	c := checkpoint{Position: s.Position.String(), Turn: s.Turn, Ply: s.Ply, Ending: s.Ending}
	for i, seat := range s.Seats {
		c.Seats[i] = seatCheckpoint(seat)
	}
	text, _ := json.Marshal(c) // numbers and strings cannot fail
	return new(string(text))
}

func readCheckpoint(text string) (_ *engine.State, err error) {
	var c checkpoint
	if err := json.Unmarshal([]byte(text), &c); err != nil {
		return nil, fmt.Errorf("read a checkpoint: %w", err)
	}
	s := &engine.State{Turn: c.Turn, Ply: c.Ply, Ending: c.Ending}
	for i, seat := range c.Seats {
		s.Seats[i] = engine.SeatState(seat)
	}
	s.Position, err = engine.ParsePosition(c.Position)
	return s, err
}
