DO $$ BEGIN
    ALTER TABLE rating_changes ADD UNIQUE (player_id, nth);
    DROP INDEX rating_changes_by_player;
EXCEPTION WHEN feature_not_supported THEN
    NULL; -- a cluster has the index instead
END $$;

DROP INDEX ratings_leaderboard;
CREATE INDEX ratings_best ON ratings (ordinal, player_id);

ALTER TABLE ratings
    DROP COLUMN listed, DROP COLUMN full_games, DROP COLUMN days, DROP COLUMN last_day, DROP COLUMN opponents,
    ADD COLUMN checked_games integer NOT NULL DEFAULT 0;

ALTER TABLE seats DROP COLUMN accepted;

-- Schema 14 cannot read the outcomes of draws, so it indexes all games again.
DELETE FROM position_totals;
DELETE FROM explored_games;

INSERT INTO jobs (id, owner_id, kind, payload, created_at, due_at)
SELECT gen_random_uuid(), '00000000-0000-0000-0000-000000000000', 'explorer_backfill', '{}', now(), now()
WHERE EXISTS (SELECT FROM players);
