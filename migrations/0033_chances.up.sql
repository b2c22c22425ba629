ALTER TABLE reviewed_moves ADD COLUMN chances double precision[]; -- by seat

-- Earlier verdicts have no chances, and their scores were too high at a full table.
-- A finished review with no verdicts is made again when it is next read.
TRUNCATE reviewed_moves;
DELETE FROM jobs WHERE kind = 'review';
UPDATE reviews SET finished_at = created_at WHERE finished_at IS NULL;

ALTER TABLE reviewed_moves ALTER COLUMN chances SET NOT NULL;
