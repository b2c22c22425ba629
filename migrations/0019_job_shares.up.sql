-- While a kind of job has a backlog, those who caused the jobs take turns. Jobs that nobody caused go by their age.
ALTER TABLE jobs ADD COLUMN caused_by uuid NOT NULL DEFAULT '00000000-0000-0000-0000-000000000000';

CREATE INDEX jobs_shares ON jobs (kind, caused_by, due_at) WHERE discarded_at IS NULL;
