#include <deque>
#include <memory>

#include "tools/bench/nuisance.hpp"
#include "tools/bench/parts.hpp"
#include "tools/bot/swarm.hpp"

namespace fairdelve::bench {
namespace {

constexpr int kSoloPlayers = 300;
constexpr int kMatchPlayers = 100;
constexpr int kVisitorsEachSecond = 10;
constexpr int kNuisancesEachSecond = 10;
constexpr std::size_t kVisitSeconds = 15;
constexpr double kMostGrowth = 1.05;

/// Those who came in one second. They leave without a word, and the visitors' games stay behind.
struct Wave {
  std::unique_ptr<bot::Swarm> visitors;
  std::vector<base::Descriptor> nuisances;
};

struct Level {
  double megabytes = 0;
  double descriptors = 0;
  double moves = 0;  ///< Of the steady players.
};

std::array<Level, 4> levels_by_quarter(const Subject& server, int seconds) {
  bot::Swarm solo({.url = server.url, .pace_ms = 320}, kSoloPlayers);
  bot::Swarm matches({.url = server.url, .mode = "race"}, kMatchPlayers);
  game::Dice dice("soak", "nuisances");
  std::deque<Wave> waves;
  std::array<Level, 4> quarters;
  bot::Tally steady;
  const int quarter_seconds = std::max(1, seconds / 4);
  const auto began = std::chrono::steady_clock::now();
  for (int second = 0; second < 4 * quarter_seconds; ++second) {
    if (waves.size() == kVisitSeconds) waves.pop_front();
    Wave& wave = waves.emplace_back(
        std::make_unique<bot::Swarm>(bot::Orders{.url = server.url, .pace_ms = 320}, kVisitorsEachSecond));
    for (int i = 0; i < kNuisancesEachSecond; ++i) {
      wave.nuisances.push_back(start_nuisance(server.url.port, dice));
    }
    std::this_thread::sleep_until(began + std::chrono::seconds(second + 1));
    Level& level = quarters.at(second / quarter_seconds);
    level.megabytes += usage_of(server.pid).resident_bytes / 1e6 / quarter_seconds;
    level.descriptors += static_cast<double>(descriptors_of(server.pid)) / quarter_seconds;
    for (bot::Swarm* swarm : {&solo, &matches}) {
      const bot::Tally tally = swarm->take_tally();
      level.moves += static_cast<double>(tally.moves.count());
      steady.add(tally);
    }
  }

  if (!steady.failures.empty()) {
    throw std::runtime_error("a steady player had to stop: " + steady.failures.begin()->first);
  }
  Table::show("Moves of the steady players", static_cast<double>(steady.moves.count()), "");
  Table::show("  their games", static_cast<double>(bot::total_of(steady.outcomes)), "");
  Table::show("  refusals", static_cast<double>(bot::total_of(steady.refusals)), "");
  return quarters;
}

}  // namespace

void bench_soak(const Setup& setup, Table& table) {
  fmt::print("{} s with {} steady players, and {} visitors and {} nuisances each second\n",
             setup.load.seconds, kSoloPlayers + kMatchPlayers, kVisitorsEachSecond, kNuisancesEachSecond);
  const int idle_descriptors = descriptors_of(setup.server.pid);
  const std::array<Level, 4> quarters = levels_by_quarter(setup.server, setup.load.seconds);
  for (std::size_t i = 0; i < quarters.size(); ++i) {
    Table::show(fmt::format("Quarter {}: memory", i + 1), quarters.at(i).megabytes, "MB");
    Table::show("  descriptors", quarters.at(i).descriptors, "");
  }
  // In the first, the load and the caches are still building up.
  table.judge("Memory, last quarter against second", quarters[3].megabytes / quarters[1].megabytes, "times",
              kMostGrowth);
  table.judge("  descriptors", quarters[3].descriptors / quarters[1].descriptors, "times", kMostGrowth);
  // A server that had stopped serving would be level too.
  table.judge("  fall in moves", 100 * (1 - (quarters[3].moves / quarters[1].moves)), "%", 5);
  std::this_thread::sleep_for(std::chrono::seconds(kVisitSeconds));
  table.judge("Descriptors left once all have gone", descriptors_of(setup.server.pid) - idle_descriptors, "",
              0);
}

}  // namespace fairdelve::bench
