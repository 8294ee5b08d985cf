#include "server/registry/load_gauge.hpp"

#include <algorithm>

namespace fairdelve::server {

LoadGauge::LoadGauge(const std::vector<net::Executor*>& executors, Outages& outages)
    : probes_(executors.size()) {
  for (std::size_t i = 0; i < executors.size(); ++i) {
    probes_[i].executor = executors[i];
    probes_[i].outages = &outages;
    probes_[i].number = i;
  }
}

void LoadGauge::start() {
  for (Probe& probe : probes_) probe.executor->post([&probe] { probe.run_at(probe.executor->now()); });
}

base::Millis LoadGauge::lag_ms() const {
  base::Millis worst_ms = 0;
  for (const Probe& probe : probes_) worst_ms = std::max(worst_ms, probe.least_ms.load());
  return worst_ms;
}

void LoadGauge::Probe::run_at(base::Millis time) {
  timer = executor->at(time, [this, time] {
    const base::Millis now = executor->now();
    std::ranges::rotate(recent_ms, recent_ms.begin() + 1);
    recent_ms.back() = now - time;
    least_ms = std::ranges::min(recent_ms);
    outages->note_pulse(number, now);
    run_at(now + Outages::kPulseEveryMs);
  });
}

}  // namespace fairdelve::server
