-- Copies a store's one finished game until it has $games, since playing a million would take hours.
-- A player has five games, the games spread over ten days, and half are escapes of 20 to 220 s.
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA cache_size = -500000;
BEGIN;

CREATE TEMP TABLE copies AS
SELECT position + value AS position, printf('%08x%024x', value * 2654435761 % 4294967296, value) AS id,
       printf('%08x%024x', value / 5 * 2654435761 % 4294967296, value / 5) AS player_id,
       ended_at - ($games - value) * 864000000 / $games AS ended_at,
       iif(value % 2, 20000 + abs(random()) % 200000, NULL) AS escape_ms
FROM finished_games, generate_series(1, $games - 1);

INSERT INTO finished_games
SELECT copies.position, copies.id, outcome, copies.ended_at, summary, proof
FROM copies, (SELECT outcome, summary, proof FROM finished_games LIMIT 1);
INSERT INTO players SELECT player_id, 'somebody', max(id), 1, 0 FROM copies GROUP BY player_id;
INSERT INTO histories SELECT player_id, position FROM copies ORDER BY player_id;
INSERT INTO bests
SELECT 1, 0, iif(is_all_time, -1, ended_at / 86400000) AS day, player_id, min(escape_ms), position * 8, id, ended_at
FROM copies, (SELECT 0 AS is_all_time UNION SELECT 1) WHERE escape_ms GROUP BY day, player_id;
UPDATE rule_sets SET games = $games;

COMMIT;
