#pragma once

#include <functional>
#include <limits>
#include <string>
#include <variant>

#include "net/protocol/client_messages.hpp"
#include "net/protocol/server_messages.hpp"
#include "server/keys/key_ring.hpp"
#include "server/session/ticket.hpp"

namespace fairdelve::server {

inline constexpr std::string_view kTicketRanOut =
    "Your ticket has run out. Open the game from the operator's site again.";

struct Pass {
  std::string player_id;
  std::string token;
  bool is_new = false;  ///< Then the store has nothing on them.
  base::Millis expires_at = std::numeric_limits<base::Millis>::max();
  // What a ticket adds.
  std::optional<std::string> name;
  SharedWager wager;
};

struct Rejection {
  net::protocol::ErrorCode code = net::protocol::ErrorCode::bad_token;
  std::string message;
};

/// What a ticket is judged by.
struct Gate {
  const KeyRing& keys;
  const TicketPolicy& tickets;
  base::Millis now = 0;
  base::Millis bets_known_from = 0;
};

std::variant<Pass, Rejection> admit_by_ticket(const std::string& text, const Gate& gate);
/// Says who a `hello` is from: by its ticket, or else by its token, or else a new player.
std::variant<Pass, Rejection> admit(const net::protocol::Hello& hello, const Gate& gate,
                                    const std::function<std::string()>& new_id);

}  // namespace fairdelve::server
