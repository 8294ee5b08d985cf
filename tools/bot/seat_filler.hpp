#pragma once

#include <memory>
#include <span>

#include "tools/bot/player.hpp"

namespace fairdelve::bot {

/// Answers a `match_lobby` that one of a team has got. The first of the team waits in the queue, and the
/// reserves join only once somebody else has, so that they don't start without them.
void fill_seats(std::span<const std::shared_ptr<Player>> team, Player& told, const base::JsonField& lobby);

}  // namespace fairdelve::bot
