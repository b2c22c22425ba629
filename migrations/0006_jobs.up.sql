-- Work that a commit causes but does not wait for. A job that succeeds is deleted.
-- Replicas of schema 4 go on using the table webhooks, whose rows later ones move here.
CREATE TABLE jobs (
    id           uuid        NOT NULL,
    owner_id     uuid        NOT NULL, -- the game or player that it is about; in the key, so that the table can be sharded by it
    kind         text        NOT NULL,
    payload      jsonb       NOT NULL,
    created_at   timestamptz NOT NULL,
    due_at       timestamptz NOT NULL, -- of the next attempt; while one runs, the end of its lease
    attempts     integer     NOT NULL DEFAULT 0,
    last_error   text,
    discarded_at timestamptz, -- set once it will not be tried again

    PRIMARY KEY (id, owner_id)
);

CREATE INDEX jobs_due ON jobs (kind, due_at) WHERE discarded_at IS NULL;
CREATE INDEX jobs_oldest ON jobs (kind, created_at) WHERE discarded_at IS NULL;

-- A bot's turn that a person waits for goes before those of games that bots play among themselves.
ALTER TABLE games ADD COLUMN bot_awaited boolean NOT NULL DEFAULT true;

CREATE INDEX games_bot_turns ON games (bot_thinks, bot_awaited DESC, bot_due_at) WHERE bot_due_at IS NOT NULL;
DROP INDEX games_bot_due;

-- A move is only ever inserted by the transaction that has just written its game's row, so this check could not fail.
-- It cost a query for each move.
ALTER TABLE moves DROP CONSTRAINT moves_game_id_fkey;
