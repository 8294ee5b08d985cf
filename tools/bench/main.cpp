#include "base/program.hpp"
#include "net/process_limits.hpp"
#include "tools/bench/parts.hpp"

namespace fairdelve::bench {
namespace {

constexpr const char* kProgram = "fairdelve-bench";

void add_subject(CLI::App& app, const std::string& name, Subject& subject) {
  const auto read_url = [&subject](const std::string& url) { subject.url = net::parse_url(url + "/ws"); };
  app.add_option_function<std::string>("--" + name + "-url", read_url, "http://ADDRESS:PORT");
  app.add_option("--" + name + "-pid", subject.pid);
}

int run(int argc, char** argv) {
  CLI::App app("Measures a server. scripts/bench starts what each part needs.", kProgram);
  std::string part;
  Subject server;
  Subject baseline;
  std::string metrics_url;
  std::string verifier;
  std::string scratch;
  int games = 0;
  std::vector<std::string> node_urls;
  std::vector<int> node_pids;
  int database_pid = 0;
  Load load;
  int matches = 500;
  std::string mode = "race";
  int spectators = 2000;
  app.add_option("PART", part)
      ->required()
      ->check(CLI::IsMember(
          {"solo", "matches", "spectators", "boards", "log", "fill", "audit", "cluster", "failover"}));
  add_subject(app, "server", server);
  add_subject(app, "baseline", baseline);
  app.add_option("--metrics-url", metrics_url);
  app.add_option("--games", games, "To fill a store with");
  app.add_option("--node-url", node_urls);
  app.add_option("--node-pid", node_pids);
  app.add_option("--database-pid", database_pid);
  app.add_option("--verifier", verifier);
  app.add_option("--scratch", scratch, "A folder for audit, or the store to fill");
  app.option_defaults()->always_capture_default();
  CLI::Option* players =
      app.add_option("--players", load.players, "For a cluster, 3000")->check(CLI::Range(1, 100'000));
  app.add_option("--pace-ms", load.pace_ms, "Time between a player's moves")->check(CLI::Range(100, 60'000));
  app.add_option("--matches", matches)->check(CLI::Range(1, 10'000));
  app.add_option("--mode", mode, "Of the matches");
  app.add_option("--spectators", spectators)->check(CLI::Range(1, 100'000));
  app.add_option("--warm-up", load.warm_up_seconds, "Seconds before measuring")->check(CLI::Range(1, 3600));
  app.add_option("--seconds", load.seconds, "Seconds measured, for each server")->check(CLI::Range(1, 3600));
  if (!base::parse_command_line(app, argc, argv)) return 0;

  net::raise_descriptor_limit();
  std::vector<Subject> nodes;
  nodes.reserve(node_urls.size());
  for (const std::string& url : node_urls) {
    nodes.push_back({net::parse_url(url + "/ws"), node_pids.at(nodes.size())});
  }
  // The database shares the cores too.
  if (part == "cluster" && players->empty()) load.players = 3000;
  Table table;
  if (part == "solo") bench_solo(server, baseline, load, table);
  if (part == "matches") bench_matches(server, net::parse_url(metrics_url), matches, mode, load, table);
  if (part == "spectators") bench_spectators(server, spectators, load, table);
  if (part == "boards") bench_boards(baseline, server, table);
  if (part == "log") bench_log(server, baseline, load, table);
  if (part == "fill") fill_with_games(scratch, games);
  if (part == "audit") bench_audit(baseline, server, verifier, scratch, table);
  if (part == "cluster") bench_cluster(nodes, database_pid, load);
  if (part == "failover") bench_failover(server, nodes, table);
  return table.all_met() ? 0 : base::kExitFailed;
}

}  // namespace
}  // namespace fairdelve::bench

int main(int argc, char** argv) {
  return fairdelve::base::run_program(fairdelve::bench::kProgram,
                                      [&] { return fairdelve::bench::run(argc, argv); });
}
