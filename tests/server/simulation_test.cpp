#include <set>

#include "game/dice.hpp"
#include "tests/server/guest.hpp"
#include "tests/support/property.hpp"

namespace fairdelve::server {
namespace {

/// A client that acts on what it has heard so far, and doesn't wait for answers.
class RestlessPlayer {
 public:
  RestlessPlayer(Rig& rig, game::Dice& dice) : rig_(rig), dice_(dice), guest_(rig) {
    guest_.say(guest_.hello());
  }

  void act() {
    listen();
    if (!guest_.connection().is_open()) {
      reconnect();
    } else if (!unfinished_.empty()) {
      play();
    } else {
      guest_.send(std::exchange(has_offer_, false) ? protocol::ClientMessage(guest_.acceptance())
                                                   : protocol::OfferRequest{});
    }
  }

  void reconnect() {
    guest_.connect();
    guest_.send(guest_.hello());
  }

  void drop() { guest_.drop(); }

  /// On a healthy server. Returns how its games ended.
  std::set<std::string> finish() {
    reconnect();
    rig_.pass(kStoreRetryMs);
    guest_.send(protocol::Forfeit{});
    rig_.settle();
    listen();
    EXPECT_THAT(unfinished_, IsEmpty());
    return endings_;
  }

 private:
  void listen() {
    for (const std::string& message : guest_.heard()) {
      if (message == "fairness_offer") has_offer_ = true;
      if (message.starts_with("game_start")) unfinished_ = guest_.game_id();
      if (message.starts_with("game_over")) {
        endings_.insert(message);
        unfinished_.clear();
      }
    }
  }

  /// Mostly the winning line, so that games get deep enough to matter.
  void play() {
    if (planned_for_ != unfinished_) plan();
    const int turn = guest_.turn() + (dice_.chance(200) ? dice_.between(0, 2) : 0);
    if (dice_.chance(50)) guest_.send(protocol::ReceiptRequest{});
    if (dice_.chance(2)) {
      guest_.send(protocol::Forfeit{});
    } else if (turn < std::ssize(line_)) {
      guest_.send(move_on(turn, *game::move_lettered(line_[turn])));
    } else {
      guest_.send(move_on(turn, dice_.pick(game::kMoves)));
    }
  }

  void plan() {
    planned_for_ = unfinished_;
    line_.clear();
    const auto state = rig_.stored(unfinished_);
    if (!state) return;
    for (const std::string& line : winning_lines(*state)) line_ += line;
    if (dice_.chance(400)) line_.resize(dice_.below(static_cast<std::uint32_t>(line_.size())));
  }

  Rig& rig_;
  game::Dice& dice_;
  Guest guest_;
  bool has_offer_ = false;
  std::string unfinished_;
  std::string planned_for_;
  std::string line_;
  std::set<std::string> endings_;
};

void disturb(Rig& rig, RestlessPlayer& player, game::Dice& dice) {
  switch (dice.below(6)) {
    case 0:
      player.drop();
      break;
    case 1:
      player.reconnect();
      break;
    case 2:
      rig.store().refuse_writes();
      break;
    case 3:
      rig.store().refuse_reads();
      break;
    case 4:
      rig.stall(dice.between(0, 2000));
      break;
    default:
      rig.restart(dice.between(0, 2000));
      break;
  }
}

std::set<std::string> simulate(const std::string& seed) {
  game::Dice dice(seed, "simulation");
  Rig rig({{"MONSTER_SPEED", "1"},
           {"MOVE_COOLDOWN_MS", dice.chance(300) ? "0" : "20"},
           {"BLOCK_SOURCE", dice.chance(250) ? "none" : "simulated"},
           {"IDLE_LIMIT_MS", "1500"},
           {"GAME_START_GRACE_MS", "500"},
           {"BLOCK_TIME_MS", "6000"}},
          seed);
  std::array players{RestlessPlayer(rig, dice), RestlessPlayer(rig, dice)};
  for (int step = 0; step < 600; ++step) {
    RestlessPlayer& player = players[dice.below(2)];
    player.act();
    if (dice.chance(40)) disturb(rig, player, dice);
    if (dice.chance(100)) rig.store().recover();
    for (int tasks = dice.between(0, 20); tasks > 0; --tasks) rig.executors()[dice.below(4)].run_one();
    rig.stall(dice.between(0, 30));
  }

  rig.store().recover();
  rig.settle();
  std::set<std::string> endings;
  for (RestlessPlayer& player : players) endings.merge(player.finish());
  EXPECT_THAT(rig.tables().live_games(), IsEmpty());
  return endings;
}

// Each guest checks every view against the tables as it comes, and every proof against its own record.
TEST(Simulation, LivePlayEqualsReplayAndNoToldTurnIsLost) {
  std::set<std::string> endings;
  testing::check_property(
      [&] {
        const auto seed = *rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
        endings.merge(simulate(std::to_string(seed)));
        RC_ASSERT(!HasFailure());
      },
      30);
  EXPECT_THAT(endings, ElementsAre("game_over caught", "game_over escaped", "game_over forfeit",
                                   "game_over timeout", "game_over void"));
}

}  // namespace
}  // namespace fairdelve::server
