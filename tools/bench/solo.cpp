#include "base/parallel.hpp"
#include "tools/bench/child.hpp"
#include "tools/bench/parts.hpp"
#include "tools/bot/swarm.hpp"

namespace fairdelve::bench {
namespace {

constexpr int kFlatOutCallers = 500;

Measurement checked(Measurement measured) {
  expect_carried(measured.tally);
  return measured;
}

Measurement watch_bots(const Subject& server, const Load& load) {
  const Usage idle = usage_of(server.pid);
  bot::Swarm swarm({.url = server.url, .pace_ms = load.pace_ms}, load.players);
  return watch(server, load, idle, [&swarm] { return swarm.take_tally(); });
}

void announce(const Load& load) {
  fmt::print("{} players, a move every {} ms, {} s measured after {} s, on {} cores\n", load.players,
             load.pace_ms, load.seconds, load.warm_up_seconds, base::core_count());
  static_cast<void>(std::fflush(stdout));
}

void judge_answers(const Measurement& games, const Load& load, Table& table) {
  const auto moves = static_cast<double>(games.tally.moves.count());
  Table::show("Moves answered", moves / load.seconds, "a second");
  // Bots wait for their answers, so a slow server gets fewer moves.
  const double planned_moves = 1000.0 * load.players * load.seconds / load.pace_ms;
  table.judge("  short of the pace", 100 * (1 - (moves / planned_moves)), "%", 5);
  Table::show("Games ended and begun",
              static_cast<double>(bot::total_of(games.tally.outcomes)) / load.seconds, "a second");
  Table::show("Answer to a move, median", games.tally.moves.percentile_ms(0.5), "ms");
  table.judge("  99th percentile", games.tally.moves.percentile_ms(0.99), "ms", 50);
  Table::show("The bots' CPU per move", games.own_cpu_micros_per_answer, "us");
  Table::show("Server CPU per stored move", games.cpu_micros_per_answer, "us");
}

}  // namespace

Measurement measure_games(const Subject& server, const Load& load) {
  return checked(watch_bots(server, load));
}

void bench_solo(const Setup& setup, Table& table) {
  const Load& load = setup.load;
  announce(load);
  // An echo has no games to spread out in time.
  Load brief = load;
  brief.warm_up_seconds = std::min(load.warm_up_seconds, 10);
  const double colyseus_us = std::stod(
      Child({"node", setup.rivals / "colyseus.js", std::to_string(load.players), std::to_string(load.pace_ms),
             std::to_string(brief.warm_up_seconds), std::to_string(load.seconds)})
          .finish());
  const Load flat_out{.players = kFlatOutCallers, .pace_ms = 0, .warm_up_seconds = 2, .seconds = 5};
  const double rushed_echo_us = checked(measure_echoes(setup.baseline, flat_out)).cpu_micros_per_answer;
  const double echo_us = checked(measure_echoes(setup.baseline, brief)).cpu_micros_per_answer;
  const Measurement games = measure_games(setup.server, load);

  Table::show("Colyseus echo, CPU per message", colyseus_us, "us");
  Table::show("Bare Beast echo, CPU per message", echo_us, "us");
  Table::show("  flat out, when it never sleeps", rushed_echo_us, "us");
  judge_answers(games, load, table);
  table.judge("  against the Beast echo", games.cpu_micros_per_answer / echo_us, "times", 3);
  Table::show("  against that flat out", games.cpu_micros_per_answer / rushed_echo_us, "times");
  table.judge("  against the Colyseus echo", games.cpu_micros_per_answer / colyseus_us, "times", 1);
  table.judge("Memory per player in a game", games.kilobytes_per_player, "KB", 16);
}

void bench_crowd(const Setup& setup, Table& table) {
  announce(setup.load);
  const Measurement games = watch_bots(setup.server, setup.load);
  judge_answers(games, setup.load, table);
  table.judge("Requests refused", static_cast<double>(bot::total_of(games.tally.refusals)), "", 0);
  table.judge("Bots that had to stop", static_cast<double>(bot::total_of(games.tally.failures)), "", 0);
}

void bench_threads(const Setup& setup, Table& /*table*/) {
  const Load flat_out{.players = 2000, .pace_ms = 0, .warm_up_seconds = 5, .seconds = 10};
  fmt::print("{} players who move as soon as they are answered, on {} cores\n", flat_out.players,
             base::core_count());
  int threads = 1;
  for (const Subject& server : setup.nodes) {
    const Measurement moves = checked(measure_waits(server, flat_out));
    const double rate = static_cast<double>(moves.tally.moves.count()) / flat_out.seconds;
    Table::show(fmt::format("IO_THREADS={}: stored moves", std::exchange(threads, 2 * threads)), rate,
                "a second");
    Table::show("  cores that the server used", rate * moves.cpu_micros_per_answer / 1e6, "");
    Table::show("  and the players", rate * moves.own_cpu_micros_per_answer / 1e6, "");
  }
}

}  // namespace fairdelve::bench
