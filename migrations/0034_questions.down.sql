DELETE FROM jobs WHERE kind = 'bests_backfill';

DROP INDEX listings_by_length;
CREATE INDEX listings_by_length ON listings (kind, final_ply) INCLUDE (created_at, game_id) WHERE public;

ALTER TABLE participants DROP COLUMN finished_at, DROP COLUMN win_moves, DROP COLUMN jumps, DROP COLUMN jump_ply;
ALTER TABLE listings DROP COLUMN finished_at;
ALTER TABLE explored_games DROP COLUMN rating;
DROP TABLE weekly_totals;
