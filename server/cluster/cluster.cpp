#include "server/cluster/cluster.hpp"

#include <algorithm>
#include <array>

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "base/error.hpp"

namespace fairdelve::server {
namespace {

constexpr base::Millis kRoundEveryMs = 200;
/// Few enough that the nodes share the orphans out.
constexpr int kOrphansAtOnce = 32;
constexpr std::size_t kMostWaitingNotices = 16'384;

}  // namespace

Cluster::Cluster(Parts parts, std::string url) : parts_(parts), self_{parts.lease.epoch(), std::move(url)} {
  const base::Millis read_at = parts_.executor.now();
  note_members(parts_.tables.leases(), read_at);
}

void Cluster::start() {
  spdlog::info("joined the cluster as {}, with epoch {}; nodes: {}", self_.url, self_.epoch, members_.size());
  parts_.executor.post([this] { make_round(); });
}

void Cluster::give_up_lease() {
  parts_.lease.lose();
  try {
    parts_.tables.give_up_lease();
  } catch (const StoreError& failure) {
    spdlog::warn("the lease is left to run out: {}", failure.what());
  }
}

// ---- What sessions ask ----

// A solo game is best played where its player is connected.
Destination Cluster::of_new_solo_game(const Identity& who) const {
  const std::optional<Node> entry = members_.serving(who.entry_epoch);
  return at(entry || !is_draining_ ? entry : members_.node_for(who.player.id));
}

// If the game is ours and we don't run it, it is just being adopted or dropped.
Destination Cluster::of_live_game(const FoundGame& game) const {
  if (game.owner && game.owner->epoch != self_.epoch) return *game.owner;
  return NotYet{};
}

Destination Cluster::at(const std::optional<Node>& node) const {
  if (node && node->epoch != self_.epoch) return *node;
  return Here{};
}

void Cluster::announce_connection(const std::string& player_id, base::Millis connected_at) {
  post(base::Json{{"from", self_.epoch}, {"playerId", player_id}, {"seatedAt", connected_at}}.dump());
}

void Cluster::tell_if_free(const std::string& player_id, const std::string& message) {
  post(base::Json{{"from", self_.epoch}, {"playerId", player_id}, {"message", message}}.dump());
}

// No game depends on a notice, so one may be lost.
void Cluster::post(std::string notice) {
  const std::scoped_lock lock(mutex_);
  if (outbox_.size() < kMostWaitingNotices) outbox_.push_back(std::move(notice));
}

// ---- The round ----

void Cluster::make_round() {
  timer_ = parts_.executor.at(parts_.executor.now() + kRoundEveryMs, [this] { make_round(); });
  const std::array<std::function<void()>, 7> steps{[this] { parts_.tables.end_silent_sessions(); },
                                                   [this] { watch_leases(); },
                                                   [this] { hand_over_queues(); },
                                                   [this] { exchange_notices(); },
                                                   [this] { adopt_orphans(); },
                                                   [this] { parts_.tables.extend_log(); },
                                                   [this] { parts_.tables.publish_endings(); }};
  // A step that fails holds up none of the others.
  std::string trouble;
  for (const std::function<void()>& step : steps) {
    try {
      if (!parts_.lease.is_lost()) step();
    } catch (const std::exception& failure) {
      if (trouble.empty()) trouble = failure.what();
    }
  }
  if (std::exchange(trouble_, trouble) != trouble && !trouble.empty()) {
    spdlog::warn("a round of the cluster failed: {}", trouble);
  }
}

void Cluster::watch_leases() {
  const std::optional<base::Millis> since = std::exchange(in_touch_since_, std::nullopt);
  if (is_draining_ && members_.serving(self_.epoch)) parts_.tables.mark_draining();
  const base::Millis now = parts_.executor.now();
  const std::vector<LeaseRow> leases = parts_.tables.leases();
  note_members(leases, now);
  note_renewals(leases);
  if (!parts_.lease.is_safe()) return;
  in_touch_since_ = since.value_or(now);
  // After an outage of the database every lease has run out, so the others get the time to renew theirs.
  if (now - since.value_or(now) >= parts_.lease.span_ms() && end_expired(leases)) {
    note_members(parts_.tables.leases(), now);
  }
}

bool Cluster::end_expired(const std::vector<LeaseRow>& leases) {
  bool has_ended_any = false;
  for (const LeaseRow& lease : leases) {
    if (!lease.has_expired || !parts_.tables.end_lease(lease)) continue;
    spdlog::warn("ended the lease of {}, with epoch {}, which has run out", lease.node.url, lease.node.epoch);
    has_ended_any = true;
  }
  return has_ended_any;
}

void Cluster::note_members(const std::vector<LeaseRow>& leases, base::Millis read_at) {
  std::vector<Node> nodes;
  nodes.reserve(leases.size());
  for (const LeaseRow& lease : leases) nodes.push_back(lease.node);
  if (std::ranges::find(nodes, self_.epoch, &Node::epoch) == nodes.end()) parts_.lease.lose();
  const bool has_a_twin = std::ranges::count(nodes, self_.url, &Node::url) > 1;
  if (members_.update(std::move(nodes), read_at) && has_a_twin) {
    spdlog::warn("another lease has this NODE_URL; unless that is of an earlier run, they must differ");
  }
}

// A node that stalls holds up the players whom it relays. A running one commits twice a second.
void Cluster::note_renewals(const std::vector<LeaseRow>& leases) {
  const base::Millis now = parts_.executor.now();
  std::map<std::int64_t, Renewal> earlier = std::exchange(renewals_, {});
  base::Millis all_seen_at = now;
  for (const LeaseRow& lease : leases) {
    if (lease.node.epoch == self_.epoch) continue;
    Renewal latest = earlier[lease.node.epoch];
    if (latest.expires_at != lease.expires_at) latest = {lease.expires_at, now};
    renewals_[lease.node.epoch] = latest;
    all_seen_at = std::min(all_seen_at, latest.seen_at);
  }
  parts_.relay_outages.note_pulse(0, all_seen_at);
}

void Cluster::hand_over_queues() {
  parts_.lobby.send_away_from(
      [this](const std::string& queue) { return !std::holds_alternative<Here>(of_queue(queue)); });
}

void Cluster::exchange_notices() {
  std::unique_lock lock(mutex_);
  const std::vector<std::string> outgoing = std::exchange(outbox_, {});
  lock.unlock();
  if (!outgoing.empty()) parts_.tables.send_notices(outgoing);
  if (const std::string audiences = base::Json(parts_.registry.games.audiences()).dump();
      audiences != audiences_json_) {
    parts_.tables.publish_audiences(audiences);
    audiences_json_ = audiences;
  }
  for (const std::string& notice : parts_.tables.take_notices()) {
    try {
      take_notice(base::JsonDocument(notice).root());
    } catch (const base::InputError& fault) {
      spdlog::debug("passed over a notice: {}", fault.what());
    }
  }
}

void Cluster::take_notice(const base::JsonField& notice) {
  if (notice["from"].integer() == self_.epoch) return;
  Presence& presence = parts_.registry.presence;
  if (const auto connected_at = notice.find("seatedAt")) {
    presence.close_if_older(notice["playerId"].text(), connected_at->integer());
    parts_.lobby.repeat_invitations_to(notice["playerId"].text());
  } else {
    presence.tell_if_free(notice["playerId"].text(), notice["message"].text());
  }
}

void Cluster::adopt_orphans() {
  hand_back_unplayable();
  std::size_t adopted = 0;
  while (!is_draining_ && parts_.registry.store.is_healthy()) {
    const std::vector<StoredGame> games = parts_.tables.adopt(unplayable_, kOrphansAtOnce);
    if (games.empty()) break;
    const std::vector<std::string> left = parts_.launcher.resume(games, Countdown::brief);
    adopted += games.size() - left.size();
    unplayable_.insert(unplayable_.end(), left.begin(), left.end());
    holds_unplayable_ = !left.empty();
    hand_back_unplayable();
  }
  if (adopted > 0) spdlog::info("adopted games: {}", adopted);
}

void Cluster::hand_back_unplayable() {
  if (holds_unplayable_) parts_.tables.hand_back(unplayable_);
  holds_unplayable_ = false;
}

}  // namespace fairdelve::server
