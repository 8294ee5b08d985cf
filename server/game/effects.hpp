#pragma once

#include <bitset>
#include <string_view>
#include <vector>

#include "server/game/game_state.hpp"
#include "server/game/outages.hpp"

namespace fairdelve::server {

using SeatSet = std::bitset<game::kMaxSeats>;

/// How a game left the server.
struct Closure {
  const FinishedGame* result = nullptr;  ///< Null if its first write was refused, so that it never existed.
  std::string_view void_reason;
  int turns = 0;
  std::vector<int> withheld;    ///< The seats that cancelled it by never revealing their seeds.
  SeatSet spent;                ///< The seats whose bets were used up, if that is why it never existed.
  std::vector<Outage> outages;  ///< Those that it may have suffered.
};

/// All that a game's Lifecycle can make happen. No call waits, and no answer comes inside the call.
class Effects {
 public:
  virtual ~Effects() = default;

  // Each of these three is answered by one event.
  virtual void store(Batch batch) = 0;
  virtual void deal_game(Opening opening) = 0;
  virtual void deal_level(const std::string& master_seed, int depth, std::string_view fingerprint) = 0;
  /// Asks for a `Woken` no later than that. An earlier one does no harm.
  virtual void wake_at(base::Millis clock_time) = 0;

  virtual void tell(int seat, std::string_view message) = 0;
  virtual bool has_spectators() const = 0;
  virtual void tell_spectators(std::string_view message) = 0;
  /// Sends `game_over`, and remembers in the store that this player has had it.
  virtual void tell_result(int seat, std::string_view message) = 0;

  // What the rest of the server must know.
  virtual void note_started(base::Millis started_at) = 0;
  virtual void note_seats_out(SeatSet seats) = 0;
  virtual void note_turn_told(base::Millis delay_ms) = 0;
  virtual void note_turn_refused() = 0;
  virtual void note_wrong_level(std::string_view detail) = 0;
  /// It comes before the players hear of the end.
  virtual void note_closed(const Closure& closure) = 0;
};

}  // namespace fairdelve::server
