ALTER TABLE games DROP COLUMN history_hash;
ALTER TABLE idempotency_keys ADD FOREIGN KEY (game_id) REFERENCES games;
