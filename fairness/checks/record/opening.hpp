#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fairness/checks/checks.hpp"

namespace fairdelve::fairness {

/// Reads what a record says of how a game came about: the offer, the seal, the roster and the seed.
class OpeningAudit {
 public:
  explicit OpeningAudit(const Evidence& evidence) : evidence_(evidence) {}

  void take_offer(const base::JsonField& message);
  void take_bet(const base::JsonField& message);
  /// A bet doesn't outlast its connection.
  void take_welcome();
  void take_seal(const RecordEntry& entry);
  void take_roster(const base::JsonField& message);
  void take_reveal(const RecordEntry& entry);
  /// A `game_start` of this game.
  void take_start(const base::JsonField& message, bool resumed);
  /// Any message of this game that may name the player's seat.
  void take_seat(const base::JsonField& message);

  void conclude(std::vector<std::string>& doubts) const;

  bool has_offer() const { return has_offer_; }
  bool has_begun() const { return has_offer_ || has_roster_; }
  bool has_accepted() const { return has_roster_ || revealed_at_; }
  /// By the player's clock. The roster, and the start, can't have come earlier.
  std::optional<base::Millis> sealed_at() const { return sealed_at_; }
  std::optional<base::Millis> revealed_at() const { return revealed_at_; }
  int seat() const;

 private:
  void expect_the_statements(const base::JsonField& message) const;
  bool is_about_the_game(const base::JsonField& message, std::string_view statement) const;

  const Evidence& evidence_;
  bool has_offer_ = false;
  bool has_roster_ = false;
  bool has_start_ = false;
  bool revealed_early_ = false;
  bool was_told_bet_ = false;
  std::optional<Bet> bet_;  ///< As it was last confirmed before the roster.
  std::optional<int> seat_;
  std::optional<base::Millis> sealed_at_;
  std::optional<base::Millis> revealed_at_;
};

/// Of the statement that a message holds under that key. Empty if it holds none.
std::string_view game_id_in(const base::JsonField& message, std::string_view statement);

}  // namespace fairdelve::fairness
