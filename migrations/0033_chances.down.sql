-- The earlier schema's program would show these as done, with no moves.
DELETE FROM reviews WHERE finished_at IS NOT NULL AND NOT EXISTS (SELECT 1 FROM reviewed_moves m WHERE m.game_id = reviews.game_id);
ALTER TABLE reviewed_moves DROP COLUMN chances;
