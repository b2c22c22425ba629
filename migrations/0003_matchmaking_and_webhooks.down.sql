DROP TABLE webhooks;
ALTER TABLE games DROP COLUMN matchmaking_key;
