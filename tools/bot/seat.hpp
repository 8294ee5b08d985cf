#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/json.hpp"
#include "base/time.hpp"
#include "game/bot/policy.hpp"
#include "game/rules/rules.hpp"
#include "net/protocol/client_messages.hpp"

namespace fairdelve::bot {

/// A bot's part in one game, from the offer on: its seed, and what it makes of what it is shown. It sends
/// nothing itself. Each function throws InputError for a message that an honest server doesn't send.
class Seat {
 public:
  /// Signatures are checked only if there is a key.
  Seat(const base::JsonField& offer, const std::string& player_id, std::string client_seed,
       std::optional<std::string> server_key, game::bot::Skill skill);

  const std::string& game_id() const { return seal_.game_id; }
  const game::Rules& rules() const { return *rules_; }
  bool is_out() const { return is_out_; }
  /// A match ends by itself, and there standing still may be the way to win.
  bool should_give_up() const { return !rules_->match && policy_->is_stuck(); }

  const net::protocol::Seal& seal() const { return seal_; }
  net::protocol::Start take_roster(const base::JsonField& roster);
  void take_start(const base::JsonField& message);
  void take_standings(const base::JsonField& message);
  game::Move take_view(const game::SeatView& view);
  /// Whether that move ends a solo game at the exit.
  bool is_escape(const game::SeatView& view, game::Move move) const;
  /// By the server's clock, if the match has never been held up.
  std::optional<base::Millis> due_time_of(int tick) const;

 private:
  void expect_signed(const base::JsonField& statement, std::string_view what) const;

  game::SharedRules rules_;
  std::string client_seed_;
  std::optional<std::string> server_key_;
  std::string offer_hash_;
  net::protocol::Seal seal_;
  std::unique_ptr<game::bot::Policy> policy_;
  std::optional<int> number_;
  base::Millis started_at_ = 0;
  bool is_out_ = false;
};

}  // namespace fairdelve::bot
