-- The moves that were taken back. They leave moves, which so holds only those that stand, and keep their versions here.
CREATE TABLE withdrawn_moves (
    game_id            uuid        NOT NULL,
    played_at          timestamptz NOT NULL,
    ply                integer     NOT NULL,
    version            integer     NOT NULL,
    taken_back_version integer     NOT NULL CHECK (taken_back_version > version),
    seat               smallint    NOT NULL,
    corner             smallint    NOT NULL,
    path               smallint[]  NOT NULL,
    checkpoint         jsonb,

    PRIMARY KEY (game_id, version)
);

ALTER TABLE games
    ADD COLUMN takebacks          boolean NOT NULL DEFAULT false,
    ADD COLUMN taken_back_version integer, -- of the last takeback
    ADD COLUMN offer_id           integer, -- of the open offer: the version of its first event
    ADD COLUMN offer_kind         text,
    ADD COLUMN offer_seat         smallint,
    ADD COLUMN offer_accepted_by  smallint[];

ALTER TABLE events
    ADD COLUMN offer_id     integer,
    ADD COLUMN offer_kind   text,
    ADD COLUMN seen_version integer, -- that the request for an offer gave, by which a repeat is known
    ADD COLUMN ply          integer, -- that a takeback returns to
    ADD COLUMN position     text;

CREATE OR REPLACE VIEW event_log AS
SELECT game_id, version, type, at, seat, player_id, reason, holes,
       ply, NULL::smallint AS corner, NULL::smallint[] AS path, NULL::jsonb AS checkpoint, offer_id, offer_kind, seen_version, position
FROM events
UNION ALL
SELECT game_id, version, 'moved', played_at, seat, NULL, NULL, NULL, ply, corner, path, checkpoint, NULL, NULL, NULL, NULL
FROM moves
UNION ALL
SELECT game_id, version, 'moved', played_at, seat, NULL, NULL, NULL, ply, corner, path, checkpoint, NULL, NULL, NULL, NULL
FROM withdrawn_moves;
