-- A game's history is its chunks, and then its tail. The Go package internal/history describes their encoding.
CREATE TABLE history_chunks (
    game_id       uuid    NOT NULL,
    after_version integer NOT NULL, -- the game's version and ply before the chunk's first event
    after_ply     integer NOT NULL,
    data          bytea   NOT NULL,

    PRIMARY KEY (game_id, after_version)
);

-- The program fills these between this migration and the next.
ALTER TABLE games
    ADD COLUMN sealed_version    integer, -- the game's version and ply at the end of its last chunk
    ADD COLUMN sealed_ply        integer,
    ADD COLUMN last_move_version integer NOT NULL DEFAULT 0,
    ADD COLUMN last_move         bytea, -- a chunk of the last move that stands
    ADD COLUMN tail              bytea[] NOT NULL DEFAULT '{}'; -- a chunk for each move since sealed_version

-- The rows of games that were too damaged to encode. Only the operator reads them.
CREATE TABLE unconverted_events (LIKE event_log);
