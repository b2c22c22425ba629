-- What games are searched by. It repeats columns of games, so that its many indexes cost a move nothing:
-- a row here is written only with an event that is not a move.
CREATE TABLE listings (
    game_id        uuid        PRIMARY KEY REFERENCES games,
    created_at     timestamptz NOT NULL,
    final_ply      integer, -- null until the game is over
    public         boolean     NOT NULL,
    extended_jumps boolean     NOT NULL,
    rated          boolean     NOT NULL,
    status         text        NOT NULL,
    layout         text        NOT NULL,
    reason         text
);

CREATE INDEX listings_newest ON listings (created_at, game_id)
    INCLUDE (final_ply, extended_jumps, rated, status, layout, reason) WHERE public;
CREATE INDEX listings_by_status ON listings (status, created_at, game_id) WHERE public;
CREATE INDEX listings_by_layout ON listings (layout, created_at, game_id) WHERE public;
CREATE INDEX listings_by_reason ON listings (reason, created_at, game_id) WHERE public;
CREATE INDEX listings_by_jumps ON listings (extended_jumps, created_at, game_id) WHERE public;
CREATE INDEX listings_by_rated ON listings (rated, created_at, game_id) WHERE public;
CREATE INDEX listings_by_length ON listings (final_ply)
    INCLUDE (created_at, game_id, extended_jumps, rated, status, layout, reason) WHERE public;

-- Tells the planner which values go together, or it would read the whole archive for a page of, say, short games
-- that were won by getting home.
CREATE STATISTICS listings_together (mcv) ON status, layout, reason, extended_jumps, rated, final_ply FROM listings;
ALTER STATISTICS listings_together SET STATISTICS 1000;

-- Each player's own games, once each: those that they created, sit in or are invited to.
-- It repeats the game's listing, so that a search of their games, or their statistics, reads one run of one index.
CREATE TABLE participants (
    game_id        uuid        NOT NULL REFERENCES games,
    player_id      uuid        NOT NULL REFERENCES players,
    created_at     timestamptz NOT NULL,
    final_ply      integer,
    side           smallint, -- of their first seat; null if they have none
    rank           smallint, -- set only where it counts in statistics: a finished game, in which they played one side
    unfinished     boolean     NOT NULL,
    invited        boolean     NOT NULL,
    won            boolean     NOT NULL,
    public         boolean     NOT NULL,
    extended_jumps boolean     NOT NULL,
    rated          boolean     NOT NULL,
    status         text        NOT NULL,
    layout         text        NOT NULL,
    reason         text,

    PRIMARY KEY (game_id, player_id)
);

CREATE INDEX participants_history ON participants (player_id, created_at, game_id)
    INCLUDE (final_ply, side, rank, won, public, extended_jumps, rated, status, layout, reason);
CREATE INDEX participants_unfinished ON participants (player_id, created_at, game_id) WHERE unfinished;
CREATE INDEX participants_not_public ON participants (player_id, created_at, game_id) WHERE NOT public;
CREATE INDEX participants_wins ON participants (player_id, created_at, game_id) WHERE won;

-- A Weng-Lin rating for each player who has finished a rated game.
CREATE TABLE ratings (
    player_id uuid             PRIMARY KEY REFERENCES players,
    mu        double precision NOT NULL,
    sigma     double precision NOT NULL,
    ordinal   double precision NOT NULL,
    games     integer          NOT NULL
);

CREATE INDEX ratings_best ON ratings (ordinal, player_id);

-- The key is what makes a game count once.
CREATE TABLE rating_changes (
    game_id      uuid             NOT NULL REFERENCES games,
    player_id    uuid             NOT NULL REFERENCES players,
    nth          integer          NOT NULL, -- of the player's rated games, in the order that they were rated
    mu_before    double precision NOT NULL,
    sigma_before double precision NOT NULL,
    mu_after     double precision NOT NULL,
    sigma_after  double precision NOT NULL,

    PRIMARY KEY (game_id, player_id),
    UNIQUE (player_id, nth)
);
