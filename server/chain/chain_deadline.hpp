#pragma once

#include <memory>
#include <optional>

#include "game/rules/rules.hpp"
#include "server/chain/chain.hpp"
#include "server/chain/span.hpp"

namespace fairdelve::server {

/// One game against a real chain. It races the block above the highest tip of its grace time, so neither a
/// reorg nor a height that goes back can end it.
class ChainDeadline {
 public:
  ChainDeadline(fairness::Block grace_block, base::Millis started_at, const game::Rules& rules);

  /// Until one of these two, it hears nothing, as if from a silent daemon.
  void follow(const Chain& chain, std::shared_ptr<const Sighting> seen);
  void follow_after_restart(Chain& chain);

  /// Reads what is new, on a clock that is this far ahead of the chain's. Whether the grace block changed.
  bool catch_up(base::Millis clock_lead_ms);

  const fairness::Block& grace_block() const { return grace_block_; }
  std::int64_t raced_height() const { return grace_block_.height + 1; }
  const std::optional<fairness::Block>& end_block() const { return end_block_; }
  /// Whether the end block landed while the server was down, or even before the game began.
  bool was_missed() const;
  base::Millis heard_at() const { return chain_ == nullptr ? 0 : chain_->heard_at(); }
  /// A question that was asked this late has been answered without the end block.
  base::Millis clear_until() const { return clear_until_; }
  // While the answer is yet to come, these two reach a second or two past `now`.
  /// From the end of the grace time to a silent daemon's next answer, in which no block counts.
  Span late_grace(base::Millis now) const;
  /// From a restart to the daemon's first answer, in which a block voids the game. Empty if there was none.
  Span first_wait(base::Millis now) const;
  bool awaits_first_answer() const { return is_back_from_outage_; }

 private:
  void end_by(const fairness::Block& tip);

  fairness::Block grace_block_;
  base::Millis started_at_;
  int block_time_ms_;
  base::Millis grace_ends_at_;
  base::Millis doubt_ends_at_;
  base::Millis restarted_at_ = 0;
  base::Millis back_at_ = 0;
  base::Millis clock_lead_ms_ = 0;
  base::Millis clear_until_ = 0;
  std::optional<fairness::Block> end_block_;
  const Chain* chain_ = nullptr;
  std::shared_ptr<const Sighting> seen_;
  bool is_back_from_outage_ = false;
};

}  // namespace fairdelve::server
