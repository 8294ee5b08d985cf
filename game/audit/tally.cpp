#include "game/audit/tally.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace fairdelve::game::audit {

void Tally::add(Value value, Sample sample) {
  Group& group = groups_.try_emplace(value, Group{0, sample, sample}).first->second;
  ++group.count;
  group.first = std::min(group.first, sample);
  group.last = std::max(group.last, sample);
  ++count_;
}

Verdict Tally::verdict() const {
  if (count_ == 0) return Verdict::unmeasured;
  if (!figure_.least && !figure_.most && !figure_.below) return Verdict::informs;
  const Value value = measured();
  const bool is_met = value >= figure_.least.value_or(value) && value <= figure_.most.value_or(value) &&
                      (!figure_.below || value < *figure_.below);
  return is_met ? Verdict::met : Verdict::missed;
}

Value Tally::measured() const {
  base::expect(count_ > 0, "a summary needs a level");
  const Value lowest = groups_.begin()->first;
  const Value highest = groups_.rbegin()->first;
  switch (figure_.summary) {
    case Summary::mean:
      return quotient(sum(), count_);
    case Summary::median:
      return percentile(50).value;
    case Summary::least:
      return lowest;
    case Summary::most:
      return highest;
    case Summary::spread:
      return lowest == highest ? whole(1) : quotient(whole(highest), std::max<Value>(lowest, 1));
    case Summary::variety:
      return whole(std::ssize(groups_));
    case Summary::repeats:
      return whole(count_ - std::ssize(groups_));
    case Summary::percentile_99:
      return percentile(99).value;
    case Summary::total:
      break;
  }
  return sum();
}

Example Tally::percentile(int percentage) const {
  base::expect(count_ > 0 && percentage <= 100, "a percentile needs a level");
  auto group = groups_.begin();
  for (std::int64_t passed = group->second.count; 100 * passed < percentage * count_;) {
    passed += (++group)->second.count;
  }
  return {group->second.first, group->first};
}

Example Tally::worst() const {
  base::expect(count_ > 0, "there is no worst of no levels");
  if (!counts_kinds(figure_)) return percentile(is_worst_when_low() ? 0 : 100);
  const auto count_of = [](const auto& group) { return group.second.count; };
  // Variety hangs on its rarest value, and most repeats are of the commonest.
  const auto group = figure_.summary == Summary::variety ? std::ranges::min_element(groups_, {}, count_of)
                                                         : std::ranges::max_element(groups_, {}, count_of);
  return {group->second.last, group->first};
}

Value Tally::sum() const {
  Value total = 0;
  for (const auto& [value, group] : groups_) total += value * group.count;
  return total;
}

// Down, unless that would hide a miss: one bad level in a million still lifts a mean above 0.
Value Tally::quotient(Value dividend, Value divisor) const {
  const Value remainder = dividend % divisor;
  const Value rounded = (dividend / divisor) - (remainder < 0 ? 1 : 0);
  return rounded == figure_.most && remainder != 0 ? rounded + 1 : rounded;
}

bool Tally::is_worst_when_low() const {
  if (figure_.summary == Summary::least) return true;
  if (figure_.summary == Summary::most || figure_.summary == Summary::percentile_99) return false;
  const std::optional<Value> ceiling = figure_.most ? figure_.most : figure_.below;
  const bool is_on_their_scale = figure_.summary != Summary::spread;
  if (is_on_their_scale && figure_.least.has_value() != ceiling.has_value()) return !ceiling;

  const Value lowest = groups_.begin()->first;
  const Value highest = groups_.rbegin()->first;
  if (is_on_their_scale && figure_.least && ceiling) {
    if (verdict() == Verdict::missed) return measured() < *figure_.least;
    return *figure_.least - lowest > highest - *ceiling;
  }
  const Value median = percentile(50).value;
  return median - lowest > highest - median;
}

}  // namespace fairdelve::game::audit
