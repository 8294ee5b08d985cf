#pragma once

#include "fairness/statement.hpp"
#include "game/rules.hpp"

/// Real games, made in process.
namespace fairdelve::bench {

/// Two levels of the `normal` preset, and otherwise the defaults.
game::SharedRules normal_rules();

/// Sealed, and played along its winning line until that ends or the block lands.
fairness::Proof make_game(const game::SharedRules& rules, const base::SigningKey& key);

}  // namespace fairdelve::bench
