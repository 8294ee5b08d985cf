#include "server/game/outages.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "fairness/bodies.hpp"

namespace fairdelve::server {
namespace {

using fairness::void_reasons::kServerDown;
using fairness::void_reasons::kStoreUnavailable;

constexpr std::size_t kMostOutagesKept = 1024;
constexpr std::size_t kMostGapsInASign = 32;

}  // namespace

std::vector<TimeOwed> times_owed(std::vector<Outage> outages, base::Millis since, base::Millis at) {
  std::ranges::sort(outages, {}, &Outage::from);
  std::vector<TimeOwed> all;
  base::Millis counted_until = since;
  for (const Outage& outage : outages) {
    if (outage.from > at || outage.until < since) continue;
    const base::Millis from = std::max(outage.from, counted_until);
    counted_until = std::max(counted_until, outage.until);
    if (all.empty() || from > all.back().until) all.push_back({from, from, outage.reason});
    // A stall holds up the writes too, and is then the cause of both.
    if (outage.reason == kServerDown) all.back().reason = outage.reason;
    all.back().until += 2 * (counted_until - from);
  }
  return all;
}

TimeOwed time_owed(std::vector<Outage> outages, base::Millis since, base::Millis at) {
  const std::vector<TimeOwed> all = times_owed(std::move(outages), since, at);
  return all.empty() ? TimeOwed{} : all.back();
}

std::vector<Gap> gaps_of(std::vector<Outage> outages, base::Millis now, std::size_t most) {
  std::ranges::sort(outages, {}, &Outage::from);
  if (outages.size() > most) {
    const TimeOwed owed = time_owed(outages, 0, now);
    const base::Millis unpaid_from = owed.until < now ? now : owed.from;
    // Forgetting those that are paid, and joining those that aren't, both err in the players' favour.
    const auto last_extra = outages.end() - static_cast<std::ptrdiff_t>(most);
    const auto first_unpaid =
        std::ranges::lower_bound(outages.begin(), last_extra, unpaid_from, {}, &Outage::from);
    for (auto joined = first_unpaid; joined != last_extra; ++joined) {
      last_extra->from = std::min(joined->from, last_extra->from);
      last_extra->until = std::max(joined->until, last_extra->until);
      last_extra->counts_from = std::min(joined->counts_from, last_extra->counts_from);
    }
    outages.erase(outages.begin(), last_extra);
  }
  std::vector<Gap> gaps;
  gaps.reserve(outages.size());
  for (const Outage& outage : outages) gaps.push_back({outage.from, outage.until, outage.counts_from});
  return gaps;
}

Outages::Outages(std::size_t threads, base::Millis now, base::Boot boot) : boot_(boot), pulses_(threads) {
  for (std::atomic<base::Millis>& pulse : pulses_) pulse = now;
}

void Outages::note_pulse(std::size_t thread, base::Millis now) {
  // The stall is listed before the pulse moves on, so that no reader misses both.
  if (const base::Millis before = pulses_[thread]; now - before > kLongestStallMs) {
    const std::scoped_lock lock(mutex_);
    note_past({before, now, kServerDown});
    stall_ended_at_ = now;
  }
  pulses_[thread] = now;
}

void Outages::expect_write(base::Millis asked_at) {
  const std::scoped_lock lock(mutex_);
  write_expected_since_ = asked_at;
}

void Outages::note_write(base::Millis asked_at, base::Millis now, bool stored) {
  const std::scoped_lock lock(mutex_);
  if (write_expected_since_ == asked_at) write_expected_since_.reset();
  if (!stored) {
    const base::Millis from = store_failure_ ? std::min(store_failure_->from, asked_at) : asked_at;
    store_failure_ = {from, now, kStoreUnavailable};
    ++refusals_;
    return;
  }
  if (now - asked_at > kLongestStallMs) note_past({asked_at, now, kStoreUnavailable});
  if (store_failure_ && asked_at >= store_failure_->until) {
    note_past({store_failure_->from, now, kStoreUnavailable});
    store_failure_.reset();
  }
}

void Outages::note_stop(base::Millis now) {
  const std::scoped_lock lock(mutex_);
  stopped_at_ = stopped_at_.value_or(now);
}

std::vector<Gap> Outages::gaps(base::Millis now) const {
  return gaps_of(list(now, kLongestUntoldHoldUpMs), now, kMostGapsInASign);
}

bool Outages::is_store_failing() const {
  const std::scoped_lock lock(mutex_);
  return store_failure_.has_value();
}

std::vector<Outage> Outages::list(base::Millis now, base::Millis longest_hold_up_ms) const {
  const base::Millis pulse = oldest_pulse();
  const std::scoped_lock lock(mutex_);
  std::vector<Outage> all(past_.begin(), past_.end());
  if (now - pulse > longest_hold_up_ms) all.push_back({pulse, now, kServerDown});
  if (stopped_at_) all.push_back({*stopped_at_, now, kServerDown});
  if (store_failure_) all.push_back({store_failure_->from, now, kStoreUnavailable});
  if (write_expected_since_ && now - *write_expected_since_ > longest_hold_up_ms) {
    all.push_back({*write_expected_since_, now, kStoreUnavailable});
  }
  return all;
}

// Every thread, and every waiting write, reports the same stall.
void Outages::note_past(Outage outage) {
  const auto overlaps = [&outage](const Outage& other) {
    return other.reason == outage.reason && other.until >= outage.from && other.from <= outage.until;
  };
  for (const Outage& other : past_) {
    if (!overlaps(other)) continue;
    outage.from = std::min(outage.from, other.from);
    outage.until = std::max(outage.until, other.until);
  }
  std::erase_if(past_, overlaps);
  if (past_.size() == kMostOutagesKept) past_.pop_front();
  past_.push_back(outage);
  ++endings_;
}

base::Millis Outages::oldest_pulse() const {
  base::Millis oldest = base::kMaxSafeInteger;
  for (const std::atomic<base::Millis>& pulse : pulses_) oldest = std::min(oldest, pulse.load());
  return oldest;
}

}  // namespace fairdelve::server
