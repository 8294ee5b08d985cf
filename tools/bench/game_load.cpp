#include "tools/bench/load.hpp"
#include "tools/bot/swarm.hpp"

namespace fairdelve::bench {

Measurement measure_games(const Subject& server, const Load& load) {
  const Usage idle = usage_of(server.pid);
  bot::Swarm swarm({.url = server.url, .pace_ms = load.pace_ms}, load.players);
  return watch(server, load, idle, [&swarm] { return swarm.take_tally(); });
}

}  // namespace fairdelve::bench
