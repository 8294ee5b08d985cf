#include <fmt/core.h>

#include "base/parallel.hpp"
#include "base/program.hpp"
#include "tools/bench/game_start.hpp"
#include "tools/bench/load.hpp"

namespace fairdelve::bench {
namespace {

constexpr const char* kProgram = "fairdelve-bench";
constexpr int kStartsTimed = 5000;
constexpr int kFlatOutCallers = 500;

class Table {
 public:
  static void show(std::string_view figure, double value, std::string_view unit) {
    fmt::print("{:<44}{:>9.2f} {}\n", figure, value, unit);
  }

  void judge(std::string_view figure, double value, std::string_view unit, double most) {
    const bool is_met = value <= most;
    fmt::print("{:<44}{:>9.2f} {:<6} at most {:<4} {}\n", figure, value, unit, most,
               is_met ? "met" : "MISSED");
    all_met_ = all_met_ && is_met;
  }

  bool all_met() const { return all_met_; }

 private:
  bool all_met_ = true;
};

void add_subject(CLI::App& app, const std::string& name, Subject& subject) {
  const auto read_url = [&subject](const std::string& url) { subject.url = net::parse_url(url + "/ws"); };
  app.add_option_function<std::string>("--" + name + "-url", read_url, "http://ADDRESS:PORT")->required();
  app.add_option("--" + name + "-pid", subject.pid)->required();
}

/// Figures from a run in which players dropped out or were turned away would flatter the server.
Measurement checked(Measurement measured) {
  for (const bot::Counts& faults : {measured.tally.failures, measured.tally.refusals}) {
    if (!faults.empty()) throw std::runtime_error("the load was not carried: " + faults.begin()->first);
  }
  return measured;
}

int run(int argc, char** argv) {
  CLI::App app("Measures a server beside a bare echo server. scripts/bench starts both.", kProgram);
  Subject server;
  Subject echo;
  Load load;
  add_subject(app, "server", server);
  add_subject(app, "echo", echo);
  app.option_defaults()->always_capture_default();
  app.add_option("--players", load.players)->check(CLI::Range(1, 100'000));
  app.add_option("--pace-ms", load.pace_ms, "Time between a player's moves")->check(CLI::Range(100, 60'000));
  app.add_option("--warm-up", load.warm_up_seconds, "Seconds before measuring")->check(CLI::Range(1, 3600));
  app.add_option("--seconds", load.seconds, "Seconds measured, for each server")->check(CLI::Range(1, 3600));
  if (!base::parse_command_line(app, argc, argv)) return 0;

  fmt::print("{} players, a move every {} ms, {} s measured after {} s, on {} cores\n\n", load.players,
             load.pace_ms, load.seconds, load.warm_up_seconds, base::core_count());
  static_cast<void>(std::fflush(stdout));
  const bot::Latencies starts = time_game_starts(kStartsTimed);
  const Measurement echoes = checked(measure_echoes(echo, load));
  const Load flat_out{.players = kFlatOutCallers, .pace_ms = 0, .warm_up_seconds = 2, .seconds = 5};
  const Measurement rushed_echoes = checked(measure_echoes(echo, flat_out));
  const Measurement games = checked(measure_games(server, load));

  Table table;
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
  return table.all_met() ? 0 : base::kExitFailed;
}

}  // namespace
}  // namespace fairdelve::bench

int main(int argc, char** argv) {
  return fairdelve::base::run_program(fairdelve::bench::kProgram,
                                      [&] { return fairdelve::bench::run(argc, argv); });
}
