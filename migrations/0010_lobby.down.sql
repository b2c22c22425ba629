DROP TABLE deleted_imports;
DELETE FROM jobs WHERE kind = 'indexes';
DROP INDEX IF EXISTS games_lifetimes;
DROP INDEX IF EXISTS games_imports;
DROP INDEX IF EXISTS seats_of_bots;
ALTER TABLE games DROP COLUMN expires_in, DROP COLUMN aborts_on_decline, DROP COLUMN join_codes_replaced, DROP COLUMN revision;
ALTER TABLE seats DROP COLUMN hold_seconds, DROP COLUMN held_until;

-- A distributed schema, which lacks that index, cannot have these keys.
DO $$ BEGIN IF to_regclass('games_one_waiting_match') IS NOT NULL THEN
    ALTER TABLE games ADD FOREIGN KEY (rematch_of_id) REFERENCES games, ADD FOREIGN KEY (rematch_game_id) REFERENCES games; END IF; END $$;
