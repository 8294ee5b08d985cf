#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/game/wager.hpp"

namespace fairdelve::server {

struct TicketPolicy {
  std::string secret;  ///< Empty if the server takes no tickets.
  bool is_required = false;
  std::string audience;  ///< Empty for any.
  bool allows_beatable_odds = false;
};

/// What the operator's site says of a player. It comes as a JSON Web Token under HS256, so that any site has
/// a library for it.
struct Ticket {
  std::string player_id;
  std::optional<std::string> name;
  SharedWager wager;
  base::Millis begins_at = 0;
  base::Millis expires_at = 0;
};

// Both throw InputError with the cause.
/// Checks all but its times.
Ticket read_ticket(std::string_view text, const TicketPolicy& policy);
/// A bet that was issued before `bets_known_from` is refused.
void check_times(const Ticket& ticket, base::Millis now, base::Millis bets_known_from);

/// Whether a ticket's `sub`, or a bet's `id`, may be this.
bool is_id(std::string_view text);

}  // namespace fairdelve::server
