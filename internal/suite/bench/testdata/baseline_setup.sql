-- The least that storing a move can be: one narrow row for each game, and one for each move.
CREATE TABLE bare_games (
    id         bigint      PRIMARY KEY,
    version    integer     NOT NULL DEFAULT 0,
    position   text        NOT NULL DEFAULT repeat('.', 121),
    status     text        NOT NULL DEFAULT 'active',
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now()
) WITH (fillfactor = 80);
CREATE INDEX ON bare_games (status, created_at, id);

CREATE TABLE bare_moves (
    game_id   bigint      REFERENCES bare_games,
    ply       integer,
    path      smallint[]  NOT NULL,
    played_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (game_id, ply)
);

INSERT INTO bare_games (id) SELECT generate_series(0, 9999);
ANALYZE bare_games;
