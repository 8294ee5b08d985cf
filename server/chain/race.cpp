#include "server/chain/race.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace fairdelve::server {

void Race::follow(const Chain& chain, std::shared_ptr<const Sighting> seen) {
  chain_ = &chain;
  seen_ = std::move(seen);
}

void Race::follow_after_restart(Chain& chain) {
  chain.want(raced_height());
  follow(chain, chain.latest());
  is_back_from_outage_ = true;
}

bool Race::catch_up(base::Millis clock_lead_ms) {
  bool has_moved = false;
  while (seen_) {
    std::shared_ptr<const Sighting> next = chain_->after(*seen_);
    if (!next || !next->tip) break;
    fairness::Block tip = *next->tip;
    tip.seen_at += clock_lead_ms;
    seen_ = std::move(next);
    if (tip.height < grace_block_.height) continue;

    if (tip.seen_at > grace_ends_at_ && tip.height > grace_block_.height) {
      const auto passed = std::ranges::find(seen_->passed, raced_height(), &fairness::Block::height);
      base::expect(tip.height == raced_height() || passed != seen_->passed.end(), "a raced block is missing");
      end_block_ = tip.height == raced_height() ? tip : *passed;
      end_block_->seen_at = tip.seen_at;
      seen_.reset();
      break;
    }
    is_back_from_outage_ = false;
    if (tip.seen_at <= grace_ends_at_ &&
        (tip.height > grace_block_.height || tip.hash != grace_block_.hash)) {
      grace_block_ = std::move(tip);
      has_moved = true;
    }
  }
  return has_moved;
}

}  // namespace fairdelve::server
