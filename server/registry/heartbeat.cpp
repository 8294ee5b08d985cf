#include "server/registry/heartbeat.hpp"

namespace fairdelve::server {

void Heartbeat::start() {
  executor_.post([this] { beat(); });
}

void Heartbeat::beat() {
  const base::Millis asked_at = executor_.now();
  outages_.expect_write(asked_at);
  const int news = signs_.news();
  store_.write({signs_.make(asked_at)}, executor_, [this, asked_at, news](bool stored) {
    if (stored) signs_.note_stored(news, asked_at);
    outages_.note_write(asked_at, executor_.now(), stored);
    after_beat_();
    beat_again();
  });
}

void Heartbeat::beat_again() {
  timer_ = executor_.at(executor_.now() + ServedUntil::kWrittenEveryMs,
                        [this] { is_needed_() || outages_.is_store_failing() ? beat() : beat_again(); });
}

}  // namespace fairdelve::server
