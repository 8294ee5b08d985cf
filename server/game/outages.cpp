#include "server/game/outages.hpp"

#include <algorithm>

#include "fairness/bodies.hpp"

namespace fairdelve::server {
namespace {

using fairness::void_reasons::kServerDown;
using fairness::void_reasons::kStoreUnavailable;

constexpr std::size_t kMostOutagesKept = 1024;
constexpr std::size_t kMostOutagesPassedOn = 32;

// Every thread, and every waiting write, reports the same stall.
void merge_into(std::deque<Outage>& known, Outage outage) {
  const auto overlaps = [&outage](const Outage& other) {
    return other.reason == outage.reason && other.until >= outage.from && other.from <= outage.until;
  };
  for (const Outage& other : known) {
    if (!overlaps(other)) continue;
    outage.from = std::min(outage.from, other.from);
    outage.until = std::max(outage.until, other.until);
  }
  std::erase_if(known, overlaps);
  if (known.size() == kMostOutagesKept) known.pop_front();
  known.push_back(outage);
}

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

Outages::Outages(std::size_t threads, base::Millis now, base::Boot boot) : boot_(boot), heartbeats_(threads) {
  for (std::atomic<base::Millis>& heartbeat : heartbeats_) heartbeat = now;
}

void Outages::note_heartbeat(std::size_t thread, base::Millis now) {
  // The stall is listed before the heartbeat moves on, so that no reader misses both.
  if (const base::Millis before = heartbeats_[thread]; now - before > kLongestStallMs) {
    const std::scoped_lock lock(mutex_);
    note_past({before, now, kServerDown});
    stall_ended_at_ = now;
  }
  heartbeats_[thread] = now;
}

void Outages::expect_write(base::Millis asked_at) {
  const std::scoped_lock lock(mutex_);
  write_expected_since_ = asked_at;
  has_news_ = false;
}

void Outages::note_write(base::Millis asked_at, base::Millis now, bool stored) {
  const std::scoped_lock lock(mutex_);
  if (write_expected_since_ == asked_at) write_expected_since_.reset();
  if (!stored) {
    const base::Millis from = store_failure_ ? std::min(store_failure_->from, asked_at) : asked_at;
    store_failure_ = {from, now, kStoreUnavailable};
    are_unstored_ = true;
    return;
  }
  if (now - asked_at > kLongestStallMs) note_past({asked_at, now, kStoreUnavailable});
  if (store_failure_ && asked_at >= store_failure_->until) {
    note_past({store_failure_->from, now, kStoreUnavailable});
    store_failure_.reset();
  }
  are_unstored_ = store_failure_.has_value() || has_news_;
}

void Outages::note_stop(base::Millis now) {
  const std::scoped_lock lock(mutex_);
  stopped_at_ = stopped_at_.value_or(now);
}

void Outages::pass_on(const std::vector<Outage>& outages) {
  const std::scoped_lock lock(mutex_);
  for (const Outage& outage : outages) {
    merge_into(passed_on_, outage);
    note_news();
  }
}

void Outages::note_skips(const ServedUntil& served, base::Millis started_at, base::Millis now) {
  std::vector<ServedUntil::Skip> skips = served.skips;
  if (const base::Millis step_ms = served.step_until(boot_).value_or(0); step_ms > 0) {
    skips.push_back({now, step_ms});
  }
  const std::scoped_lock lock(mutex_);
  for (ServedUntil::Skip& skip : skips) {
    skip.at = std::min(skip.at, now);  // After the clock went back, it would be taken for a new game's too.
    if (skip.at > started_at && std::ranges::find(skips_, skip) == skips_.end()) skips_.push_back(skip);
  }
}

std::vector<Outage> Outages::list(base::Millis now) const {
  const base::Millis heartbeat = oldest_heartbeat();
  const std::scoped_lock lock(mutex_);
  std::vector<Outage> all(past_.begin(), past_.end());
  if (now - heartbeat > kLongestStallMs) all.push_back({heartbeat, now, kServerDown});
  if (stopped_at_) all.push_back({*stopped_at_, now, kServerDown});
  if (store_failure_) all.push_back({store_failure_->from, now, kStoreUnavailable});
  if (write_expected_since_ && now - *write_expected_since_ > kLongestStallMs) {
    all.push_back({*write_expected_since_, now, kStoreUnavailable});
  }
  return all;
}

base::Millis Outages::stall_ended_at(base::Millis now) const {
  return now - oldest_heartbeat() > kLongestStallMs ? now : stall_ended_at_.load();
}

bool Outages::are_known_up_to(base::Millis time) const {
  return time - oldest_heartbeat() <= 2 * kHeartbeatEveryMs;
}

bool Outages::are_unstored(base::Millis now) const {
  return now - oldest_heartbeat() > kLongestStallMs || are_unstored_;
}

ServedUntil Outages::served_until(base::Millis now) const {
  ServedUntil served{.time = now, .boot = boot_};
  std::vector<Outage> all = list(now);
  {
    const std::scoped_lock lock(mutex_);
    served.skips = skips_;
    all.insert(all.end(), passed_on_.begin(), passed_on_.end());
  }
  // It may turn into a stall, and the server end, before the next sign of life.
  if (const base::Millis heartbeat = oldest_heartbeat(); now - heartbeat > kLongestStallMs / 2) {
    all.push_back({heartbeat, now, kServerDown});
  }
  std::ranges::sort(all, {}, &Outage::from);
  if (all.size() > kMostOutagesPassedOn) {
    const TimeOwed owed = time_owed(all, 0, now);
    const base::Millis unpaid_from = owed.until < now ? now : owed.from;
    // Forgetting those that are paid, and joining those that aren't, both err in the players' favour.
    const auto last_extra = all.end() - kMostOutagesPassedOn;
    const auto first_unpaid =
        std::ranges::lower_bound(all.begin(), last_extra, unpaid_from, {}, &Outage::from);
    for (auto joined = first_unpaid; joined != last_extra; ++joined) {
      *last_extra = {std::min(joined->from, last_extra->from), std::max(joined->until, last_extra->until)};
    }
    all.erase(all.begin(), last_extra);
  }
  for (const Outage& outage : all) served.gaps.push_back({outage.from, outage.until});
  return served;
}

void Outages::note_past(const Outage& outage) {
  merge_into(past_, outage);
  ++endings_;
  note_news();
}

void Outages::note_news() {
  has_news_ = true;
  are_unstored_ = true;
}

base::Millis Outages::oldest_heartbeat() const {
  base::Millis oldest = heartbeats_.front();
  for (const std::atomic<base::Millis>& heartbeat : heartbeats_) oldest = std::min(oldest, heartbeat.load());
  return oldest;
}

}  // namespace fairdelve::server
