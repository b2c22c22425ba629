ALTER TABLE moves ADD FOREIGN KEY (game_id) REFERENCES games;
CREATE INDEX games_bot_due ON games (bot_thinks, bot_due_at) WHERE bot_due_at IS NOT NULL;
ALTER TABLE games DROP COLUMN bot_awaited;
DROP TABLE jobs;
