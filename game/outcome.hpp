#pragma once

#include <cstdint>
#include <string_view>

#include "game/rules.hpp"

namespace fairdelve::game {

enum class Outcome : std::uint8_t { escaped, caught, timeout, forfeit, extracted, voided };

std::string_view name_of(Outcome outcome);

/// What a stake is multiplied by, in thousandths.
int multiplier_milli(const Rules& rules, Outcome outcome, bool has_treasure);

/// Whether the loot that a seat holds counts as its score.
constexpr bool got_out(Outcome outcome) {
  return outcome == Outcome::escaped || outcome == Outcome::extracted;
}

enum class EventKind : std::uint8_t {
  descend,
  treasure_found,
  escaped,
  monster_caught,
  loot_found,
  extracted
};

std::string_view name_of(EventKind kind);

/// Something that happened to a seat in a turn. `depth` is where it left the seat.
struct Event {
  EventKind kind = EventKind::descend;
  int seat = 0;
  int depth = 0;

  friend bool operator==(const Event&, const Event&) = default;
};

}  // namespace fairdelve::game
