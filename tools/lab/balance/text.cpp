#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/wording.hpp"
#include "fairness/log/leaf.hpp"
#include "game/core/dice.hpp"
#include "game/rules/generator.hpp"
#include "tools/lab/balance/report.hpp"
#include "tools/lab/rules_file.hpp"

namespace fairdelve::lab {
namespace {

std::string share_cell(const Estimate& share) {
  return fmt::format("{} ({:.1f}–{:.1f})", percent_text(share.value), 100 * share.low, 100 * share.high);
}

std::string number_cell(const Estimate& number, int places) {
  return fmt::format("{0:.{3}f} ({1:.{3}f}–{2:.{3}f})", number.value, number.low, number.high, places);
}

/// Each figure's name and value.
std::vector<std::pair<std::string, std::string>> cells_of(const Figures& figures) {
  return {
      {"Runs", std::to_string(figures.runs)},
      {"Pace", fmt::format("{} ms", figures.pace_ms)},
      {"House win rate", share_cell(figures.house_win_rate)},
      {"Return to player", number_cell(figures.return_to_player, 3)},
      {"Prize of an escape", figures.prize ? number_cell(*figures.prize, 3) : "none"},
      {"Escapes", share_cell(figures.escapes)},
      {"Safe exits", share_cell(figures.extractions)},
      {"Catches", share_cell(figures.catches)},
      {"Time-outs", share_cell(figures.timeouts)},
      {"Stuck", fmt::format("{:.0f}", figures.stuck.value * figures.runs)},
      {"Seconds to escape", figures.seconds_to_escape ? number_cell(*figures.seconds_to_escape, 1) : "none"}};
}

std::string with_warning(const std::string& table, const std::string& warning) {
  return fmt::format("{}\n{}\n{}", table, kOneGeneratorOnly,
                     warning.empty() ? "" : "\nWARNING: " + warning + '\n');
}

/// Fixed odds are judged by what the players get, since the ceiling is then just the top prize.
std::string warning_of_rises(const game::Rules& rules) {
  if (!rules.payouts.rises() && rules.payouts.caught_milli <= game::kMilli) return "";
  if (rules.can_be_outrun()) {
    return "a player who hears of a block before your daemon does can leave in time, and beat the ceiling.\n"
           "The server takes no bet on that unless EXIT_DELAY_MS is above 0.";
  }
  const double ceiling = ceiling_of(rules);
  if (ceiling <= 1) return "";
  return fmt::format(
      "a player who picks the best ending and moment gets back up to {:.3f} for each 1.\nNobody would "
      "with every multiplier and rise at 1 or less.",
      ceiling);
}

std::string prize_text(game::Prize prize) {
  const std::string base = game::spell_thousandths(prize.base_milli);
  return prize.rise_milli == 0 ? base
                               : fmt::format("{} + {}x", base, game::spell_thousandths(prize.rise_milli));
}

}  // namespace

std::string percent_text(double share) {
  return fmt::format("{:.1f}%", 100 * share);
}

std::string setting_of(const game::Rules& rules) {
  const std::string block = rules.block_source == game::BlockSource::none
                                ? "with no block"
                                : fmt::format("against a {} block every {} s", rules.chain,
                                              game::spell_thousandths(rules.block_time_ms));
  const game::Payouts& payouts = rules.payouts;
  return fmt::format("{}, {}, {}, paying {} or {} with the treasure{}{}", rules.generator->name,
                     base::counted(rules.max_depth, "level"), block, prize_text(payouts.escape),
                     prize_text(payouts.treasure), payouts.rises() ? " after x block times" : "",
                     payouts.caught_milli > 0
                         ? ", and " + game::spell_thousandths(payouts.caught_milli) + " when caught"
                         : "");
}

std::string rules_text(const game::Rules& rules) {
  return fmt::format("{}\nRule set: {}", rules_in_short(options_for(*rules.generator), rules.values),
                     fairness::rule_set_id(rules.json));
}

std::string ceiling_text(const game::Rules& rules) {
  return fmt::format(
      "Ceiling {:.3f}: on any generator, no player gets back more without knowing the deadline.",
      ceiling_of(rules));
}

std::vector<Row> rows_of(const Balance& balance) {
  std::array players = kPlayers;
  std::ranges::sort(players, {},
                    [&](Player player) { return std::pair(player != balance.sampling.player, player); });
  std::vector<Row> rows{{"Player"}};
  for (const Player player : players) {
    rows.front().emplace_back(name_of(player));
    std::size_t row = 0;
    for (const auto& [name, value] : cells_of(balance.figures(player))) {
      if (++row == rows.size()) rows.push_back({name});
      rows[row].push_back(value);
    }
  }
  return rows;
}

std::vector<Row> rows_of(std::span<const Pairing> pairings) {
  std::vector<Row> rows{{"Preset", "Chain", "Levels", "Target"}};
  for (const std::string_view name : kPlayerNames) rows.front().emplace_back(name);
  rows.front().insert(rows.front().end(), {"Prize", "Ceiling"});
  const bool has_fixed_odds = !pairings.front().balance.rules->payouts.rises();
  if (has_fixed_odds) rows.front().emplace_back("Safe multipliers");
  for (const auto& [preset, chain, target_percent, balance, overridden] : pairings) {
    Row row{std::string(preset), std::string(chain), std::to_string(balance.rules->max_depth),
            fmt::format("{}%", target_percent)};
    for (const Player player : kPlayers) {
      const Figures figures = balance.figures(player);
      const Estimate rate = figures.house_win_rate;
      row.push_back(fmt::format("{} ±{:.1f}, {:.2f}", percent_text(rate.value), 50 * (rate.high - rate.low),
                                figures.return_to_player.value));
    }
    const std::optional<Estimate> prize = balance.figures(balance.sampling.player).prize;
    row.push_back(prize ? fmt::format("{:.2f}", prize->value) : "none");
    row.push_back(fmt::format("{:.3f}", ceiling_of(*balance.rules)));
    if (has_fixed_odds) {
      const std::optional<Multipliers> safe = balance.safe_multipliers();
      row.push_back(safe ? fmt::format("{}, {}", game::spell_thousandths(safe->escape_milli),
                                       game::spell_thousandths(safe->treasure_milli))
                         : "as they are");
    }
    rows.push_back(std::move(row));
  }
  return rows;
}

std::string warning_of(const Balance& balance) {
  if (std::string warning = warning_of_rises(*balance.rules); !warning.empty()) return warning;
  const std::optional<Multipliers> safe = balance.safe_multipliers();
  if (!safe) return "";
  const Player player = balance.strongest();
  const Estimate paid = balance.figures_at_the_cooldown(player).return_to_player;
  return fmt::format(
      "{}, moving at the cooldown, {} more than its stake: {} for each 1.\nIt wouldn't with "
      "DUNGEON_GENERATORS={} ESCAPE_MULTIPLIER={} TREASURE_MULTIPLIER={}.",
      name_of(player), paid.low > 1 ? "gets back" : "may get back", number_cell(paid, 2),
      balance.rules->generator->name, game::spell_thousandths(safe->escape_milli),
      game::spell_thousandths(safe->treasure_milli));
}

std::string warning_of(std::span<const Pairing> pairings) {
  std::vector<std::string> warnings;
  if (const auto& overridden = pairings.front().overridden; !overridden.empty()) {
    warnings.push_back(
        fmt::format("your settings or RULES_FILE override {} in every row.", fmt::join(overridden, ", ")));
  }
  if (std::string warning = warning_of_rises(*pairings.front().balance.rules); !warning.empty()) {
    warnings.push_back(std::move(warning));
  }
  const auto exposed = std::ranges::count_if(
      pairings, [](const Pairing& pairing) { return pairing.balance.safe_multipliers().has_value(); });
  if (exposed > 0) {
    warnings.push_back(
        fmt::format("{} {} of these {}, expert gets back more than its stake, or may.\nIt wouldn't with the "
                    "last column as "
                    "ESCAPE_MULTIPLIER and TREASURE_MULTIPLIER.",
                    warnings.empty() ? "in" : "In", exposed, pairings.size()));
  }
  return fmt::to_string(fmt::join(warnings, "\n"));
}

std::string as_text(const Balance& balance) {
  return with_warning(
      fmt::format("Balance of {}\n{}\nIn brackets, the 95% interval\n\n{}\n{}", setting_of(*balance.rules),
                  rules_text(*balance.rules), in_columns(rows_of(balance)), ceiling_text(*balance.rules)),
      warning_of(balance));
}

std::string as_text(std::span<const Pairing> pairings) {
  return with_warning(
      fmt::format("Balance of {}: each player's house win rate, its 95% interval, and the return to player\n"
                  "Prize is what an escape of {} pays on average\n\n{}",
                  pairings.front().balance.rules->generator->name,
                  name_of(pairings.front().balance.sampling.player), in_columns(rows_of(pairings))),
      warning_of(pairings));
}

}  // namespace fairdelve::lab
