#include "server/store/postgres/postgres_tables.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "base/error.hpp"
#include "server/store/bet_tables.hpp"
#include "server/store/board_tables.hpp"
#include "server/store/dropped_tables.hpp"
#include "server/store/live_rows.hpp"
#include "server/store/postgres/sessions.hpp"

namespace fairdelve::server {
namespace {

constexpr int kMostEndingsAtOnce = 500;

/// For `string_to_array`. No id holds a line feed.
void add_line(std::string& lines, std::string_view item) {
  lines.append(lines.empty() ? "" : "\n").append(item);
}

std::string lines_of(const std::vector<std::string>& items) {
  return fmt::format("{}", fmt::join(items, "\n"));
}

template <class Kind, class Visit>
void for_each_write(const Batch& batch, const Visit& visit) {
  for (const Write& write : batch) {
    if (const auto* of_that_kind = std::get_if<Kind>(&write)) visit(*of_that_kind);
  }
}

/// From a live game's columns, its number and its spectators. It has no names yet. Nothing if it is damaged.
std::optional<LiveListing> listing_in(const sql::Rows& row) try {
  const StartedGame started = started_game_in(row);
  const base::JsonDocument offer(started.offer.body);
  const base::JsonField rules = offer.root()["rules"];
  const base::JsonDocument game_proof(started.game_proof.value_or(fairness::Statement{}).body);
  LiveListing game{.number = row.integer(kLiveGameColumnCount),
                   .game_id = started.game_id,
                   .generator = rules["generator"].text(),
                   .mode = std::string(rules.text_at("mode")),
                   .max_depth = rules["maxDepth"].integer(),
                   .started_at = game_proof.root()["startedAt"].integer(),
                   .spectators = row.integer(kLiveGameColumnCount + 1)};
  for (const std::string& id : player_ids_of(started)) game.players.push_back({id});
  return game;
} catch (const base::InputError& /*damage*/) {
  return std::nullopt;
}

PostgresOptions named_after(const Lease& lease, PostgresOptions options) {
  options.application_name = lease.session_name();
  return options;
}

}  // namespace

PostgresTables::PostgresTables(PostgresOptions options, Lease& lease)
    : database_(named_after(lease, std::move(options))), lease_(lease) {}

void PostgresTables::take_lease(const std::string& node_url) {
  is_the_writer_ = true;
  // Otherwise each try to join while the standby stalls would leave a lease and a session behind.
  sessions::await_standby(database_);
  lease_.take([&] {
    return database_.number(
        "INSERT INTO leases (url, session_name, expires_at) VALUES (?, ?, now() + ? * interval '1 ms') "
        "RETURNING epoch",
        node_url, lease_.session_name(), lease_.span_ms());
  });
}

std::vector<StoredGame> PostgresTables::adopt(const std::vector<std::string>& passed_over, int most) {
  static const std::string sql = with_live_game_columns(
      "UPDATE live_games SET epoch = ? WHERE id = ANY (ARRAY(SELECT id FROM live_games WHERE epoch IS NULL "
      "AND "
      "id NOT IN (SELECT unnest(string_to_array(?, chr(10)))) LIMIT ? FOR UPDATE SKIP LOCKED)) RETURNING {}");
  std::vector<StoredGame> games;
  try {
    database_.transact([&] {
      games = whole_games_in(*database_.query(sql.c_str(), lease_.epoch(), lines_of(passed_over), most));
    });
  } catch (const StoreError& /*failure*/) {
    if (!games.empty()) lease_.lose();
    throw;
  }
  return games;
}

void PostgresTables::hand_back(const std::vector<std::string>& game_ids) {
  database_.run(
      "UPDATE live_games SET epoch = NULL WHERE epoch = ? AND id = ANY (string_to_array(?, chr(10)))",
      lease_.epoch(), lines_of(game_ids));
}

std::vector<StoredGame> PostgresTables::live_games() {
  static const std::string sql =
      with_live_game_columns("SELECT {} FROM live_games WHERE epoch = ? ORDER BY number");
  return whole_games_in(*database_.query(sql.c_str(), lease_.epoch()));
}

std::vector<std::size_t> PostgresTables::commit(std::span<const Batch> batches) {
  std::vector<std::size_t> left_out;
  lease_.commit(!batches.empty(), [&](const Fence& fence) {
    database_.transact([&] {
      database_.run("SELECT renew_lease(?, ?, ?, ?)", fence.epoch, fence.commits_before, fence.commits_after,
                    lease_.span_ms());
      const std::vector<std::size_t> double_seats = find_double_seats(batches);
      store_turns(batches);
      if (const ServedUntil* served = last_sign_of_life(batches)) store_sign_of_life(*served);
      for (std::size_t i = 0; i < batches.size(); ++i) {
        if (std::ranges::binary_search(double_seats, i) || !may_spend_bets_of(batches[i])) {
          left_out.push_back(i);
          continue;
        }
        for (const Write& write : batches[i]) std::visit([this](const auto& what) { apply(what); }, write);
      }
    });
  });
  return left_out;
}

void PostgresTables::publish_endings() {
  database_.transact([this] {
    if (database_.number("SELECT pg_try_advisory_xact_lock(hashtext('fairdelve'), hashtext('endings'))") ==
        0) {
      return;
    }
    const sql::Query row = database_.query(
        "SELECT id, proof FROM finished_games WHERE position IS NULL ORDER BY ended_at LIMIT ?",
        kMostEndingsAtOnce);
    while (row->next()) list_ending(row->text(0), row->text(1));
    dropped_tables::give_positions(database_, "SELECT nextval('positions')");
  });
}

// After a wait that failed, the lookups that have queued up meanwhile are refused at once.
void PostgresTables::await_replication() {
  if (std::chrono::steady_clock::now() < next_wait_for_standby_at_) {
    throw StoreError("the standby is not answering");
  }
  try {
    sessions::await_standby(database_);
  } catch (const StoreError& failure) {
    next_wait_for_standby_at_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(kStoreRetryMs);
    throw StoreError(fmt::format("what was read may not be on the standby: {}", failure.what()));
  }
}

void PostgresTables::lock_log() {
  database_.run("SELECT pg_advisory_xact_lock(hashtext('fairdelve'), hashtext('log'))");
}

// It doesn't wait, so that two nodes that spend the same bets in another order can't deadlock.
bool PostgresTables::lock_bet(const std::string& bet_id) {
  return database_.number("SELECT pg_try_advisory_xact_lock(hashtextextended(?, 1))", bet_id) != 0;
}

std::vector<std::string> PostgresTables::list_rolls() {
  std::vector<std::string> rolls;
  for (const sql::Query row = database_.query("SELECT roll FROM rolls JOIN leases USING (epoch)");
       row->next();) {
    rolls.push_back(row->text(0));
  }
  return rolls;
}

std::optional<Node> PostgresTables::owner_of(const std::string& game_id) {
  const sql::Query row =
      database_.query("SELECT epoch, url FROM live_games JOIN leases USING (epoch) WHERE id = ?", game_id);
  return row->next() ? std::optional(Node{row->integer(0), row->text(1)}) : std::nullopt;
}

std::vector<LiveListing> PostgresTables::list_live(const ask::LiveGames& question) {
  static const std::string sql = with_live_game_columns(
      "SELECT {}, number, (SELECT (spectators ->> id)::bigint FROM audiences WHERE epoch = live_games.epoch) "
      "FROM live_games WHERE number < ? AND game_proof != '' ORDER BY number DESC LIMIT ?");
  std::vector<LiveListing> games;
  const sql::Query row = database_.query(sql.c_str(), question.before, question.most);
  while (row->next()) {
    std::optional<LiveListing> game = listing_in(*row);
    if (!game) continue;
    for (Player& player : game->players) player = find_player(player.id).value_or(player);
    games.push_back(std::move(*game));
  }
  return games;
}

std::vector<StoredGame> PostgresTables::whole_games_in(sql::Rows& rows) {
  std::vector<StoredGame> games = games_in(rows);
  if (games.empty()) return games;
  std::string ids;
  for (const StoredGame& game : games) add_line(ids, game.started.game_id);
  add_turns(games, *database_.query("SELECT game_id, turn, moves, accepted_at FROM kept_turns WHERE game_id "
                                    "= ANY (string_to_array(?, chr(10))) "
                                    "ORDER BY game_id, turn",
                                    ids));
  add_timesheets(
      games,
      *database_.query(
          "SELECT game_id, sheet, served FROM timesheets WHERE game_id = ANY (string_to_array(?, chr(10)))",
          ids));
  return games;
}

std::vector<std::size_t> PostgresTables::find_double_seats(std::span<const Batch> batches) {
  std::string ids;
  for (const Batch& batch : batches) {
    for_each_write<SeatTaken>(batch, [&](const SeatTaken& seat) { add_line(ids, seat.player.id); });
  }
  if (ids.empty()) return {};
  std::set<std::string> seated;
  const sql::Query row =
      database_.query("SELECT seated_elsewhere(?, string_to_array(?, chr(10)))", lease_.epoch(), ids);
  while (row->next()) on_seated_elsewhere(*seated.insert(row->text(0)).first);

  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < batches.size() && !seated.empty(); ++i) {
    bool is_double = false;
    for_each_write<SeatTaken>(batches[i],
                              [&](const SeatTaken& seat) { is_double |= seated.contains(seat.player.id); });
    if (is_double) places.push_back(i);
  }
  return places;
}

// One statement for all, since a statement costs several times what a row does.
void PostgresTables::store_turns(std::span<const Batch> batches) {
  std::string ids;
  std::string turns;
  std::string moves;
  std::string times;
  for (const Batch& batch : batches) {
    for_each_write<PlayedTurn>(batch, [&](const PlayedTurn& turn) {
      add_line(ids, turn.game_id);
      add_line(turns, std::to_string(turn.turn));
      add_line(moves, turn.moves);
      add_line(times, std::to_string(turn.accepted_at));
    });
  }
  if (ids.empty()) return;
  database_.run(
      "INSERT INTO kept_turns SELECT * FROM unnest(string_to_array(?, chr(10)), string_to_array(?, "
      "chr(10))::integer[], "
      "string_to_array(?, chr(10)), string_to_array(?, chr(10))::bigint[])",
      ids, turns, moves, times);
}

void PostgresTables::list_ending(const std::string& game_id, const std::string& proof_json) {
  const std::int64_t position = database_.number(
      "UPDATE finished_games SET position = nextval('positions') WHERE id = ? RETURNING position", game_id);
  try {
    const FinishedGame game = finished_game_of(fairness::read_proof(base::JsonDocument(proof_json).root()));
    board_tables::enter(database_, position, game);
    bet_tables::add_to_totals(database_, game);
  } catch (const base::InputError& damage) {
    spdlog::error("game {} is damaged, and stays off the boards: {}", game_id, damage.what());
  }
}

void PostgresTables::store_sign_of_life(const ServedUntil& served) {
  database_.run("INSERT INTO heartbeats VALUES (?1, ?2) ON CONFLICT (epoch) DO UPDATE SET served = ?2",
                lease_.epoch(), served.text());
}

void PostgresTables::apply(const Roll& roll) {
  database_.run(
      "DELETE FROM rolls WHERE epoch IN "
      "(SELECT epoch FROM rolls WHERE epoch NOT IN (SELECT epoch FROM leases) FOR UPDATE SKIP LOCKED)");
  database_.run("INSERT INTO rolls VALUES (?1, ?2) ON CONFLICT (epoch) DO UPDATE SET roll = ?2",
                lease_.epoch(), roll.json);
}

void PostgresTables::apply(const StartedGame& game) {
  if (!note_start(game)) return;
  const fairness::Statement game_proof = game.game_proof.value_or(fairness::Statement{});
  const fairness::Statement roster = game.roster.value_or(fairness::Statement{});
  database_.run("INSERT INTO live_games VALUES (?, ?, ?, ?, ?, ?, NULL, ?, ?, ?)", game.game_id,
                game.offer.body, game.offer.signature, game_proof.body, game_proof.signature,
                game.encrypted_seed, roster.body, roster.signature, lease_.epoch());
}

}  // namespace fairdelve::server
