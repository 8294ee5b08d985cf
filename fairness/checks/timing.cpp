#include "base/text.hpp"
#include "base/wording.hpp"
#include "fairness/checks/checks.hpp"
#include "fairness/deadline.hpp"

namespace fairdelve::fairness {
namespace {

void check_times(const Evidence& evidence) {
  if (evidence.promise.started_at < evidence.offer.issued_at) {
    fail(Fault::bad_times, "the game started before its offer");
  }
  if (const auto& roster = evidence.roster; roster && (roster->sealed_at < evidence.offer.issued_at ||
                                                       roster->sealed_at > evidence.promise.started_at)) {
    fail(Fault::bad_times, "the roster wasn't sealed between the offer and the start");
  }
  if (evidence.duration_ms() < 0) fail(Fault::bad_times, "the game ended before it started");
  const std::size_t moves = evidence.turns();
  if (const auto& match = evidence.rules().match) {
    if (moves > 0 &&
        match->countdown_ms + (static_cast<base::Millis>(moves) * match->tick_ms) > evidence.duration_ms()) {
      fail(Fault::too_fast, "the countdown and {} don't fit in {} at one every {} ms",
           base::counted(moves, "tick"), base::seconds(evidence.duration_ms()), match->tick_ms);
    }
    return;
  }
  const int cooldown_ms = evidence.rules().move_cooldown_ms;
  const base::Millis play_ms =
      evidence.result.exit_at.value_or(evidence.result.ended_at) - evidence.promise.started_at;
  if ((static_cast<base::Millis>(moves) - 1) * cooldown_ms > play_ms) {
    fail(Fault::too_fast, "{} don't fit in {} at one every {} ms", base::counted(moves, "move"),
         base::seconds(play_ms), cooldown_ms);
  }
}

/// A block may overturn the moves' ending only within the exit delay, and the wait for a daemon's answer.
void check_exit(const Evidence& evidence, std::vector<std::string>& doubts) {
  const std::optional<base::Millis> exit_at = evidence.result.exit_at;
  const bool is_overturned = evidence.awaited_exit_delay && evidence.ended_from_outside;
  if (exit_at && !is_overturned) fail(Fault::bad_exit, "it has an exitAt, and no ending was overturned");
  if (!is_overturned) return;
  if (!exit_at) fail(Fault::bad_exit, "its last move's ending was overturned, and it has no exitAt");
  const base::Millis waited_ms = evidence.result.ended_at - *exit_at;
  if (*exit_at < evidence.promise.started_at || waited_ms < 0) {
    fail(Fault::bad_exit, "its exitAt isn't within the game");
  }
  if (const base::Millis most_ms = longest_exit_wait(evidence.rules());
      evidence.is_lost_to_block() && waited_ms > most_ms) {
    fail(Fault::bad_exit, "its block landed {} after its last move, whose ending stands after {}",
         base::seconds(waited_ms), base::seconds(most_ms));
  }
  if (evidence.is_lost_to_block() && is_overturned_late(waited_ms, evidence.rules().payouts.exit_delay_ms)) {
    doubts.push_back(
        fmt::format("The block came {} after the last move. Unless its daemon was slow, the server held that "
                    "move's ending back.",
                    base::seconds(waited_ms)));
  }
}

void check_reason(const Evidence& evidence) {
  const std::string& reason = evidence.result.reason;
  if (!evidence.is_void()) {
    if (!reason.empty()) fail(Fault::bad_void, "it gives a reason for being void, and isn't void");
  } else if (reason == void_reasons::kLevelMismatch) {
    if (!evidence.could_descend) {
      fail(Fault::bad_void, "it is void for a wrong level, but no step could have descended to one");
    }
  } else if (reason == void_reasons::kDaemonSilent) {
    if (evidence.rules().block_source != game::BlockSource::daemon) {
      fail(Fault::bad_void, "it is void for a silent daemon, and its rules follow none");
    }
  } else if (reason != void_reasons::kServerDown && reason != void_reasons::kStoreUnavailable) {
    fail(Fault::bad_void, "it is void for no known reason: {}", base::quote(reason));
  }
}

std::string check_void(const Evidence& evidence, std::optional<base::Millis> block_ms) {
  const std::string& reason = evidence.result.reason;
  if (reason == void_reasons::kLevelMismatch) {
    if (block_ms && evidence.duration_ms() >= *block_ms) {
      fail(Fault::bad_void, "it is void for a descent after its block");
    }
    return kVoidForMismatch;
  }
  if (!block_ms) fail(Fault::bad_void, "it is void for a missed deadline, and its rules have none");
  if (evidence.duration_ms() < *block_ms) {
    fail(Fault::bad_void, "it was voided after {}, before its block at {}",
         base::seconds(evidence.duration_ms()), base::seconds(*block_ms));
  }
  return fmt::format("void: the server says that it was {} around when the block landed, at {}",
                     reason == void_reasons::kServerDown ? "down" : "refusing moves",
                     base::seconds(*block_ms));
}

}  // namespace

std::string check_deadline(const Evidence& evidence, std::vector<std::string>& doubts) {
  check_exit(evidence, doubts);
  check_times(evidence);
  check_reason(evidence);
  if (evidence.rules().block_source == game::BlockSource::daemon) return check_real_block(evidence);
  if (!evidence.blocks().empty()) {
    fail(Fault::bad_block, "it names a chain's block, and its rules follow no daemon");
  }
  const std::optional<base::Millis> block_ms = simulated_block_delay(evidence.rules(), evidence.master_seed);
  if (evidence.is_void()) return check_void(evidence, block_ms);

  const base::Millis duration_ms = evidence.duration_ms();
  if (evidence.is_lost_to_block()) {
    if (!block_ms) fail(Fault::false_timeout, "it timed out, and its rules have no block");
    if (duration_ms != *block_ms) {
      fail(Fault::false_timeout, "it timed out after {}, and the seeds land its block at {}",
           base::seconds(duration_ms), base::seconds(*block_ms));
    }
    return fmt::format("the block landed at {}, as the seeds say", base::seconds(*block_ms));
  }
  if (!block_ms) return "these rules have no block to race";
  if (duration_ms >= *block_ms) {
    fail(Fault::missed_block, "it went on for {}, past its block at {}", base::seconds(duration_ms),
         base::seconds(*block_ms));
  }
  if (evidence.awaited_exit_delay && duration_ms + evidence.rules().payouts.exit_delay_ms >= *block_ms) {
    fail(Fault::bad_exit, "its block landed at {}, within the exit delay of its last move",
         base::seconds(*block_ms));
  }
  return fmt::format("it ended before its block, which the seeds land at {}", base::seconds(*block_ms));
}

}  // namespace fairdelve::fairness
