-- Positions from which a seat has a short way home. They name no player. On Citus, these tables stay on the coordinator.
CREATE TABLE puzzles (
    id             uuid        PRIMARY KEY,
    game_id        uuid,                  -- null if bots played a game for the purpose
    created_at     timestamptz NOT NULL,
    day            date,                  -- on which it is the daily puzzle
    ply            integer     NOT NULL,
    seat           smallint    NOT NULL,
    traps          smallint    NOT NULL,  -- how many of the greedy move and the move that was played begin no shortest way
    difficulty     smallint    NOT NULL,
    stall_limit    smallint    NOT NULL,
    turn_limit     smallint    NOT NULL,
    extended_jumps boolean     NOT NULL,
    target_lock    boolean     NOT NULL,
    anti_spoiling  boolean     NOT NULL,
    play_on        boolean     NOT NULL,
    withdrawn      boolean     NOT NULL DEFAULT false, -- since its game was hidden
    layout         text        NOT NULL,
    board          text        NOT NULL,
    position       text        NOT NULL,
    solution       smallint[]  NOT NULL   -- the indexes of each move's first and last hole
);

CREATE UNIQUE INDEX puzzles_daily ON puzzles (day) WHERE day IS NOT NULL;
CREATE INDEX puzzles_by_difficulty ON puzzles (difficulty) WHERE NOT withdrawn;

-- Those of the newest finished public games that have been searched for a puzzle.
CREATE TABLE puzzle_searches (game_id uuid PRIMARY KEY);

-- Each player's first attempt at each puzzle. Their latest holds their rating.
CREATE TABLE puzzle_attempts (
    player_id     uuid        NOT NULL,
    puzzle_id     uuid        NOT NULL,
    created_at    timestamptz NOT NULL,
    number        integer     NOT NULL, -- among the player's, from 1
    rating        integer     NOT NULL, -- after it
    rating_change smallint    NOT NULL,
    solved        boolean     NOT NULL,
    moves         smallint[]  NOT NULL, -- as puzzles.solution

    PRIMARY KEY (player_id, puzzle_id),
    UNIQUE (player_id, number)
);
