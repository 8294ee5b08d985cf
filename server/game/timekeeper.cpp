#include "server/game/timekeeper.hpp"

#include <algorithm>
#include <limits>

#include "fairness/deadline.hpp"

namespace fairdelve::server {
namespace {

constexpr base::Millis kLookAtDaemonEveryMs = 500;

/// Until its daemon has answered, a server that has come back can end no game, so that is an outage too.
std::optional<Outage> first_wait_of(const GameState& state, base::Millis now) {
  const Span wait = state.deadline() != nullptr ? state.deadline()->first_wait(now) : Span{};
  if (wait.until <= wait.from) return std::nullopt;
  return Outage{wait.from, wait.until, fairness::void_reasons::kServerDown};
}

}  // namespace

void Timekeeper::note_absence(const std::optional<ServedUntil>& served, base::Millis started_at) {
  ServedUntil last = served.value_or(ServedUntil{last_active_at_});
  const base::Millis skipped_ms = last.skipped_since(started_at);
  const std::optional<base::Millis> step_ms = last.step_until(uptime_.boot());
  last.time -= skipped_ms;
  lead_ms_ = -skipped_ms - step_ms.value_or(0);
  const bool went_back = step_ms.value_or(0) < 0 || now() < std::max(last.time, last_active_at_);
  // A receipt may have been stamped a little after the last sign of life.
  if (now() < last.time) lead_ms_ = last.time + ServedUntil::kWrittenEveryMs - clock_time_;
  lead_ms_ = std::max(lead_ms_, last_active_at_ - clock_time_);
  restart_limits();
  // That sign of life may then be older than the game, so only the game's own counts.
  if (went_back) last.time = last_active_at_;
  // A later turn is a sign of life too, so that the multiplier told with it stands, unless a stall may have
  // come before it.
  if (last_active_at_ - last.time <= kLongestStallMs) last.time = std::max(last.time, last_active_at_);
  last = last.resumed_at(now());
  for (const ServedUntil::Gap& gap : last.gaps) {
    if (gap.until < started_at) continue;
    absences_.push_back(
        {std::min(gap.from, now()), std::min(gap.until, now()), fairness::void_reasons::kServerDown});
  }
}

std::vector<Outage> Timekeeper::absences(const GameState& state) const {
  std::vector<Outage> all = absences_;
  if (const std::optional<Outage> wait = first_wait_of(state, now())) {
    all.push_back({wait->from, std::min(wait->until, now()), wait->reason});
  }
  return all;
}

base::Millis Timekeeper::reveal_limit(const game::Rules& rules) {
  if (limits_start_at_ + rules.reveal_ms <= now()) give_back_outages();
  return limits_start_at_ + rules.reveal_ms;
}

base::Millis Timekeeper::play_limit(const GameState& state) {
  if (const base::Millis limit = unextended_limit(state); limit > now()) return limit;
  give_back_outages();
  return unextended_limit(state);
}

GameEnding Timekeeper::ending_at(base::Millis limit, const GameState& state) const {
  using enum game::Outcome;
  namespace reasons = fairness::void_reasons;
  const ChainDeadline* deadline = state.deadline();
  if (!state.block_lands_at()) {
    return deadline != nullptr ? GameEnding{voided, limit, reasons::kDaemonSilent}
                               : GameEnding{forfeit, limit};
  }
  if (deadline != nullptr && deadline->was_missed()) return {voided, now(), reasons::kServerDown};
  // Or a player who hears of the block early could come back through another node, for that one's stall.
  const bool was_relayed = is_relayed_ && relayed_at_ + state.rules()->payouts.exit_delay_ms <= limit;
  const std::vector<TimeOwed> owed = owed_to(state, was_relayed, limit);
  if (!owed.empty() && limit <= owed.back().until) return {voided, now(), owed.back().reason};
  if (!is_store_healthy()) return {voided, now(), reasons::kStoreUnavailable};
  if (state.engine().is_over() && limit > last_active_at_ + fairness::longest_exit_wait(*state.rules())) {
    return {voided, now(), reasons::kDaemonSilent};
  }
  return {timeout, limit};
}

bool Timekeeper::may_end(base::Millis limit, const GameEnding& ending) const {
  const bool blames_a_player =
      ending.void_reason.empty() || ending.void_reason == fairness::void_reasons::kMissingReveal;
  return !blames_a_player || uptime_.is_known_up_to(is_relayed_, limit - lead_ms_);
}

bool Timekeeper::has_outlasted_exit_delay(const GameState& state) const {
  const base::Millis due_at = exit_due_at(*state.rules());
  if (const ChainDeadline* deadline = state.deadline()) return deadline->clear_until() >= due_at;
  return now() >= due_at && state.block_lands_at() > due_at;
}

SafeTime Timekeeper::safe_time(const GameState& state) const {
  std::vector<Span> spans;
  for (const TimeOwed& owed : owed_to(state, false, now())) spans.push_back({owed.from, owed.until});
  // Other nodes' stalls kept no block away before a seat was relayed.
  for (const TimeOwed& owed : owed_to(state, is_relayed_, now())) {
    spans.push_back({std::max(owed.from, relayed_at_), owed.until});
  }
  if (const ChainDeadline* deadline = state.deadline()) spans.push_back(deadline->late_grace(now()));
  return {state.started_at() + state.rules()->grace_ms, std::move(spans)};
}

bool Timekeeper::take_news_of_safe_time(const GameState& state) {
  const int endings = uptime_.endings();
  const base::Millis waits_until = end_of_daemon_waits(state);
  if (endings == outage_endings_ && waits_until == daemon_waits_until_) return false;
  outage_endings_ = endings;
  daemon_waits_until_ = waits_until;
  const base::Millis ends_at = safe_time(state).ends_at();
  return std::max(std::exchange(safe_until_, ends_at), state.started_at() + state.rules()->grace_ms) !=
         ends_at;
}

std::optional<base::Millis> Timekeeper::next_look_at_daemon(const GameState& state) const {
  if (state.deadline() == nullptr || !state.rules()->payouts.rises()) return std::nullopt;
  if (end_of_daemon_waits(state) > now()) return now() + kLookAtDaemonEveryMs;
  const base::Millis grace_ends_at = state.started_at() + state.rules()->grace_ms;
  return now() < grace_ends_at ? std::optional(grace_ends_at) : std::nullopt;
}

base::Millis Timekeeper::end_of_daemon_waits(const GameState& state) const {
  const ChainDeadline* deadline = state.deadline();
  return deadline == nullptr ? 0
                             : std::max(deadline->late_grace(now()).until, deadline->first_wait(now()).until);
}

std::vector<TimeOwed> Timekeeper::owed_to(const GameState& state, bool is_relayed, base::Millis at) const {
  std::vector<Outage> all = outages(is_relayed);
  if (const std::optional<Outage> wait = first_wait_of(state, now())) all.push_back(*wait);
  return times_owed(std::move(all), state.started_at(), at);
}

base::Millis Timekeeper::unextended_limit(const GameState& state) const {
  if (const std::optional<base::Millis> block = state.block_lands_at()) return *block;
  const game::Rules& rules = *state.rules();
  if (const ChainDeadline* deadline = state.deadline()) {
    base::Millis heard_at = deadline->heard_at() + lead_ms_;
    // To an exit, the answers of a daemon that has fallen behind are as good as none.
    if (state.engine().is_over()) heard_at = std::min(heard_at, exit_due_at(rules));
    return std::max({heard_at, state.started_at(), limits_start_at_}) + rules.daemon_silence_ms;
  }
  if (rules.match) return std::numeric_limits<base::Millis>::max();
  return std::max(last_active_at_, limits_start_at_) + rules.idle_limit_ms;
}

std::vector<Outage> Timekeeper::outages(bool is_relayed) const {
  std::vector<Outage> all = uptime_.outages(is_relayed, clock_time_);
  for (Outage& outage : all) {
    outage.from += lead_ms_;
    outage.until += lead_ms_;
  }
  all.insert(all.end(), absences_.begin(), absences_.end());
  return all;
}

void Timekeeper::give_back_outages() {
  if (!is_store_healthy()) restart_limits();
  for (const Outage& outage : outages(is_relayed_)) {
    limits_start_at_ = std::max(limits_start_at_, outage.until);
  }
}

}  // namespace fairdelve::server
