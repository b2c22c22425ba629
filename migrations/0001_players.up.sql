-- A deleted player keeps their row, without a name, so that history never changes.
CREATE TABLE players (
    id            uuid        PRIMARY KEY,
    name          text        NOT NULL,
    username      text,
    password_hash text,
    created_at    timestamptz NOT NULL,
    deleted_at    timestamptz,

    CONSTRAINT players_credentials_together CHECK ((username IS NULL) = (password_hash IS NULL)),
    CONSTRAINT players_deleted_are_nameless CHECK (deleted_at IS NULL OR (name = '' AND username IS NULL))
);

-- The C collation keeps lower() to ASCII, whatever the database's locale.
CREATE UNIQUE INDEX players_username ON players (lower(username COLLATE "C"));

-- Revoking a token deletes its row.
CREATE TABLE tokens (
    id         uuid        PRIMARY KEY,
    player_id  uuid        NOT NULL REFERENCES players,
    hash       bytea       NOT NULL UNIQUE, -- SHA-256 of the token
    device     text,
    created_at timestamptz NOT NULL
);

CREATE INDEX tokens_player ON tokens (player_id, created_at, id);
