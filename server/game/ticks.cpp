#include <algorithm>
#include <array>
#include <utility>

#include "net/protocol/server_messages.hpp"
#include "server/game/pace.hpp"

namespace fairdelve::server {
namespace {

/// Well inside the second by which a player's record may differ from the signed times.
constexpr base::Millis kMostBackdatingMs = 500;
constexpr int kShortCountdownMs = 1000;
constexpr std::size_t kMostStepsPlanned = 4;

/// A turn at every tick. A seat's move replaces those that it sent before, unless it was sent ahead, and then
/// waits behind them.
class Ticks final : public Pace {
 public:
  explicit Ticks(const game::MatchRules& match) : match_(match) {}

  void open_at(base::Millis started_at) override { note_played(started_at + match_.countdown_ms); }
  void note_played(base::Millis accepted_at) override {
    due_at_ = std::max(due_at_, accepted_at + match_.tick_ms);
  }
  void note_refused() override {
    for (Plan& plan : plans_) plan.is_broken = true;
  }
  void count_down(base::Millis from, Countdown countdown) override {
    note_played(from + (countdown == Countdown::brief ? std::min(match_.countdown_ms, kShortCountdownMs)
                                                      : match_.countdown_ms));
  }

  bool add(int seat, const Command& command, base::Millis /*now*/) override {
    Plan& plan = plans_.at(seat);
    if (plan.gives_up()) return true;
    if (!command.if_clear) {
      plan.commands.clear();
      plan.is_broken = false;
    } else if (plan.commands.size() == kMostStepsPlanned) {
      plan.is_broken = true;
      return false;
    }
    plan.commands.push_back(command);
    return true;
  }

  // A forfeit stays, so that neither a takeover nor a refused tick takes it back.
  std::vector<RequestId> drop_commands_of(int seat) override {
    Plan& plan = plans_.at(seat);
    if (plan.gives_up()) {
      plan.commands.front().request.clear();
    } else {
      plan = {};
    }
    return {};
  }

  std::optional<RefusedCommand> refuse_next(const game::Engine& engine) override {
    for (int seat = 0; seat < std::ssize(engine.seats()); ++seat) {
      Plan& plan = plans_.at(seat);
      if (plan.commands.empty() || !plan.commands.front().if_clear) continue;
      const std::optional<std::string> error =
          plan.is_broken || engine.seats()[seat].outcome
              ? net::protocol::error(net::protocol::ErrorCode::not_clear,
                                     "It can't follow the step before it.")
              : error_for_step(engine, seat, plan.commands.front());
      if (!error) continue;
      RefusedCommand refused{seat, net::protocol::with_id(*error, plan.commands.front().request)};
      plan.commands.erase(plan.commands.begin());
      plan.is_broken = true;
      return refused;
    }
    return std::nullopt;
  }

  // Ticks that were missed are left out, since nobody could answer a burst of them.
  std::optional<base::Millis> next_turn_at(base::Millis now) const override {
    return now - due_at_ < std::min<base::Millis>(match_.tick_ms, kMostBackdatingMs) ? due_at_ : now;
  }

  Turn take_turn(const game::Engine& engine, base::Millis accepted_at, std::span<RequestId> taken) override {
    Turn turn{.accepted_at = accepted_at, .due_at = due_at_};
    for (int seat = 0; seat < std::ssize(engine.seats()); ++seat) {
      Plan& plan = plans_.at(seat);
      turn.moves.push_back(game::Move::wait);
      if (plan.commands.empty()) continue;
      Command& next = plan.commands.front();
      if (engine.allows(seat, next.move)) {
        turn.moves.back() = next.move;
      } else {
        plan.is_broken = true;
      }
      turn.senders[seat] = turn.moves.back() != game::Move::wait;
      taken[seat] = std::exchange(next.request, {});
      if (!plan.gives_up()) plan.commands.erase(plan.commands.begin());
    }
    due_at_ = accepted_at + match_.tick_ms;
    return turn;
  }

 private:
  struct Plan {
    std::vector<Command> commands;
    /// A step has been left out, so those that were sent ahead would start from the wrong tile.
    bool is_broken = false;

    bool gives_up() const { return !commands.empty() && commands.front().move == game::Move::forfeit; }
  };

  game::MatchRules match_;
  base::Millis due_at_ = 0;
  std::array<Plan, game::kMaxSeats> plans_;
};

}  // namespace

std::unique_ptr<Pace> pace_by_ticks(const game::MatchRules& match) {
  return std::make_unique<Ticks>(match);
}

}  // namespace fairdelve::server
