DROP TABLE webhook_settings;

CREATE TABLE webhooks (
    id         uuid        PRIMARY KEY DEFAULT gen_random_uuid(),
    type       text        NOT NULL,
    created_at timestamptz NOT NULL,
    player_id  uuid        NOT NULL,
    game_id    uuid        NOT NULL,
    version    integer     NOT NULL,
    seat       smallint    NOT NULL,
    actor_id   uuid,
    deadline   timestamptz,
    reason     text,
    rank       smallint,
    failures   integer     NOT NULL DEFAULT 0,
    due_at     timestamptz NOT NULL DEFAULT now()
);

CREATE INDEX webhooks_due ON webhooks (due_at);
CREATE INDEX webhooks_oldest ON webhooks (created_at);
