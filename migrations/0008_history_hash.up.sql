-- A hash of the game's events so far. A swap compares it, as a failover that loses commits lets a version be reached twice.
ALTER TABLE games ADD COLUMN history_hash bigint NOT NULL DEFAULT 0;
