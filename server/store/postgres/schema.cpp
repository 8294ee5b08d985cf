#include "server/store/postgres/schema.hpp"

#include <array>

#include <fmt/core.h>

namespace fairdelve::server {
namespace {

/// Step N leads from version N to N + 1. A released step never changes, and a new one must leave the release
/// before it working, since nodes are upgraded one at a time. The tables are SQLite's, but where noted.
constexpr std::array kPostgresMigrations{R"(
CREATE TABLE meta (name text PRIMARY KEY, value text NOT NULL);

CREATE TABLE players (
  id text COLLATE "C" PRIMARY KEY, name text, last_game_id text NOT NULL,
  ending_told boolean NOT NULL, name_hidden boolean NOT NULL
) WITH (fillfactor = 80);
CREATE INDEX hidden_names ON players (id) WHERE name_hidden;
CREATE VIEW shown_players AS SELECT id, CASE WHEN NOT name_hidden THEN name END AS name FROM players;

-- One for each node. commits counts its writes, so that it can tell if one landed unbeknown to it, or was lost.
CREATE TABLE leases (
  epoch bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  url text NOT NULL, session_name text NOT NULL,
  expires_at timestamptz NOT NULL, commits bigint NOT NULL DEFAULT 0, is_draining boolean NOT NULL DEFAULT FALSE
);

-- For /api/live: the spectators of each of a node's games that has some.
CREATE TABLE audiences (epoch bigint PRIMARY KEY REFERENCES leases ON DELETE CASCADE, spectators jsonb NOT NULL);

-- Without an epoch, it is an orphan.
CREATE TABLE live_games (
  id text COLLATE "C" PRIMARY KEY,
  offer text NOT NULL, offer_signature text NOT NULL,
  game_proof text NOT NULL, game_proof_signature text NOT NULL,
  encrypted_seed text NOT NULL,
  grace_block text,
  roster text NOT NULL, roster_signature text NOT NULL,
  epoch bigint REFERENCES leases ON DELETE SET NULL,
  number bigint GENERATED ALWAYS AS IDENTITY UNIQUE
) WITH (toast_tuple_target = 8160, fillfactor = 60);
CREATE INDEX live_games_by_owner ON live_games (epoch);

-- Every turn of the live games, once. There is no journal.
CREATE TABLE kept_turns (
  game_id text COLLATE "C", turn integer, moves text NOT NULL, accepted_at bigint NOT NULL,
  PRIMARY KEY (game_id, turn)
);

-- position is given afterwards, by one node at a time, so that it rises in the order of committing.
CREATE TABLE finished_games (
  position bigint UNIQUE,
  id text COLLATE "C" PRIMARY KEY, outcome text NOT NULL, ended_at bigint NOT NULL,
  summary text NOT NULL, proof text NOT NULL
);
ALTER TABLE finished_games ALTER proof SET STORAGE EXTERNAL;
CREATE SEQUENCE positions;
SELECT setval('positions', extract(epoch FROM now())::bigint * 1000000);

CREATE TABLE histories (player_id text COLLATE "C", position bigint, PRIMARY KEY (player_id, position));

CREATE TABLE rule_sets (
  number bigint PRIMARY KEY,
  id text NOT NULL UNIQUE, generator text NOT NULL, mode text,
  games bigint NOT NULL, last_position bigint NOT NULL, rules text NOT NULL
);

CREATE TABLE bests (
  rule_set bigint, board bigint, day bigint, player_id text COLLATE "C",
  demerit bigint NOT NULL, entry bigint NOT NULL, game_id text NOT NULL, ended_at bigint NOT NULL,
  PRIMARY KEY (rule_set, board, day, player_id)
);
CREATE INDEX bests_in_order ON bests (rule_set, board, day, demerit, entry);

CREATE TABLE log_queue (
  number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  kind text NOT NULL, subject text NOT NULL, leaf text NOT NULL, counts text NOT NULL
);
CREATE TABLE log_leaves (
  position bigint PRIMARY KEY, kind text NOT NULL, subject text COLLATE "C" NOT NULL, leaf text NOT NULL
);
CREATE INDEX log_subjects ON log_leaves (subject);
CREATE TABLE log_tiles (level bigint, number bigint, hashes bytea NOT NULL, PRIMARY KEY (level, number));
ALTER TABLE log_tiles ALTER hashes SET STORAGE EXTERNAL;
CREATE TABLE log_counts (name text PRIMARY KEY, total bigint NOT NULL);

CREATE FUNCTION key_in(offer text) RETURNS text LANGUAGE sql IMMUTABLE
RETURN coalesce(substring(offer FROM '"serverKey":"(\w*)'), '');

-- The fence. The lease's row stays locked until the commit, so it can't be ended in between.
CREATE FUNCTION renew_lease(held bigint, commits_before bigint, commits_after bigint, lease_ms bigint)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  UPDATE leases SET commits = commits_after, expires_at = clock_timestamp() + lease_ms * interval '1 ms'
  WHERE epoch = held AND commits = commits_before;
  IF NOT FOUND THEN RAISE 'the lease is lost'; END IF;
END $$;

-- Those of the players who are in another node's game, or are just now being seated in one.
CREATE FUNCTION seated_elsewhere(held bigint, player_ids text[]) RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN
  RETURN QUERY SELECT id FROM unnest(player_ids) id WHERE NOT pg_try_advisory_xact_lock(hashtextextended(id, 0));
  RETURN QUERY SELECT players.id::text COLLATE "default" FROM players JOIN live_games ON live_games.id = last_game_id
    WHERE players.id = ANY (player_ids) AND NOT ending_told AND epoch IS DISTINCT FROM held;
END $$;
)"};

/// What an older release can do without takes no new version, so that its nodes can still join.
constexpr const char* kPostgresAdditions = R"(
-- position is given as that of finished_games is, and from the same sequence.
CREATE TABLE IF NOT EXISTS dropped_games (id text COLLATE "C" PRIMARY KEY, position bigint UNIQUE, summary text NOT NULL);

-- Only once. It must lock tables that running nodes write to, so it gives up before it would hold them up.
DO $once$ BEGIN IF to_regclass('timesheets') IS NULL THEN
  SET LOCAL lock_timeout = '200ms';
  -- Each node's latest ServedUntil. When its lease ends, each of its games gets a copy, unless it has one.
  CREATE TABLE heartbeats (epoch bigint PRIMARY KEY REFERENCES leases ON DELETE CASCADE, served text NOT NULL);
  CREATE TABLE timesheets (
    game_id text COLLATE "C" PRIMARY KEY REFERENCES live_games ON DELETE CASCADE, sheet text NOT NULL, served text
  );
  CREATE FUNCTION copy_last_sign_of_life() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN
    INSERT INTO timesheets SELECT id, '', coalesce(served, '') FROM live_games LEFT JOIN heartbeats USING (epoch)
    WHERE epoch = OLD.epoch
    ON CONFLICT (game_id) DO UPDATE SET served = coalesce(timesheets.served, excluded.served);
    RETURN OLD;
  END $$;
  CREATE TRIGGER copy_last_sign_of_life BEFORE DELETE ON leases FOR EACH ROW EXECUTE FUNCTION copy_last_sign_of_life();
  SET LOCAL lock_timeout = DEFAULT;
END IF; END $once$;

-- Only once too, since even an index that exists locks its table.
DO $once$ BEGIN IF to_regclass('bets') IS NULL THEN
  CREATE TABLE bets (
    id text COLLATE "C" PRIMARY KEY, amount text NOT NULL, currency text NOT NULL, player_id text COLLATE "C" NOT NULL,
    game_id text COLLATE "C", spent_at bigint NOT NULL, payout text
  );
  CREATE INDEX bets_by_game ON bets (game_id);
  CREATE INDEX bets_by_player ON bets (player_id, spent_at);
  CREATE TABLE bet_days (
    day bigint, currency text COLLATE "C", bets bigint NOT NULL, stakes text NOT NULL, payouts text NOT NULL,
    PRIMARY KEY (day, currency)
  );
  CREATE TABLE incidents (
    game_id text COLLATE "C" NOT NULL, kind text NOT NULL, at bigint NOT NULL, seat bigint NOT NULL, until bigint NOT NULL
  );
  CREATE INDEX incidents_by_game ON incidents (game_id);
  CREATE TABLE bans (player_id text COLLATE "C" PRIMARY KEY, note text NOT NULL);
  CREATE TABLE orders (at bigint NOT NULL, kind text NOT NULL, subject text NOT NULL, note text NOT NULL, address text NOT NULL);
  CREATE INDEX orders_in_order ON orders (at);
  -- For the console: who is connected to each node.
  CREATE TABLE rolls (epoch bigint PRIMARY KEY, roll text NOT NULL);
END IF; END $once$;

CREATE TABLE IF NOT EXISTS erased_names (player_id text COLLATE "C", checksum text, PRIMARY KEY (player_id, checksum));
CREATE TABLE IF NOT EXISTS former_logs (
  number bigint PRIMARY KEY, salt text NOT NULL, checkpoint text NOT NULL, cosigned text NOT NULL
);
)";

}  // namespace

void prepare_postgres_schema(sql::Database& database) {
  if (database.text("SELECT current_setting('server_encoding')") != "UTF8") {
    throw StoreError("its encoding must be UTF8");
  }
  database.run_script(
      "SELECT pg_advisory_xact_lock(hashtext('fairdelve'), hashtext('schema')); "
      "CREATE TABLE IF NOT EXISTS fairdelve_migrations (version bigint PRIMARY KEY)");
  const std::int64_t version = database.number("SELECT max(version) FROM fairdelve_migrations");
  if (version > std::ssize(kPostgresMigrations)) {
    throw StoreError(fmt::format("it has schema version {}, from a newer release; this one knows up to {}",
                                 version, kPostgresMigrations.size()));
  }
  for (std::int64_t step = version; step < std::ssize(kPostgresMigrations); ++step) {
    database.run_script(kPostgresMigrations.at(step));
    database.run("INSERT INTO fairdelve_migrations VALUES (?)", step + 1);
  }
  database.run_script(kPostgresAdditions);
}

}  // namespace fairdelve::server
