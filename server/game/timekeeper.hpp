#pragma once

#include <optional>
#include <utility>

#include "server/game/game_state.hpp"
#include "server/game/safe_time.hpp"
#include "server/game/uptime.hpp"

namespace fairdelve::server {

/// One game's time: when its limits run out, how much of that was lost to outages, and whose fault the ending
/// then is. The game's time is the server's clock, unless that clock was set across a restart: it then goes
/// on by the time that really passed, as far as that is known, and never back.
class Timekeeper {
 public:
  explicit Timekeeper(const Uptime& uptime) : uptime_(uptime) {}

  void set_clock(base::Millis clock_time) { clock_time_ = clock_time; }
  base::Millis now() const { return clock_time_ + lead_ms(); }
  /// How far the game's time is ahead of the clock, or behind it.
  base::Millis lead_ms() const { return sheet_.lead_ms; }
  /// Of the start, or of the latest turn.
  base::Millis last_active_at() const { return last_active_at_; }
  bool is_store_healthy() const { return uptime_.is_store_healthy(); }

  void note_active(base::Millis time) { last_active_at_ = time; }
  /// A seat's messages come through another node.
  void note_relayed();
  /// The idle, reveal and daemon limits count from now.
  void restart_limits() { limits_start_at_ = now(); }
  /// For a game from the store, which no server has run since that sign of life.
  void take_up(const StoredGame& stored, base::Millis started_at);
  /// Under this server and the earlier ones, by the game's time.
  std::vector<Outage> outages() const;
  /// When the latest stall ended. Long ago if there was none.
  base::Millis stall_ended_at() const {
    return uptime_.stall_ended_at(is_relayed(), clock_time_) + lead_ms();
  }

  /// When to store the timesheet. Nothing while the stored one is right.
  std::optional<base::Millis> timesheet_due_at(const GameState& state) const;
  Timesheet timesheet(const GameState& state) const;
  void note_timesheet_sent(const GameState& state);
  void note_timesheet_refused() { timesheet_due_at_ = now() + kStoreRetryMs; }

  // A limit that has run out starts again from the end of the latest outage.
  base::Millis reveal_limit(const game::Rules& rules);
  /// The block, the end of the patience with a silent daemon, or the idle limit.
  base::Millis play_limit(const GameState& state);

  GameEnding ending_at(base::Millis limit, const GameState& state) const;
  /// False while the ending would blame a player, and a thread may yet turn out to have stalled at the limit.
  bool may_end(base::Millis limit, const GameEnding& ending) const;

  /// When the exit delay of the last turn runs out.
  base::Millis exit_due_at(const game::Rules& rules) const {
    return last_active_at_ + rules.payouts.exit_delay_ms;
  }
  /// Whether that is known to have passed without the block.
  bool has_outlasted_exit_delay(const GameState& state) const;

  SafeTime safe_time(const GameState& state) const;
  /// True once for each change of the safe time's end. Asking costs next to nothing.
  bool take_news_of_safe_time(const GameState& state);
  /// When to ask that again, since a silent daemon wakes no game. Nothing if there is no need.
  std::optional<base::Millis> next_look_at_daemon(const GameState& state) const;

 private:
  base::Millis unextended_limit(const GameState& state) const;
  bool is_relayed() const { return sheet_.relayed_at.has_value(); }
  /// With the wait for the daemon's first answer.
  std::vector<Outage> outages_of(const GameState& state) const;
  base::Millis end_of_daemon_waits(const GameState& state) const;
  void give_back_outages();

  const Uptime& uptime_;
  base::Millis clock_time_ = 0;
  Timesheet sheet_;
  base::Millis last_active_at_ = 0;
  base::Millis limits_start_at_ = 0;
  base::Millis safe_until_ = 0;  ///< As it was last told.
  base::Millis daemon_waits_until_ = 0;
  int outage_endings_ = 0;

  bool is_timesheet_waiting_ = false;  ///< For the daemon's first answer, as it was last sent.
  std::optional<base::Millis> timesheet_due_at_;
};

}  // namespace fairdelve::server
