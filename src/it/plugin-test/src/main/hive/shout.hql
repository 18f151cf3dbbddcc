CREATE TEMPORARY FUNCTION shout AS 'example.Shout';
-- Hive 4 reserves this name.
SELECT shout('tea') AS qualify;
