ALTER TABLE games DROP COLUMN history_hash;
