#include <csignal>
#include <deque>

#include "tools/bench/parts.hpp"
#include "tools/bot/swarm.hpp"

namespace fairdelve::bench {
namespace {

double cpu_seconds_of(const std::vector<Subject>& nodes) {
  double sum = 0;
  for (const Subject& node : nodes) sum += usage_of(node.pid).cpu_seconds;
  return sum;
}

bot::Tally take_tallies(std::deque<bot::Swarm>& swarms) {
  bot::Tally sum;
  for (bot::Swarm& swarm : swarms) sum.add(swarm.take_tally());
  return sum;
}

}  // namespace

void bench_cluster(const Setup& setup, Table& /*table*/) {
  const std::vector<Subject>& nodes = setup.nodes;
  const Load& load = setup.load;
  fmt::print("{} players on a cluster of {}, a move every {} ms\n", load.players, nodes.size(), load.pace_ms);
  std::deque<bot::Swarm> swarms;
  for (const Subject& node : nodes) {
    swarms.emplace_back(bot::Orders{.url = node.url, .pace_ms = load.pace_ms},
                        load.players / static_cast<int>(nodes.size()));
  }
  std::this_thread::sleep_for(std::chrono::seconds(load.warm_up_seconds));
  expect_carried({.failures = take_tallies(swarms).failures});
  const double nodes_before = cpu_seconds_of(nodes);
  const double database_before = cpu_seconds_with_children(setup.database_pid);
  std::this_thread::sleep_for(std::chrono::seconds(load.seconds));
  const bot::Tally tally = take_tallies(swarms);
  const double micros_per_second = 1e6 / static_cast<double>(tally.moves.count());
  const double nodes_us = (cpu_seconds_of(nodes) - nodes_before) * micros_per_second;
  const double database_us =
      (cpu_seconds_with_children(setup.database_pid) - database_before) * micros_per_second;
  expect_carried(tally);

  Table::show("Moves answered", static_cast<double>(tally.moves.count()) / load.seconds, "a second");
  Table::show("Games ended and begun", static_cast<double>(bot::total_of(tally.outcomes)) / load.seconds,
              "a second");
  Table::show("The nodes' CPU per stored move", nodes_us, "us");
  Table::show("The database's CPU per stored move", database_us, "us");
  Table::show("Answer to a move, median", tally.moves.percentile_ms(0.5), "ms");
  Table::show("  99th percentile", tally.moves.percentile_ms(0.99), "ms");
}

void bench_failover(const Setup& setup, Table& table) {
  const Subject& balancer = setup.server;
  const std::vector<Subject>& nodes = setup.nodes;
  constexpr std::chrono::seconds kSettling{10};
  fmt::print("300 players on {} nodes behind HAProxy, 120 of them in matches\n", nodes.size());
  std::deque<bot::Swarm> swarms;
  swarms.emplace_back(bot::Orders{.url = balancer.url, .pace_ms = 320}, 180);
  // Rooms are spread over the nodes, so whichever fails has matches.
  for (int room = 0; room < 15; ++room) {
    swarms.emplace_back(bot::Orders{.url = balancer.url, .mode = "score", .room = std::to_string(room)}, 8);
  }
  std::this_thread::sleep_for(kSettling);
  for (const int signal : {SIGKILL, SIGSTOP}) {
    take_tallies(swarms);
    const int victim = nodes.at(signal == SIGKILL ? 0 : 1).pid;
    ::kill(victim, signal);
    std::this_thread::sleep_for(kSettling);
    const bot::Tally tally = take_tallies(swarms);
    if (signal == SIGSTOP) ::kill(victim, SIGCONT);
    expect_carried({.failures = tally.failures});
    if (tally.reconnections == 0) throw std::runtime_error("the node had no players");
    Table::show(signal == SIGKILL ? "After kill -9: players cut off" : "After SIGSTOP: players cut off",
                static_cast<double>(tally.reconnections), "");
    table.judge("  longest wait between two turns", static_cast<double>(tally.longest_stall_ms) / 1000, "s",
                5);
  }
}

}  // namespace fairdelve::bench
