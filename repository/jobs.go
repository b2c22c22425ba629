package repository

import (
	"cmp"
	"context"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/platform/jobs"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// Jobs keeps the queue. Package jobs documents its methods.
type Jobs struct {
	*db.DB

	backend backend

	// cursors has, for each kind with a backlog, the last caused_by that had its turn.
	cursors sync.Map
}

type jobRow struct {
	OwnerID   uuid.UUID `sql:"owner_id uuid"`
	ID        uuid.UUID `sql:"id uuid"`
	Kind      string    `sql:"kind text"`
	Payload   string    `sql:"payload jsonb"`
	CreatedAt time.Time `sql:"created_at timestamptz"`
	DueAt     time.Time `sql:"due_at timestamptz"`
	Attempts  int       `sql:"attempts integer"`
	CausedBy  uuid.UUID `sql:"caused_by uuid"`
}

func jobRowOf(j jobs.Job) jobRow {
	return jobRow{j.OwnerID, j.ID, j.Kind, cmp.Or(string(j.Payload), "{}"), j.CreatedAt, j.CreatedAt, j.Attempts, cmp.Or(j.CausedBy, j.OwnerID)}
}

// jobColumns are those that a new job sets.
var jobColumns = db.ColumnsOf[jobRow]()

// insertJobs returns the statement by which a commit stores the jobs in [jobArgs], after so many other arguments.
func insertJobs(after int) string { return jobColumns.InsertMany("jobs", after) }

// jobArgs returns the arguments of [insertJobs].
func jobArgs(all []jobs.Job) []any {
	rows := make([]jobRow, len(all))
	for i, j := range all {
		rows[i] = jobRowOf(j)
	}
	return jobColumns.Arrays(rows...)
}

var insertJob = jobColumns.Insert("jobs") + ` ON CONFLICT DO NOTHING`

// queueJobs stores jobs in a transaction. One that is there already stays as it is.
// Each has a statement of its own, because Citus commits an INSERT from arrays in two phases.
func queueJobs(b *pgx.Batch, all ...jobs.Job) {
	for _, j := range all {
		b.Queue(insertJob, jobColumns.Values(jobRowOf(j))...)
	}
}

// Enqueue stores jobs that no commit of a game causes. One that is there already stays as it is.
func (s *Jobs) Enqueue(ctx context.Context, all ...jobs.Job) error {
	return db.Exec(ctx, s.DB, insertJobs(0)+` ON CONFLICT DO NOTHING`, jobArgs(all)...)
}

// ClaimJobs leases the jobs that have been due longest, and counts an attempt at each. If those fill the claim, the next
// claims go round all who have caused jobs, in the order of their ids. That skips over anyone's backlog in one step of an index.
func (s *Jobs) ClaimJobs(ctx context.Context, kind string, limit int, lease time.Duration) (claimed []jobs.Job, err error) {
	oldest := db.Claim{
		Table: "jobs", ShardKey: "owner_id",
		Due: `kind = ` + db.Quote(kind) + ` AND discarded_at IS NULL AND due_at <= now()`, Order: "due_at",
		Set:       `due_at = now() + make_interval(secs => $1), attempts = attempts + 1`,
		Returning: "owner_id, id, kind, payload, created_at, attempts, caused_by",
	}
	if cursor, backlog := s.cursors.LoadAndDelete(kind); backlog {
		next := oldest
		next.Among, next.Args, next.Order = `caused_by > ?::uuid`, []string{cursor.(string)}, "caused_by, due_at"
		if claimed, err = claim[jobs.Job](ctx, s.backend, next, limit, lease); err != nil {
			return nil, err
		}
		if len(claimed) == limit {
			var last string
			for _, j := range claimed {
				last = max(last, j.CausedBy.String())
			}
			s.cursors.Store(kind, last)
			return claimed, nil
		}
	}
	more, err := claim[jobs.Job](ctx, s.backend, oldest, limit-len(claimed), lease)
	if claimed = append(claimed, more...); len(claimed) == limit {
		s.cursors.Store(kind, uuid.Nil.String())
	}
	return claimed, err
}

// whileHeld keeps an attempt that has lost its lease from undoing the next one.
const whileHeld = ` WHERE owner_id = $1 AND id = $2 AND attempts = $3`

// PostponeJob renews a lease, or ends it after a failure.
func (s *Jobs) PostponeJob(ctx context.Context, j jobs.Job, wait time.Duration, failure string) (bool, error) {
	held, err := db.Count(ctx, s.DB, `UPDATE jobs SET due_at = now() + make_interval(secs => $4), last_error = coalesce($5, last_error)`+whileHeld,
		j.OwnerID, j.ID, j.Attempts, wait.Seconds(), db.OrNull(asText(failure)))
	return held > 0, err
}

// DeleteJobs deletes jobs that have succeeded.
func (s *Jobs) DeleteJobs(ctx context.Context, done []jobs.Job) error {
	ids, owners := make([]uuid.UUID, len(done)), make([]uuid.UUID, len(done))
	for i, j := range done {
		ids[i], owners[i] = j.ID, j.OwnerID
	}
	return s.backend.DeleteJobs(ctx, ids, owners)
}

// DiscardJob keeps a job from being tried again.
func (s *Jobs) DiscardJob(ctx context.Context, j jobs.Job, failure string) error {
	return db.Exec(ctx, s.DB, `UPDATE jobs SET discarded_at = now(), last_error = $4`+whileHeld, j.OwnerID, j.ID, j.Attempts, asText(failure))
}

// asText keeps the start of an error, without the bytes that PostgreSQL refuses.
func asText(failure string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(failure[:min(len(failure), 1000)], "?"), "\x00", "?")
}

// DiscardSurplusJobs discards the jobs of a kind that are too old or too many.
func (s *Jobs) DiscardSurplusJobs(ctx context.Context, kind jobs.Kind) (int64, error) {
	const waiting = ` FROM jobs WHERE kind = $1 AND discarded_at IS NULL `
	return db.Drain(ctx, s.DB, `
		UPDATE jobs SET discarded_at = now() WHERE id IN (
			SELECT id`+waiting+`AND created_at <= greatest(
				now() - make_interval(secs => $2),
				(SELECT created_at`+waiting+`AND $3::integer > 0 ORDER BY created_at DESC OFFSET $3 LIMIT 1))
			LIMIT 5000)`,
		kind.Name, db.OrNull(kind.MaxAge.Seconds()), kind.MaxWaiting)
}

// PruneDiscardedJobs deletes the discarded jobs that are too old or too many.
func (s *Jobs) PruneDiscardedJobs(ctx context.Context, maxAge time.Duration, maxCount int) error {
	_, err := db.Drain(ctx, s.DB, `
		DELETE FROM jobs WHERE id IN (
			SELECT id FROM (
				SELECT id, discarded_at, row_number() OVER (ORDER BY discarded_at DESC) AS nth
				FROM jobs WHERE discarded_at IS NOT NULL) discarded
			WHERE nth > $2 OR discarded_at < now() - make_interval(secs => $1) LIMIT 5000)`,
		maxAge.Seconds(), maxCount)
	return err
}

// JobCount is how many jobs of a kind the queue holds.
type JobCount struct {
	Kind               string
	Waiting, Discarded int
}

// CountJobs returns a tally for each of the given kinds, and for any other that has jobs.
func (s *Jobs) CountJobs(ctx context.Context, kinds []string) ([]JobCount, error) {
	return db.List(ctx, s.DB, pgx.RowToStructByPos[JobCount], `
		WITH tallies AS MATERIALIZED (SELECT kind, count(*) AS jobs, count(discarded_at) AS discarded FROM jobs GROUP BY kind)
		SELECT kind, coalesce(jobs - discarded, 0), coalesce(discarded, 0) FROM tallies FULL JOIN unnest($1::text[]) kind USING (kind)`, kinds)
}
