-- A game's row holds its settings, and a snapshot of its history so far.
-- No index covers a column that every move changes, except the due times, which are null without a clock or a bot.
CREATE TABLE games (
    id                uuid        PRIMARY KEY,
    creator_id        uuid        NOT NULL REFERENCES players,
    created_at        timestamptz NOT NULL,

    -- Settings, resolved when the game was created.
    layout            text        NOT NULL,
    board             text        NOT NULL,
    extended_jumps    boolean     NOT NULL,
    target_lock       boolean     NOT NULL,
    anti_spoiling     boolean     NOT NULL,
    stall_limit       smallint    NOT NULL,
    play_on           boolean     NOT NULL,
    turn_limit        smallint    NOT NULL,
    start_position    text        NOT NULL,
    coin_toss         boolean     NOT NULL,
    turn_seconds      integer,
    initial_seconds   integer,
    increment_seconds integer,
    visibility        text        NOT NULL,
    rated             boolean     NOT NULL,
    rematch_of_id     uuid        REFERENCES games,
    imported          boolean     NOT NULL,
    join_code_hash    bytea,
    matchmaking_key   text, -- the settings as one text, if matchmaking opened the game

    -- The game's life.
    status            text        NOT NULL CHECK (status IN ('waiting', 'active', 'finished', 'aborted')),
    first_seat        smallint,
    reason            text, -- what ended a finished game
    abort_reason      text,
    rematch_game_id   uuid        REFERENCES games,
    expires_at        timestamptz,
    started_at        timestamptz,
    finished_at       timestamptz,

    -- What each move changes. The arrays have one element for each seat.
    version           integer     NOT NULL,
    ply               integer     NOT NULL,
    position          text        NOT NULL CHECK (octet_length(position) = 121),
    turn              smallint,
    turn_started_at   timestamptz,
    move_counts       smallint[]  NOT NULL,
    stalls            smallint[]  NOT NULL,
    best_distances    smallint[]  NOT NULL,
    time_left_ms      bigint[]    NOT NULL,
    due_at            timestamptz, -- when a clock runs out, or a waiting game expires
    bot_due_at        timestamptz, -- set while a bot is to move
    bot_thinks        boolean     NOT NULL, -- whether that bot needs time at the CPU

    CONSTRAINT games_turn_while_active CHECK ((status = 'active') = (turn IS NOT NULL))
) WITH (fillfactor = 85);

CREATE INDEX games_due ON games (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX games_bot_due ON games (bot_thinks, bot_due_at) WHERE bot_due_at IS NOT NULL;

-- Only one matchmaking game can wait with given settings, so callers who arrive together meet.
CREATE UNIQUE INDEX games_one_waiting_match ON games (matchmaking_key)
    WHERE status = 'waiting' AND matchmaking_key IS NOT NULL;

CREATE TABLE seats (
    game_id    uuid     NOT NULL REFERENCES games,
    seat       smallint NOT NULL CHECK (seat BETWEEN 0 AND 5),
    player_id  uuid     REFERENCES players,
    bot_level  smallint,
    label      text,
    colors     text[]   NOT NULL, -- one for each set; shorter until the game starts
    state      text     NOT NULL CHECK (state IN ('open', 'invited', 'playing', 'home', 'out')),
    home       boolean  NOT NULL, -- stays true if a teammate later takes the side out
    out_reason text,
    rank       smallint,

    PRIMARY KEY (game_id, seat),
    CONSTRAINT seats_player_or_bot CHECK (player_id IS NULL OR bot_level IS NULL),
    CONSTRAINT seats_out_for_a_reason CHECK ((state = 'out') = (out_reason IS NOT NULL))
);

-- History is append-only. A move is an event too: each version of a game is either here or in events.
CREATE TABLE moves (
    game_id   uuid        NOT NULL REFERENCES games,
    played_at timestamptz NOT NULL,
    ply       integer     NOT NULL,
    version   integer     NOT NULL,
    seat      smallint    NOT NULL,
    corner    smallint    NOT NULL, -- the marble's set, as its digit in a position
    path      smallint[]  NOT NULL, -- hole indexes

    PRIMARY KEY (game_id, ply),
    UNIQUE (game_id, version)
);

CREATE TABLE events (
    game_id   uuid        NOT NULL REFERENCES games,
    at        timestamptz NOT NULL,
    version   integer     NOT NULL CHECK (version > 0),
    type      text        NOT NULL CHECK (type <> 'moved'),
    seat      smallint,
    player_id uuid        REFERENCES players,
    reason    text,
    holes     smallint[],

    PRIMARY KEY (game_id, version)
);

CREATE VIEW event_log AS
SELECT game_id, version, type, at, seat, player_id, reason, holes,
       NULL::integer AS ply, NULL::smallint AS corner, NULL::smallint[] AS path
FROM events
UNION ALL
SELECT game_id, version, 'moved', played_at, seat, NULL, NULL, NULL, ply, corner, path
FROM moves;

CREATE TABLE idempotency_keys (
    player_id    uuid        NOT NULL REFERENCES players,
    operation    text        NOT NULL,
    key          text        NOT NULL,
    request_hash bytea       NOT NULL,
    game_id      uuid        NOT NULL REFERENCES games,
    created_at   timestamptz NOT NULL DEFAULT now(),

    PRIMARY KEY (player_id, operation, key)
);

CREATE INDEX idempotency_keys_oldest ON idempotency_keys (created_at);
