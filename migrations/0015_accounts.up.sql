-- The ID tokens that have signed someone in, until they expire.
CREATE TABLE used_id_tokens (
    digest        bytea       PRIMARY KEY, -- SHA-256 of its claims
    first_used_at timestamptz NOT NULL,
    expires_at    timestamptz NOT NULL
);

CREATE INDEX used_id_tokens_expiry ON used_id_tokens (expires_at);

-- What players are found by: their name and username, from each word on. The server folds case and accents,
-- so that neither the database's locale nor an extension matters.
CREATE TABLE search_terms (
    player_id  uuid             NOT NULL,
    min_prefix smallint         NOT NULL, -- a shorter prefix finds the player by another of their terms
    kind       text COLLATE "C" NOT NULL, -- 'banned', 'engine', 'public' with a seat in a public game, or else 'private'
    term       text COLLATE "C" NOT NULL,

    PRIMARY KEY (kind, min_prefix, term, player_id)
);

CREATE INDEX search_terms_player ON search_terms (player_id);

-- Players who are stored already get their terms in the background.
INSERT INTO jobs (id, owner_id, kind, payload, created_at, due_at)
SELECT '00000000-0000-0000-0000-000000000015', '00000000-0000-0000-0000-000000000000', 'search_backfill', '{}', now(), now()
WHERE EXISTS (SELECT FROM players)
ON CONFLICT DO NOTHING;

CREATE INDEX password_guesses_expiry ON password_guesses (greatest(full_at, known_until));

DROP INDEX players_name;
DROP INDEX players_engines;
