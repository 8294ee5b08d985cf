#pragma once

#include "net/protocol/client_messages.hpp"
#include "server/lobby/lobby.hpp"

/// Checks the fields of a client's messages, and says what they ask for. Each throws InputError, naming the
/// field.
namespace fairdelve::server {

void check_fields(const net::protocol::Hello& hello);
void check_fields(const net::protocol::Rename& rename);
void check_fields(const net::protocol::Seal& seal);
void check_fields(const net::protocol::Start& start);

Command command_in(const net::protocol::PlayerMove& move);
game::SharedRules rules_in(const net::protocol::OfferRequest& request, const RulesOnOffer& on_offer);
MatchWish wish_in(const net::protocol::MatchJoin& join, const RulesOnOffer& on_offer, const Lobby& lobby,
                  std::string stake);

}  // namespace fairdelve::server
