#include "server/game/timekeeper.hpp"

#include <algorithm>
#include <limits>
#include <set>

#include "fairness/deadline.hpp"

namespace fairdelve::server {
namespace {

constexpr base::Millis kLookAtDaemonEveryMs = 500;
/// Or a server that restarts without end would fill the store.
constexpr std::size_t kMostEarlierGaps = 256;

bool awaits_first_answer(const GameState& state) {
  return state.deadline() != nullptr && state.deadline()->awaits_first_answer();
}

/// Until its daemon has answered, a server that has come back can end no game, so that is an outage too.
std::optional<Outage> first_wait_of(const GameState& state, base::Millis now) {
  const Span wait = state.deadline() != nullptr ? state.deadline()->first_wait(now) : Span{};
  if (wait.until <= wait.from) return std::nullopt;
  return Outage{wait.from, wait.until, fairness::void_reasons::kServerDown};
}

std::vector<Outage> outages_in(const std::vector<Gap>& gaps) {
  std::vector<Outage> all;
  all.reserve(gaps.size());
  for (const Gap& gap : gaps) {
    all.push_back({gap.from, gap.until, fairness::void_reasons::kServerDown, gap.counts_from});
  }
  return all;
}

/// All that a game has suffered, from its timesheet and from what its server and the other nodes have.
std::vector<Outage> suffered(const Timesheet& sheet, const std::vector<Outage>& of_its_server,
                             const std::vector<Outage>& of_other_nodes) {
  std::vector<Outage> all = outages_in(sheet.gaps);
  const auto add = [&](const std::vector<Outage>& by_the_clock, base::Millis counts_from) {
    for (const Outage& outage : by_the_clock) {
      const base::Millis from = std::max(outage.from + sheet.lead_ms, sheet.taken_up_at);
      const base::Millis until = outage.until + sheet.lead_ms;
      if (until >= from) all.push_back({from, until, outage.reason, counts_from});
    }
  };
  add(of_its_server, 0);
  if (sheet.relayed_at) add(of_other_nodes, *sheet.relayed_at);
  return all;
}

std::vector<Outage> that_count_by(base::Millis time, std::vector<Outage> outages) {
  std::erase_if(outages, [time](const Outage& outage) { return outage.counts_from > time; });
  return outages;
}

}  // namespace

void Timekeeper::note_relayed() {
  if (is_relayed()) return;
  sheet_.relayed_at = now();
  timesheet_due_at_ = now();
}

void Timekeeper::take_up(const StoredGame& stored, base::Millis started_at) {
  const Timesheet earlier = stored.timesheet.value_or(Timesheet{});
  const ServedUntil last = stored.served.value_or(ServedUntil{last_active_at_ - earlier.lead_ms});
  // A later turn is a sign of life too, so that the multiplier told with it stands.
  const base::Millis served_until =
      std::max({last.time + earlier.lead_ms, earlier.taken_up_at, last_active_at_});
  // A receipt may have been stamped a little after it.
  const base::Millis least_lead_ms = served_until + ServedUntil::kWrittenEveryMs - clock_time_;
  const std::optional<base::Millis> step_ms = last.step_until(uptime_.boot());
  sheet_.lead_ms = earlier.lead_ms - step_ms.value_or(0);
  // A clock that was behind has been put right, or this is another machine's.
  if (!step_ms && least_lead_ms <= 0) sheet_.lead_ms = std::min<base::Millis>(sheet_.lead_ms, 0);
  if (now() < served_until) sheet_.lead_ms = least_lead_ms;

  std::vector<Outage> all = suffered(earlier, outages_in(last.gaps), outages_in(last.gaps_of_other_nodes));
  all.push_back({served_until, now()});
  std::erase_if(all, [started_at](const Outage& outage) { return outage.until < started_at; });
  for (Outage& outage : all) outage.until = std::min(outage.until, now());
  sheet_.gaps = gaps_of(std::move(all), now(), kMostEarlierGaps);
  sheet_.taken_up_at = now();
  timesheet_due_at_ = now();
  restart_limits();
}

std::vector<Outage> Timekeeper::outages() const {
  return suffered(sheet_, uptime_.outages(clock_time_),
                  is_relayed() ? uptime_.stalls_of_other_nodes(clock_time_) : std::vector<Outage>());
}

std::optional<base::Millis> Timekeeper::timesheet_due_at(const GameState& state) const {
  if (!timesheet_due_at_ && is_timesheet_waiting_ && !awaits_first_answer(state)) return now();
  return timesheet_due_at_;
}

Timesheet Timekeeper::timesheet(const GameState& state) const {
  Timesheet sheet = sheet_;
  if (const std::optional<Outage> wait = first_wait_of(state, now())) {
    // It is stored without an end, or it would have to be stored again and again.
    sheet.gaps.push_back({wait->from, awaits_first_answer(state) ? base::kMaxSafeInteger : wait->until});
  }
  return sheet;
}

void Timekeeper::note_timesheet_sent(const GameState& state) {
  timesheet_due_at_.reset();
  is_timesheet_waiting_ = awaits_first_answer(state);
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
  const base::Millis relayed_by = limit - state.rules()->payouts.exit_delay_ms;
  const std::vector<TimeOwed> owed =
      times_owed(that_count_by(relayed_by, outages_of(state)), state.started_at(), limit);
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
  return !blames_a_player || uptime_.is_known_up_to(is_relayed(), limit - lead_ms());
}

bool Timekeeper::has_outlasted_exit_delay(const GameState& state) const {
  const base::Millis due_at = exit_due_at(*state.rules());
  if (const ChainDeadline* deadline = state.deadline()) return deadline->clear_until() >= due_at;
  return now() >= due_at && state.block_lands_at() > due_at;
}

SafeTime Timekeeper::safe_time(const GameState& state) const {
  const std::vector<Outage> all = outages_of(state);
  std::set<base::Millis> times;
  for (const Outage& outage : all) times.insert(outage.counts_from);
  std::vector<Span> spans;
  for (const base::Millis time : times) {
    for (const TimeOwed& owed : times_owed(that_count_by(time, all), state.started_at(), now())) {
      spans.push_back({std::max(owed.from, time), owed.until});
    }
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

std::vector<Outage> Timekeeper::outages_of(const GameState& state) const {
  std::vector<Outage> all = outages();
  if (const std::optional<Outage> wait = first_wait_of(state, now())) all.push_back(*wait);
  return all;
}

base::Millis Timekeeper::unextended_limit(const GameState& state) const {
  if (const std::optional<base::Millis> block = state.block_lands_at()) return *block;
  const game::Rules& rules = *state.rules();
  if (const ChainDeadline* deadline = state.deadline()) {
    base::Millis heard_at = deadline->heard_at() + lead_ms();
    // To an exit, the answers of a daemon that has fallen behind are as good as none.
    if (state.engine().is_over()) heard_at = std::min(heard_at, exit_due_at(rules));
    return std::max({heard_at, state.started_at(), limits_start_at_}) + rules.daemon_silence_ms;
  }
  if (rules.match) return std::numeric_limits<base::Millis>::max();
  return std::max(last_active_at_, limits_start_at_) + rules.idle_limit_ms;
}

void Timekeeper::give_back_outages() {
  if (!is_store_healthy()) restart_limits();
  for (const Outage& outage : outages()) {
    limits_start_at_ = std::max(limits_start_at_, outage.until);
  }
}

}  // namespace fairdelve::server
