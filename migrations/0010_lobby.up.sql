-- A deleted import still counts towards its creator's quota, for a day.
CREATE TABLE deleted_imports (
    game_id    uuid        PRIMARY KEY,
    player_id  uuid        NOT NULL,
    created_at timestamptz NOT NULL,
    moves      integer     NOT NULL
);

CREATE INDEX deleted_imports_by_player ON deleted_imports (player_id, created_at);

-- A revision is a commit with a change that is no event, such as a renewal.
ALTER TABLE games
    ADD COLUMN expires_in          integer, -- the seconds that its creator asked it to wait
    ADD COLUMN aborts_on_decline   boolean NOT NULL DEFAULT false,
    ADD COLUMN join_codes_replaced integer NOT NULL DEFAULT 0,
    ADD COLUMN revision            integer NOT NULL DEFAULT 0;

-- These would have the deletion of an import read every game. An import has no rematch, and no other game is deleted.
ALTER TABLE games DROP CONSTRAINT IF EXISTS games_rematch_of_id_fkey;
ALTER TABLE games DROP CONSTRAINT IF EXISTS games_rematch_game_id_fkey;

-- A seat in matchmaking is opened again unless its player renews it.
ALTER TABLE seats ADD COLUMN hold_seconds integer, ADD COLUMN held_until timestamptz;

-- Moves would wait while a large table is indexed, so there a job does it.
-- On a cluster this file is split after each line that ends with a semicolon, so inside the block none does.
DO $$ BEGIN
    IF EXISTS (SELECT id FROM games OFFSET 1000 LIMIT 1) THEN
        INSERT INTO jobs (id, owner_id, kind, payload, created_at, due_at)
        VALUES ('00000000-0000-0000-0000-000000000010', '00000000-0000-0000-0000-000000000000', 'indexes', '{}', now(), now())
        ON CONFLICT DO NOTHING; -- it builds the same three
    ELSE
        CREATE INDEX games_lifetimes ON games USING gist (tstzrange(created_at, greatest(created_at, finished_at), '(]'))
            WHERE finished_at > created_at; -- for finished_since
        CREATE INDEX games_imports ON games (id) WHERE imported; -- for imported
        CREATE INDEX seats_of_bots ON seats (game_id) WHERE bot_level IS NOT NULL; -- for bots
    END IF;
END $$;
