#include "tests/simulation/simulation.hpp"

#include <deque>

#include "tests/rig/tickets.hpp"
#include "tests/simulation/lone_server.hpp"
#include "tests/simulation/restless_player.hpp"
#include "tests/simulation/three_nodes.hpp"

namespace fairdelve::simulation {
namespace {

constexpr int kFewestSteps = 50;
constexpr int kMostSteps = 500;
/// Then the faults stop, and every game must come to its end.
constexpr int kMostClosingSteps = 2000;
constexpr base::Millis kPollMs = 500;
/// A lone server has no lease, and no node of a cluster has this one.
constexpr std::int64_t kLoneEpoch = 0;

/// Small dungeons and short limits, so that a few seconds hold several games.
testing::Environment roll_settings(game::Dice& dice, bool is_cluster) {
  const std::array sources{"simulated", "simulated", "daemon", "daemon", "none"};
  return {{"BLOCK_SOURCE", dice.pick(sources)},
          {"MOVE_COOLDOWN_MS", dice.chance(300) ? "0" : "20"},
          {"DUNGEON_GENERATORS", "rooms"},
          {"DUNGEON_WIDTH", "20"},
          {"DUNGEON_HEIGHT", "12"},
          {"DUNGEON_ROOM_WIDTH_MAX", "4"},
          {"DUNGEON_ROOM_HEIGHT_MAX", "4"},
          {"MONSTER_SPEED", "0.7"},
          {"BLOCK_TIME_MS", "6000"},
          {"GAME_START_GRACE_MS", "500"},
          {"DAEMON_SILENCE_MS", "2000"},
          {"EXIT_DELAY_MS", dice.chance(700) ? "300" : "0"},
          {"IDLE_LIMIT_MS", "1000"},
          {"REVEAL_MS", "500"},
          {"MATCH_TICK_MS", "60"},
          {"MATCH_TICK_LIMIT", "80"},
          {"MATCH_COUNTDOWN_MS", "100"},
          {"MATCH_WAIT_MS", "300"},
          {"MATCH_SEATS", "3"},
          {"TICKET_SECRET", server::kSiteSecret},
          {"ALLOW_BEATABLE_ODDS", "true"},
          {"DATABASE_URL", is_cluster ? "postgresql:///simulated" : ""},
          {"LEASE_MS", dice.chance(700) ? "1000" : "3000"}};
}

void spoil(server::Batch& batch, Plant plant) {
  auto* served = batch.empty() ? nullptr : std::get_if<server::ServedUntil>(&batch.back());
  if (plant == Plant::forgotten_outage && served != nullptr) served->boot.at -= server::kMsPerDay;
  if (plant == Plant::second_ending && !batch.empty() &&
      std::holds_alternative<server::SharedResult>(batch.back())) {
    batch.push_back(server::Write(batch.back()));
  }
  while (plant == Plant::unspent_bet && !batch.empty() &&
         std::holds_alternative<server::SpentBet>(batch.back())) {
    batch.pop_back();
  }
  const auto is_lost = [plant](const server::Write& write) {
    return (plant == Plant::lost_turn && std::holds_alternative<server::PlayedTurn>(write)) ||
           (plant == Plant::lost_ending && std::holds_alternative<server::SharedResult>(write));
  };
  if (std::ranges::any_of(batch, is_lost)) batch.clear();
}

std::unique_ptr<server::Sandbox> make_sandbox(const std::string& seed, game::Dice& dice, bool is_cluster) {
  const testing::Environment settings = roll_settings(dice, is_cluster);
  if (is_cluster) return std::make_unique<server::Sandbox>(settings, seed);
  return std::make_unique<server::Rig>(settings, seed);
}

class World {
 public:
  World(const std::string& seed, bool is_cluster, Plant plant, Run& run)
      : dice_(seed, "simulation"),
        sandbox_(make_sandbox(seed, dice_, is_cluster)),
        referee_(*sandbox_, run),
        run_(run),
        setting_{referee_, dice_, run.counts, plant},
        deployment_(deploy()),
        venue_{.sandbox = *sandbox_,
               .deployment = *deployment_,
               .referee = referee_,
               .dice = dice_,
               .counts = run.counts,
               .mode = std::string(dice_.pick(game::mode_names())),
               .match_milli = dice_.pick(std::array{0, 500, 900}),
               .mishap_milli = dice_.pick(std::array{0, 20, 100}),
               .bet_milli = dice_.pick(std::array{0, 0, 500, 1000})},
        fault_milli_(dice_.pick(std::array{3, 10, 30})) {
    ++run.counts[is_cluster ? "runs with three nodes" : "runs with one server"];
    for (int count = dice_.between(2, 4); count > 0; --count) players_.emplace_back(venue_);
    sandbox_->on_commit = [this, plant](server::Batch& batch) {
      spoil(batch, plant);
      consider_crashing_at(batch);
      referee_.note_store_works_for(kLoneEpoch);
      referee_.note_commit(batch);
    };
    sandbox_->on_refusal = [this](server::Batch& batch) {
      referee_.note_refusal(batch, kLoneEpoch, referee_.live_games());
    };
    if (plant == Plant::leaked_seed) {
      sandbox_->on_id = [this](const std::string& id) {
        return sandbox_->server_seeds().empty() ? id : sandbox_->server_seeds().back();
      };
    }
    // The rules that it plays by are then no longer those that it signs.
    if (plant == Plant::forged_result) sandbox_->rules().monster.chase_milli = game::kMilli;
  }

  void play_out() {
    for (int left = dice_.between(kFewestSteps, kMostSteps); left > 0 && run_.violation.empty(); --left) {
      if (dice_.chance(fault_milli_)) cause_fault();
      take_step(dice_.between(0, 25));
    }
    venue_.is_closing = true;
    for (int step = 0; step < kMostClosingSteps && !is_quiet() && run_.violation.empty(); ++step) {
      take_step(100);
    }
    referee_.conclude();
  }

 private:
  std::unique_ptr<Deployment> deploy() {
    auto* rig = dynamic_cast<server::Rig*>(sandbox_.get());
    if (rig == nullptr) return std::make_unique<ThreeNodes>(*sandbox_, setting_);
    return std::make_unique<LoneServer>(*rig, setting_, [this] { next_poll_at_ = daemon_back_at_ = 0; });
  }

  void take_step(base::Millis span_ms) {
    poll_daemon();
    some_player().act();
    if (!venue_.bets.empty() && dice_.chance(10)) cancel_latest_bet();
    deployment_->work();
    sandbox_->stall(span_ms);
  }

  // As the console does.
  void cancel_latest_bet() {
    const std::vector<server::ManualServer*> servers = deployment_->servers();
    if (servers.empty()) return;
    server::Hosting& hosting = dice_.pick(servers)->hosting;
    const server::SpentBet spent{
        {venue_.bets.back(), "2500", "WOW"}, "anyone", std::nullopt, sandbox_->now()};
    hosting.registry.store.write({spent}, hosting.first_io, [](bool /*stored*/) {});
  }

  bool is_quiet() {
    const std::vector<server::ManualServer*> servers = deployment_->servers();
    const auto has_games = [](const server::ManualServer* server) {
      return server->hosting.registry.games.size() > 0;
    };
    if (std::ranges::any_of(servers, has_games)) return false;
    while (std::ranges::any_of(servers, &server::ManualServer::run_one)) {
    }
    return std::ranges::none_of(servers, has_games) && referee_.live_games().empty();
  }

  // Turns and heartbeats far outnumber the other writes, which would otherwise seldom be hit.
  void consider_crashing_at(server::Batch& batch) {
    const bool is_common = !batch.empty() && (std::holds_alternative<server::PlayedTurn>(batch.front()) ||
                                              std::holds_alternative<server::ServedUntil>(batch.front()));
    if (venue_.is_closing || !dice_.chance(is_common ? fault_milli_ / 3 : 3 * fault_milli_)) return;
    deployment_->crash_after_this_task();
    const bool is_lost = dice_.chance(500);
    if (is_lost) batch.clear();
    setting_.count_fault(is_lost ? "crash before a write" : "crash after a write");
  }

  void cause_fault() {
    const std::uint32_t kind = dice_.below(9);
    if (kind < 2) {
      setting_.count_fault("reconnection");
      some_player().lose_line(/*tells_server=*/dice_.chance(500));
    } else if (kind == 2) {
      setting_.count_fault("stall");
      stall(dice_.between(0, 5000));
    } else if (kind < 7) {
      deployment_->cause_fault();
    } else if (follows_daemon()) {
      upset_daemon();
    }
  }

  void stall(base::Millis span_ms) {
    sandbox_->stall(span_ms);
    if (span_ms > kLongestExcusableStallMs) referee_.note_outage(span_ms);
  }

  void upset_daemon() {
    if (dice_.chance(600)) {
      setting_.count_fault("reorg");
      ++branch_;
      height_ += dice_.between(-1, 2);
      return;
    }
    setting_.count_fault("silent daemon");
    daemon_back_at_ = sandbox_->now() + dice_.between(500, 4000);
    for (server::ManualServer* server : deployment_->servers()) {
      if (dice_.chance(500)) server->chain.lose_tip();
    }
  }

  void poll_daemon() {
    if (!follows_daemon() || sandbox_->now() < next_poll_at_) return;
    next_poll_at_ = sandbox_->now() + kPollMs;
    if (dice_.chance(100)) ++height_;
    if (sandbox_->now() < daemon_back_at_) return;
    for (server::ManualServer* server : deployment_->servers()) {
      server->report_tip(height_, std::to_string(branch_));
    }
  }

  bool follows_daemon() const { return server::follows_daemon(sandbox_->settings()); }
  RestlessPlayer& some_player() { return players_[dice_.below(static_cast<std::uint32_t>(players_.size()))]; }

  game::Dice dice_;
  std::unique_ptr<server::Sandbox> sandbox_;
  Referee referee_;
  Run& run_;
  Setting setting_;
  std::unique_ptr<Deployment> deployment_;
  Venue venue_;
  int fault_milli_;
  std::deque<RestlessPlayer> players_;

  std::int64_t height_ = 100;
  int branch_ = 0;
  base::Millis next_poll_at_ = 0;
  base::Millis daemon_back_at_ = 0;
};

}  // namespace

Run simulate(std::int64_t seed, Plant plant) {
  Run run;
  try {
    World(std::to_string(seed), seed % kSeedsPerCluster == 0, plant, run).play_out();
  } catch (const std::exception& failure) {
    if (run.violation.empty()) run.violation = std::string("the server threw: ") + failure.what();
  }
  return run;
}

}  // namespace fairdelve::simulation
