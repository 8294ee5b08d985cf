#include "base/parallel.hpp"
#include "tools/bench/game_start.hpp"
#include "tools/bench/parts.hpp"
#include "tools/bot/swarm.hpp"

namespace fairdelve::bench {
namespace {

constexpr int kStartsTimed = 5000;
constexpr int kFlatOutCallers = 500;

Measurement checked(Measurement measured) {
  expect_carried(measured.tally);
  return measured;
}

}  // namespace

Measurement measure_games(const Subject& server, const Load& load) {
  const Usage idle = usage_of(server.pid);
  bot::Swarm swarm({.url = server.url, .pace_ms = load.pace_ms}, load.players);
  return checked(watch(server, load, idle, [&swarm] { return swarm.take_tally(); }));
}

void bench_solo(const Subject& server, const Subject& echo, const Load& load, Table& table) {
  fmt::print("{} players, a move every {} ms, {} s measured after {} s, on {} cores\n", load.players,
             load.pace_ms, load.seconds, load.warm_up_seconds, base::core_count());
  static_cast<void>(std::fflush(stdout));
  const bot::Latencies starts = time_game_starts(kStartsTimed);
  const Measurement echoes = checked(measure_echoes(echo, load));
  const Load flat_out{.players = kFlatOutCallers, .pace_ms = 0, .warm_up_seconds = 2, .seconds = 5};
  const Measurement rushed_echoes = checked(measure_echoes(echo, flat_out));
  const Measurement games = measure_games(server, load);

  Table::show("Moves answered", static_cast<double>(games.tally.moves.count()) / load.seconds, "a second");
  // Bots wait for their answers, so a slow server gets fewer moves.
  const double planned_moves = 1000.0 * load.players * load.seconds / load.pace_ms;
  table.judge("  short of the pace",
              100 * (1 - (static_cast<double>(games.tally.moves.count()) / planned_moves)), "%", 5);
  Table::show("Games ended and begun",
              static_cast<double>(bot::total_of(games.tally.outcomes)) / load.seconds, "a second");
  Table::show("Bare Beast echo, CPU per message", echoes.cpu_micros_per_answer, "us");
  Table::show("  flat out, when it never sleeps", rushed_echoes.cpu_micros_per_answer, "us");
  Table::show("Server CPU per stored move", games.cpu_micros_per_answer, "us");
  table.judge("  against the echo", games.cpu_micros_per_answer / echoes.cpu_micros_per_answer, "times", 5);
  Table::show("  against the echo flat out",
              games.cpu_micros_per_answer / rushed_echoes.cpu_micros_per_answer, "times");
  Table::show("Answer to a move, median", games.tally.moves.percentile_ms(0.5), "ms");
  table.judge("  99th percentile", games.tally.moves.percentile_ms(0.99), "ms", 50);
  table.judge("Memory per player in a game", games.kilobytes_per_player, "KB", 24);
  table.judge("Starting a two-level normal game, median", starts.percentile_ms(0.5), "ms", 1);
  Table::show("  99th percentile", starts.percentile_ms(0.99), "ms");
}

}  // namespace fairdelve::bench
