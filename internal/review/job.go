package review

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/jobs"
	"github.com/sternhalma/sternhalma/internal/play"
)

const (
	jobKind = "review"
	// A job judges this many moves, and stores the next job with its verdicts. So a kill loses a second or two of work,
	// and reviews take turns: a long game holds up no other.
	movesPerJob = 12
)

// jobFrom returns the job that begins at a ply. Its id follows from that, so a job that runs twice has one successor.
func (r *Reviews) jobFrom(game, asker uuid.UUID, ply int) jobs.Job {
	payload := fmt.Appendf(nil, `{"ply": %d}`, ply)
	return jobs.Job{OwnerID: game, CausedBy: asker, ID: uuid.NewSHA1(game, payload), Kind: jobKind, Payload: payload, CreatedAt: r.Store.Now()}
}

// Jobs returns the kind of job that makes reviews. A replica judges one move at a time.
func (r *Reviews) Jobs() jobs.Kind {
	return jobs.Kind{Name: jobKind, PollEvery: 10 * time.Second, Do: func(ctx context.Context, j jobs.Job) error {
		var from struct{ Ply int }
		if err := json.Unmarshal(j.Payload, &from); err != nil {
			return err
		}
		if err := r.judgeFrom(ctx, j.OwnerID, j.CausedBy, from.Ply); !errors.Is(err, play.ErrNoGame) { // an import can be deleted
			return err
		}
		return nil
	}}
}

func (r *Reviews) judgeFrom(ctx context.Context, id, asker uuid.UUID, ply int) error {
	if judged, done, err := r.Store.ReviewProgress(ctx, id); err != nil || done || judged != ply-1 {
		return err // this job has run before
	}
	g, err := r.Games.Load(ctx, id)
	if err != nil {
		return err
	}
	turns, err := r.turnsOf(ctx, g)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(turns, func(t game.Turn) bool { return t.Move != nil && t.Move.Ply == g.State.Ply }) && g.State.Ply > 0 {
		return game.DamageError{id: errors.New("moves are missing")}
	}
	var verdicts []Verdict
	for _, turn := range turns {
		if m := turn.Move; m != nil && m.Ply >= ply && len(verdicts) < movesPerJob {
			v, err := r.verdictOn(ctx, turn)
			if err != nil && verdicts == nil {
				return err
			} else if err != nil { // such as a long wait for the processor, which need not cost the others
				break
			}
			verdicts = append(verdicts, v)
		}
	}
	var next []jobs.Job
	if ply += len(verdicts); ply <= g.State.Ply {
		next = append(next, r.jobFrom(id, asker, ply))
	}
	if err := r.Store.AddVerdicts(ctx, id, verdicts, next); err != nil {
		return err
	}
	r.Games.Queue.Nudge(next)
	if next == nil {
		r.Games.Hub.Announce(id)
	}
	return nil
}

func (r *Reviews) verdictOn(ctx context.Context, turn game.Turn) (Verdict, error) {
	v, err := r.Games.Bots.Judge(ctx, turn.Board, turn.Move.Path.Move())
	if err != nil {
		return Verdict{}, err
	}
	best, err := turn.Board.Play(v.Best)
	return Verdict{
		Ply: turn.Move.Ply, Seat: turn.Move.Seat, Score: v.Score, Chances: v.Chances[:turn.Board.Rules().Layout.Seats()],
		Loss: v.Loss, Judgement: string(v.Judgement), Best: best,
	}, err
}
