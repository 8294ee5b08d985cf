#include <algorithm>
#include <utility>

#include <boost/container/small_vector.hpp>

#include "net/protocol/server_messages.hpp"
#include "server/game/pace.hpp"

namespace fairdelve::server {
namespace {

constexpr std::size_t kMostWaitingMoves = 4;
/// With no cooldown a move waits for the disk alone, which isn't the player's fault.
constexpr std::size_t kMostWaitingWithoutCooldown = 1024;

/// A solo player's commands in the order they came. Each move is a turn, once the cooldown accepts it.
class Cooldown final : public Pace {
 public:
  explicit Cooldown(int cooldown_ms) : cooldown_ms_(cooldown_ms) {}

  void open_at(base::Millis started_at) override { last_active_at_ = ready_at_ = started_at; }
  void note_played(base::Millis accepted_at) override {
    last_active_at_ = accepted_at;
    ready_at_ = accepted_at + cooldown_ms_;
  }
  void note_refused() override {}
  void count_down(base::Millis /*from*/, Countdown /*countdown*/) override {}

  bool add(int /*seat*/, const Command& command, base::Millis now) override {
    const std::size_t most_moves = cooldown_ms_ > 0 ? kMostWaitingMoves : kMostWaitingWithoutCooldown;
    if (waiting_.size() >= (command.move == game::Move::forfeit ? most_moves + 1 : most_moves)) return false;
    waiting_.push_back({command, now});
    return true;
  }

  std::vector<RequestId> drop_commands_of(int /*seat*/) override {
    std::vector<RequestId> requests;
    for (Waiting& waiting : std::exchange(waiting_, {})) {
      requests.push_back(std::move(waiting.command.request));
    }
    return requests;
  }

  std::optional<RefusedCommand> refuse_next(const game::Engine& engine) override {
    if (waiting_.empty() || is_giving_up()) return std::nullopt;
    const Command& next = waiting_.front().command;
    const std::optional<std::string> error = next.turn == engine.turn()
                                                 ? error_for_step(engine, 0, next)
                                                 : net::protocol::wrong_turn(engine.turn());
    if (!error) return std::nullopt;
    RefusedCommand refused{0, net::protocol::with_id(*error, next.request)};
    waiting_.erase(waiting_.begin());
    return refused;
  }

  std::optional<base::Millis> next_turn_at(base::Millis /*now*/) const override {
    if (waiting_.empty()) return std::nullopt;
    return std::max(waiting_.front().arrived_at, is_giving_up() ? last_active_at_ : ready_at_);
  }

  Turn take_turn(const game::Engine& /*engine*/, base::Millis accepted_at,
                 std::span<RequestId> taken) override {
    taken.front() = std::move(waiting_.front().command.request);
    Turn turn{.accepted_at = accepted_at, .due_at = accepted_at, .senders = 1};
    if (!is_giving_up()) turn.moves.push_back(waiting_.front().command.move);
    waiting_.erase(waiting_.begin());
    return turn;
  }

 private:
  struct Waiting {
    Command command;
    base::Millis arrived_at = 0;
  };

  bool is_giving_up() const { return waiting_.front().command.move == game::Move::forfeit; }

  int cooldown_ms_;
  base::Millis last_active_at_ = 0;
  base::Millis ready_at_ = 0;
  boost::container::small_vector<Waiting, 1> waiting_;
};

}  // namespace

std::unique_ptr<Pace> pace_by_cooldown(int cooldown_ms) {
  return std::make_unique<Cooldown>(cooldown_ms);
}

}  // namespace fairdelve::server
