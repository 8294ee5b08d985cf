#include "server/registry/heartbeat.hpp"

#include "server/game/sign_of_life.hpp"

namespace fairdelve::server {

// The first is written even with no game, since the last run's may be from before the clock was set back.
void Heartbeat::start() {
  executor_.post([this] { beat(); });
}

void Heartbeat::beat() {
  const base::Millis asked_at = executor_.now();
  outages_.expect_write(asked_at);
  store_.write({sign_of_life(outages_, chain_, asked_at)}, executor_, [this, asked_at](bool stored) {
    outages_.note_write(asked_at, executor_.now(), stored);
    after_beat_();
    beat_again();
  });
}

void Heartbeat::beat_again() {
  timer_ = executor_.at(executor_.now() + ServedUntil::kWrittenEveryMs, [this] {
    is_needed_() || outages_.are_unstored(executor_.now()) ? beat() : beat_again();
  });
}

}  // namespace fairdelve::server
