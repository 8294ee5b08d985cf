#include "server/session/admission.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/hash.hpp"

namespace fairdelve::server {
namespace {

using net::protocol::ErrorCode;

/// A token that comes from a ticket runs out, so that the site gets to say no again.
constexpr base::Millis kTicketTokenMs = 12 * 3'600'000;
/// Between the player and that time. No player's id holds it.
constexpr char kExpiryMark = '~';

/// It also names the secret, without giving it away, so that a new secret ends the tokens of the old.
Pass ticket_pass(const std::string& id, base::Millis expires_at, const KeyRing& keys,
                 const TicketPolicy& tickets) {
  const std::string secret_name = base::sha256_hex(keys.token_for(tickets.secret)).substr(0, 16);
  return {.player_id = id,
          .token = keys.token_for(fmt::format("{0}{1}{2}{1}{3}", id, kExpiryMark, expires_at, secret_name)),
          .expires_at = expires_at};
}

std::variant<Pass, Rejection> by_token(const std::string& token, const KeyRing& keys,
                                       const TicketPolicy& tickets, base::Millis now) {
  const std::optional<std::string> bearer = keys.player_of(token);
  if (!bearer) return Rejection{ErrorCode::bad_token, "This server didn't issue that token."};
  const std::size_t mark = bearer->find(kExpiryMark);
  if (mark == std::string::npos && !tickets.is_required) return Pass{*bearer, token};
  if (mark == std::string::npos || tickets.secret.empty()) {
    return Rejection{ErrorCode::bad_token, "That token is no longer good."};
  }
  Pass pass = ticket_pass(bearer->substr(0, mark), std::stoll(bearer->substr(mark + 1)), keys, tickets);
  if (pass.token != token || pass.expires_at <= now) {
    return Rejection{ErrorCode::bad_ticket, std::string(kTicketRanOut)};
  }
  return pass;
}

}  // namespace

std::variant<Pass, Rejection> admit_by_ticket(const std::string& text, const Gate& gate) try {
  if (gate.tickets.secret.empty()) return Rejection{ErrorCode::bad_ticket, "This server takes no tickets."};
  Ticket ticket = read_ticket(text, gate.tickets);
  check_times(ticket, gate.now, gate.bets_known_from);
  Pass pass = ticket_pass(ticket.player_id, gate.now + kTicketTokenMs, gate.keys, gate.tickets);
  pass.name = std::move(ticket.name);
  pass.wager = std::move(ticket.wager);
  return pass;
} catch (const base::InputError& error) {
  return Rejection{ErrorCode::bad_ticket, fmt::format("The ticket is refused: {}.", error.what())};
}

std::variant<Pass, Rejection> admit(const net::protocol::Hello& hello, const Gate& gate,
                                    const std::function<std::string()>& new_id) {
  if (hello.ticket) return admit_by_ticket(*hello.ticket, gate);
  if (hello.token) return by_token(*hello.token, gate.keys, gate.tickets, gate.now);
  if (gate.tickets.is_required) {
    return Rejection{ErrorCode::bad_ticket,
                     "This server needs a ticket. Open the game from the operator's site."};
  }
  const std::string id = new_id();
  return Pass{id, gate.keys.token_for(id), /*is_new=*/true};
}

}  // namespace fairdelve::server
