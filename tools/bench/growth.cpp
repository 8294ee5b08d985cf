// What ten times as much of something costs.

#include <algorithm>
#include <array>
#include <fstream>

#include "base/cipher.hpp"
#include "tools/bench/child.hpp"
#include "tools/bench/made_game.hpp"
#include "tools/bench/parts.hpp"

namespace fairdelve::bench {
namespace {

constexpr double kLinear = 12;
constexpr double kLevel = 1.5;

struct Cost {
  double seconds = 0;
  double bytes = 0;
};

void compare(std::string_view what, Cost small, Cost large, double most, Table& table) {
  Table::show(fmt::format("{}: time", what), large.seconds * 1000, "ms");
  table.judge("  against a tenth", large.seconds / small.seconds, "times", most);
  Table::show("  memory", large.bytes / 1e6, "MB");
  table.judge("  against a tenth", large.bytes / small.bytes, "times", most);
}

/// Runs the two in turn, so that a slow moment of the machine hits both.
template <class Run>
void compare_medians(std::string_view what, const Run& run, double most, Table& table) {
  constexpr int kRounds = 9;
  std::array<std::vector<Cost>, 2> costs;
  for (int round = 0; round < 2 * kRounds; ++round) costs.at(round % 2).push_back(run(round % 2 == 1));
  for (std::vector<Cost>& runs : costs) std::ranges::sort(runs, {}, &Cost::seconds);
  compare(what, costs[0][kRounds / 2], costs[1][kRounds / 2], most, table);
}

Cost cost_of_players(const Subject& server, const Load& load) {
  const Measurement games = measure_games(server, load);
  return {games.cpu_micros_per_answer * static_cast<double>(games.tally.moves.count()) / 1e6 / load.seconds,
          games.kilobytes_per_player * 1000 * load.players};
}

}  // namespace

void bench_more_players(const Setup& setup, Table& table) {
  Load tenth = setup.load;
  tenth.players = std::max(1, tenth.players / 10);
  const Cost few = cost_of_players(setup.baseline, tenth);
  compare(fmt::format("A second of {} players", setup.load.players), few,
          cost_of_players(setup.server, setup.load), kLinear, table);
}

void bench_more_moves(const Setup& setup, Table& table) {
  constexpr int kTurns = 20'000;
  const base::SigningKey key(base::random_key());
  const auto file_of = [&](bool is_large) { return setup.scratch / (is_large ? "long.json" : "short.json"); };
  for (const bool is_large : {false, true}) {
    std::ofstream(file_of(is_large)) << make_long_proof(is_large ? kTurns : kTurns / 10, key);
  }
  const auto verify = [&](bool is_large) {
    Child verifier({setup.program("verify"), file_of(is_large)});
    verifier.finish();
    return Cost{verifier.seconds(), verifier.most_resident_bytes()};
  };
  compare_medians(fmt::format("Verifying a record of {} moves", kTurns), verify, kLinear, table);
}

void bench_start_up(const Setup& setup, Table& table) {
  const auto start = [&](bool is_large) {
    const std::string folder = setup.scratch / (is_large ? "server" : "baseline");
    Child server({"env", "-i", "PORT=0", "LOG_LEVEL=error", "DATA_DIR=" + folder, setup.program("server")});
    server.read_until("listening on");
    return Cost{server.seconds(), server.most_resident_bytes()};
  };
  compare_medians("Starting on the larger store", start, kLevel, table);
}

}  // namespace fairdelve::bench
