-- A hash of the game's events so far. A swap compares it, as a failover that loses commits lets a version be reached twice.
ALTER TABLE games ADD COLUMN history_hash bigint NOT NULL DEFAULT 0;

-- A key is written with its game, and is gone a day later. On a cluster the two are in different shards.
ALTER TABLE idempotency_keys DROP CONSTRAINT idempotency_keys_game_id_fkey;
