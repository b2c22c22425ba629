DROP VIEW event_log;
DROP TABLE idempotency_keys, events, moves, seats, games;
