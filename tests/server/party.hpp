#pragma once

#include <deque>

#include "tests/server/guest.hpp"

namespace fairdelve::server {

inline constexpr base::Millis kTickMs = 250;
inline constexpr base::Millis kCountdownMs = 3000;
inline constexpr base::Millis kRevealMs = 10'000;

/// Guests who have said hello, named "guest 0" and so on.
class Party : public std::deque<Guest> {
 public:
  Party(Rig& rig, int guests) : rig_(rig) {
    for (int i = 0; i < guests; ++i) {
      emplace_back(rig).say(protocol::Hello{.name = fmt::format("guest {}", i)});
    }
  }

  void all_send(const std::function<protocol::ClientMessage(const Guest&)>& message) {
    for (Guest& guest : *this) guest.send(message(guest));
    rig_.settle();
  }

  /// In a room with just their seats. Each of these three leaves nothing unheard.
  void take_offer(const std::string& mode = "race") {
    all_send([&](const Guest& /*guest*/) { return protocol::MatchJoin{mode, {}, "room", size()}; });
    for (Guest& guest : *this) ASSERT_EQ(guest.heard().back(), "fairness_offer");
  }
  void seal(const std::string& mode = "race") {
    take_offer(mode);
    all_send(&Guest::seal);
    for (Guest& guest : *this) ASSERT_THAT(guest.heard(), ElementsAre("roster"));
  }
  /// Up to the end of the countdown.
  void start(const std::string& mode = "race") {
    seal(mode);
    all_send(&Guest::acceptance);
    rig_.pass(kCountdownMs);
    for (Guest& guest : *this) {
      ASSERT_THAT(guest.heard(), ElementsAre("game_start", "game_update 0", "match_standings"));
    }
  }

  void forget_heard() {
    for (Guest& guest : *this) guest.heard();
  }

  /// A tick for each letter, which that guest sends.
  void walk(int seat, std::string_view letters) {
    for (const char letter : letters) {
      at(seat).send(move_on(0, game::move_lettered(letter).value()));
      rig_.pass(kTickMs);
    }
  }
  /// That guest takes the winning line while the others stand still.
  void win_by(int seat) {
    for (const std::string& line : at(seat).lines()) walk(seat, line);
  }

 private:
  Rig& rig_;
};

/// The rig's usual settings, with no block.
inline testing::Environment without_block(testing::Environment settings = {}) {
  settings.insert({"BLOCK_SOURCE", "none"});
  return settings;
}

}  // namespace fairdelve::server
