ALTER TABLE jobs DROP COLUMN caused_by;
