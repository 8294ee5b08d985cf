#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "tools/lab/balance/balance.hpp"
#include "tools/lab/output.hpp"

/// Balances in words, as JSON and as a page.
namespace fairdelve::lab {

inline constexpr std::string_view kOneGeneratorOnly =
    "These figures are for one generator. Players can choose any in DUNGEON_GENERATORS.";

/// "55.0%"
std::string percent_text(double share);
/// "rooms, 2 levels, against a WOW block every 300 s"
std::string setting_of(const game::Rules& rules);
/// Every option, and the id under which a server lists games of these rules.
std::string rules_text(const game::Rules& rules);
/// What no strategy can beat, in a sentence.
std::string ceiling_text(const game::Rules& rules);
/// Each begins with its headings.
std::vector<Row> rows_of(const Balance& balance);
std::vector<Row> rows_of(std::span<const Pairing> pairings);
/// What an operator with stakes must know. Empty if no player is known to profit.
std::string warning_of(const Balance& balance);
std::string warning_of(std::span<const Pairing> pairings);

std::string as_text(const Balance& balance);
std::string as_text(std::span<const Pairing> pairings);

base::Json balance_to_json(const Balance& balance);
base::Json pairings_to_json(std::span<const Pairing> pairings);

/// `pairings` may be empty.
std::string as_html(const Balance& balance, std::span<const Balance> depths,
                    std::span<const Pairing> pairings);

}  // namespace fairdelve::lab
