#include "game/deal/deal.hpp"

#include <stdexcept>

#include "game/deal/solver.hpp"
#include "game/rules/generator.hpp"

namespace fairdelve::game {
namespace {

std::optional<Floor> attempt_floor(const Rules& rules, std::string_view level_seed, int depth, int attempt) {
  const Generator& generator = *rules.generator;
  std::optional<Level> level = attempt < kMaxAttempts ? generator.attempt(rules, depth, {level_seed, attempt})
                                                      : generator.fallback(rules, depth);
  if (!level) return std::nullopt;
  return Floor{std::move(*level), Dice(level_seed, "monsters")};
}

void keep_treasure_if_last(Level& level, const Rules& rules, int depth) {
  if (depth < rules.max_depth) level.treasure.reset();
}

}  // namespace

Deal deal(const Rules& rules, std::string_view level_seed, int depth) {
  for (int attempt = 0; attempt <= kMaxAttempts; ++attempt) {
    std::optional<Floor> floor = attempt_floor(rules, level_seed, depth, attempt);
    if (!floor) continue;
    std::optional<std::string> line = find_winning_line(*floor, rules.monster);
    if (!line) continue;
    keep_treasure_if_last(floor->level, rules, depth);
    return {std::move(*floor), std::move(*line), attempt};
  }
  throw std::logic_error("a generator's fallback can't be beaten");
}

Deal deal_again(const Rules& rules, std::string_view level_seed, int depth,
                const std::function<bool(const Level&)>& is_the_one) {
  for (int attempt = 0;; ++attempt) {
    std::optional<Floor> floor = attempt_floor(rules, level_seed, depth, attempt);
    if (!floor) continue;
    keep_treasure_if_last(floor->level, rules, depth);
    if (is_the_one(floor->level) || attempt == kMaxAttempts) return {std::move(*floor), "", attempt};
  }
}

std::string winning_line(const Deal& dealt, const Rules& rules) {
  if (dealt.floor.level.treasure) return dealt.solved_line;
  return find_winning_line(dealt.floor, rules.monster).value_or(dealt.solved_line);
}

}  // namespace fairdelve::game
