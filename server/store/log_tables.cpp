#include "server/store/log_tables.hpp"

#include <set>

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "base/error.hpp"
#include "fairness/log/checkpoint.hpp"
#include "fairness/log/restart.hpp"
#include "server/store/log_heads.hpp"
#include "server/store/offer_terms.hpp"

namespace fairdelve::server::log_tables {
namespace {

using fairness::Leaf;
using fairness::TileId;
namespace leaf_kinds = fairness::leaf_kinds;

/// So that one transaction holds the moves up for some tens of milliseconds at most.
constexpr int kMostLeavesAtOnce = 4096;
/// A page of proofs ends with the one that takes it past this.
constexpr std::size_t kProofPageBytes = std::size_t{2} << 20;

/// Each log has a stretch of this many positions for its leaves, and of numbers for its tiles.
constexpr std::int64_t kPlacesPerLog = std::int64_t{1} << 40;

struct QueuedLeaf {
  std::string kind;
  std::string subject;
  std::string leaf;
  std::string counts_json;
};

void queue_row(sql::Database& database, const QueuedLeaf& row) {
  database.run("INSERT INTO log_queue (kind, subject, leaf, counts) VALUES (?, ?, ?, ?)", row.kind,
               row.subject, row.leaf, row.counts_json);
}

void queue(sql::Database& database, const Leaf& leaf, const fairness::Counts& counts = {}) {
  queue_row(database,
            {leaf.kind, leaf.subject(), leaf.json(), counts.empty() ? "" : base::Json(counts).dump()});
}

/// A game's first statement.
void queue_opening(sql::Database& database, const fairness::Statement& offer, const Leaf& leaf) {
  for (const Leaf& term : terms_in(offer).leaves) queue(database, term);
  queue(database, leaf, {{fairness::counted_as::kBegun, 1}});
}

/// Appends the queue's leaves to the tree.
class Extension {
 public:
  Extension(sql::Database& database, const LogHead& head)
      : database_(database),
        first_place_(head.number * kPlacesPerLog),
        tree_(tree(database, head.number, head.size())) {}

  void add(const std::string& kind, const std::string& subject, const std::string& leaf,
           const std::string& counts_json) {
    if ((kind == leaf_kinds::kKey || kind == leaf_kinds::kRules) && !is_first_use(subject)) return;
    database_.run("INSERT INTO log_leaves VALUES (?, ?, ?, ?)", first_place_ + tree_.size(), kind, subject,
                  leaf);
    tree_.append(leaf);
    if (!counts_json.empty()) add_counts(counts_json);
  }

  void store(const base::SigningKey& key) {
    for (const auto& [id, hashes] : tree_.grown_tiles()) {
      database_.run(
          "INSERT INTO log_tiles VALUES (?, ?, ?) ON CONFLICT (level, number) DO UPDATE SET hashes = "
          "excluded.hashes",
          id.level, first_place_ + id.index, sql::Blob{hashes});
    }
    for (const auto& [name, count] : counts_) {
      database_.run(
          "INSERT INTO log_counts VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET total = log_counts.total + "
          "excluded.total",
          name, count);
    }
    log_heads::keep_checkpoint(database_, fairness::sign_checkpoint(tree_.head_at(tree_.size()), key));
  }

 private:
  void add_counts(const std::string& counts_json) try {
    const base::JsonDocument counts(counts_json);
    for (const std::string& name : counts.root().keys()) counts_[name] += counts.root()[name].integer();
  } catch (const base::InputError& damage) {
    spdlog::error("the figures miss entry {} of the log, whose counts are damaged: {}", tree_.size() - 1,
                  damage.what());
  }

  bool is_first_use(const std::string& subject) {
    return terms_seen_.insert(subject).second &&
           database_.number("SELECT count(*) FROM log_leaves WHERE subject = ? AND position >= ?", subject,
                            first_place_) == 0;
  }

  sql::Database& database_;
  std::int64_t first_place_;
  fairness::TiledTree tree_;
  fairness::Counts counts_;
  std::set<std::string> terms_seen_;
};

}  // namespace

void enter(sql::Database& database, const StartedGame& game) {
  if (game.roster && game.game_proof) {
    queue(database, Leaf::of(fairness::GameProof::kKind, game.game_id, *game.game_proof));
  } else if (game.roster) {
    queue_opening(database, game.offer, Leaf::of(fairness::Roster::kKind, game.game_id, *game.roster));
  } else if (game.game_proof) {
    queue_opening(database, game.offer, Leaf::of(fairness::GameProof::kKind, game.game_id, *game.game_proof));
  }
}

void enter(sql::Database& database, const FinishedGame& game) {
  queue(database, game.leaf, game.counts);
}

void enter_as_dropped(sql::Database& database, const std::string& game_id) {
  queue(database, {std::string(leaf_kinds::kDropped), game_id}, {{fairness::counted_as::kDropped, 1}});
}

std::optional<Queued> queued(sql::Database& database) {
  const sql::Query row = database.query("SELECT min(number), max(number) FROM log_queue");
  if (!row->next() || row->is_null(0)) return std::nullopt;
  return Queued{row->integer(0), row->integer(1)};
}

bool extend(sql::Database& database, const LogIdentity& log) try {
  const LogHead head = log_heads::current(database);
  if (head.salt != log.salt) throw StoreError("its log has been restarted under this server");
  Extension extension(database, head);
  std::vector<std::int64_t> taken;
  for (const sql::Query row =
           database.query("SELECT number, kind, subject, leaf, counts FROM log_queue ORDER BY number LIMIT ?",
                          kMostLeavesAtOnce);
       row->next();) {
    taken.push_back(row->integer(0));
    extension.add(row->text(1), row->text(2), row->text(3), row->text(4));
  }
  if (taken.empty() && !head.checkpoint.empty()) return false;
  // One by one, since another writer may have queued a lower number meanwhile.
  for (const std::int64_t number : taken) database.run("DELETE FROM log_queue WHERE number = ?", number);
  extension.store(log.signing_key);
  return taken.size() == kMostLeavesAtOnce;
} catch (const base::InputError& damage) {
  throw StoreError(std::string("its log is damaged: ") + damage.what());
}

// The new log stands by itself: it repeats the keys, the rule sets, and the start of each game whose result
// has yet to be placed.
void restart(sql::Database& database, const std::string& reason, base::Millis now) try {
  std::vector<QueuedLeaf> carried;
  const auto carry = [&carried](const sql::Query& row) {
    while (row->next()) carried.push_back({row->text(0), row->text(1), row->text(2), row->text(3)});
  };
  carry(database.query(
      "SELECT kind, subject, leaf, '' FROM log_leaves WHERE position >= ? AND (kind IN ('key', 'rules') OR "
      "subject IN (SELECT subject FROM log_queue WHERE kind = 'result')) ORDER BY position",
      log_heads::current(database).number * kPlacesPerLog));
  carry(database.query(
      "SELECT kind, subject, leaf, counts FROM log_queue WHERE kind != 'restart' ORDER BY number"));
  database.run("DELETE FROM log_queue");

  log_heads::begin_next(database);
  if (const std::vector<LogHead> heads = log_heads::all(database); heads.size() > 1) {
    const std::string& last = heads[heads.size() - 2].checkpoint;
    const fairness::Restart entry{std::string(fairness::origin_in(last)), fairness::head_in(last), reason,
                                  now};
    queue_row(database, {std::string(fairness::Restart::kKind), entry.origin, entry.json(), ""});
  }
  for (const QueuedLeaf& row : carried) queue_row(database, row);
} catch (const base::InputError& damage) {
  throw StoreError(std::string("its log is damaged: ") + damage.what());
}

std::optional<LogExcerpt> excerpt_for(sql::Database& database, const std::string& game_id) {
  LogExcerpt excerpt;
  bool has_result = false;
  for (const sql::Query row = database.query(
           "SELECT position, leaf, kind FROM log_leaves WHERE subject = ? ORDER BY position", game_id);
       row->next();) {
    if (const std::int64_t log = row->integer(0) / kPlacesPerLog; log != excerpt.log) excerpt = {.log = log};
    excerpt.leaves.push_back({row->integer(0) % kPlacesPerLog, row->text(1)});
    has_result = has_result || row->text(2) == fairness::Result::kKind;
  }
  if (!has_result) return std::nullopt;
  // After the leaves, so that it covers them even if the log has just grown.
  const LogHead head = log_heads::all(database).at(excerpt.log);
  excerpt.checkpoint = excerpt.leaves.back().index < head.cosigned_size() ? head.cosigned : head.checkpoint;
  const std::int64_t size = fairness::head_in(excerpt.checkpoint).size;
  for (const fairness::LoggedLeaf& leaf : excerpt.leaves) {
    for (const TileId& id : fairness::tiles_for_proof(leaf.index, size)) {
      if (!excerpt.tiles.contains(id)) excerpt.tiles[id] = tile(database, excerpt.log, id);
    }
  }
  return excerpt;
}

std::string first_leaf(sql::Database& database, std::int64_t log) {
  return database.text("SELECT leaf FROM log_leaves WHERE position = ?", log * kPlacesPerLog);
}

fairness::Counts counts(sql::Database& database) {
  fairness::Counts sums;
  for (const sql::Query row = database.query("SELECT name, total FROM log_counts"); row->next();) {
    sums[row->text(0)] = row->integer(1);
  }
  return sums;
}

std::string tile(sql::Database& database, std::int64_t log, const TileId& id) {
  // Or it would reach into the next log.
  if (id.index >= kPlacesPerLog / fairness::kTileWidth) return "";
  if (id.level != fairness::kEntries) {
    const std::string hashes = database.text("SELECT hashes FROM log_tiles WHERE level = ? AND number = ?",
                                             id.level, (log * kPlacesPerLog) + id.index);
    const std::size_t bytes = id.width * sizeof(fairness::Hash);
    return hashes.size() < bytes ? "" : hashes.substr(0, bytes);
  }
  const std::int64_t first = (log * kPlacesPerLog) + (id.index * fairness::kTileWidth);
  std::string bundle;
  int width = 0;
  for (const sql::Query row = database.query(
           "SELECT leaf FROM log_leaves WHERE position >= ? AND position < ? ORDER BY position", first,
           first + id.width);
       row->next(); ++width) {
    fairness::append_to_bundle(bundle, row->text(0));
  }
  return width < id.width ? "" : bundle;
}

fairness::TiledTree tree(sql::Database& database, std::int64_t log, std::int64_t size) {
  return {size, [&database, log](const TileId& id) { return tile(database, log, id); }};
}

LoggedProofs list(sql::Database& database, const ask::Proofs& question) {
  LoggedProofs page;
  std::size_t bytes = 0;
  const std::int64_t first_place = question.log * kPlacesPerLog;
  const sql::Query row = database.query(
      "SELECT log_leaves.position, proof FROM log_leaves CROSS JOIN finished_games "
      "WHERE log_leaves.position >= ? AND log_leaves.position < ? AND kind = 'result' AND id = subject "
      "ORDER BY log_leaves.position LIMIT ?",
      first_place + std::clamp<std::int64_t>(question.from, 0, kPlacesPerLog), first_place + kPlacesPerLog,
      question.most + 1);
  while (!page.has_more && row->next()) {
    page.has_more = bytes > kProofPageBytes || std::ssize(page.proofs) == question.most;
    if (!page.has_more) {
      bytes += page.proofs.emplace_back(row->integer(0) - first_place, row->text(1)).second.size();
    }
  }
  return page;
}

}  // namespace fairdelve::server::log_tables
