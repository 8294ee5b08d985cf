#include <nlohmann/json.hpp>

#include "net/http/client.hpp"
#include "tests/e2e/nodes.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/reserved_port.hpp"

namespace fairdelve::server {
namespace {

/// Three nodes behind the HAProxy of the compose file, and 300 bots that keep their records.
class ClusterOrdeal : public Nodes {
 protected:
  ClusterOrdeal() {
    add_nodes(3, {{"MONSTER_SPEED", "0.8"},
                  {"MOVE_COOLDOWN_MS", "100"},
                  {"GAME_START_GRACE_MS", "2000"},
                  {"BLOCK_TIME_MS", "12000"},
                  {"MATCH_SEATS", "4"},
                  {"MATCH_WAIT_MS", "1000"},
                  {"MATCH_TICK_MS", "250"},
                  {"LOG_LEVEL", "warn"}});
    testing::Command balancing{.program = "/usr/sbin/haproxy",
                               .arguments = {"-db", "-f", testing::source_path("docker/haproxy.cfg")},
                               .environment = {{"FRONT", address}, {"MAX_CONNECTIONS", "400"}}};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      balancing.environment[fmt::format("NODE_{}", i + 1)] = fmt::format("127.0.0.1:{}", nodes[i].port());
    }
    balancer = std::make_unique<testing::ChildProcess>(balancing);
    EXPECT_TRUE(testing::eventually([this] {
      return testing::refusal_of([this] { net::http_get(net::parse_url(url), 1 << 20); }) == "(accepted)";
    }));
    add_bots({"--players", "180", "--pace-ms", "250"});
    for (const char* mode : {"race", "survival", "score"}) add_bots({"--players", "40", "--match", mode});
  }

  void add_bots(std::vector<std::string> options) {
    const std::string seconds = std::to_string(280 * FAIRDELVE_SLOWDOWN);  // The test stops them sooner.
    options.insert(options.end(), {url, "--seconds", seconds, "--json", "--out", folder / "proofs"});
    bots.emplace_back(testing::Command{.program = testing::program("bot"), .arguments = options});
  }

  /// Until every lease is of a running node, no game is an orphan, and games have both begun and ended since.
  void await_play(int running_nodes) {
    await_answer("SELECT count(*) FROM leases WHERE expires_at > now()", std::to_string(running_nodes));
    await_answer(
        "SELECT NOT EXISTS (SELECT FROM leases WHERE expires_at < now()) AND "
        "NOT EXISTS (SELECT FROM live_games WHERE epoch IS NULL)");
    await_answer(fmt::format(
        "SELECT count(*) > {} + 30 FROM finished_games JOIN log_leaves ON id = subject AND kind = 'result'",
        database.ask("SELECT count(*) FROM finished_games")));
    await_answer("SELECT count(*) > 150 FROM live_games");
  }

  /// The node with the most matches.
  RunningServer& busiest() {
    const std::string found = database.ask(
        "SELECT url FROM live_games JOIN leases USING (epoch) GROUP BY url "
        "ORDER BY count(*) FILTER (WHERE offer LIKE '%tickMs%') DESC LIMIT 1");
    return *std::ranges::find(nodes, found, &RunningServer::url);
  }

  testing::ReservedPort reserved;
  std::string address = fmt::format("127.0.0.1:{}", reserved.port);
  std::string url = "http://" + address;
  std::unique_ptr<testing::ChildProcess> balancer;
  std::deque<testing::ChildProcess> bots;
};

TEST_F(ClusterOrdeal, LosesNoTurnAndEndsEachGameOnceThroughDeathPauseOutageAndRoll) {
  await_play(3);
  RunningServer& killed = busiest();
  killed.stop(SIGKILL);
  await_play(2);
  killed.start();
  await_play(3);
  ASSERT_EQ(audit(url).status, 0);

  RunningServer& paused = busiest();
  paused.process().pause();
  await_play(2);
  paused.process().resume();
  await_play(3);
  EXPECT_THAT(paused.process().err(), HasSubstr("the lease is lost"));

  database.crash();
  database.start();
  await_play(3);

  for (RunningServer& node : nodes) {
    EXPECT_EQ(node.stop(SIGTERM).status, 0);
    node.start();
    await_play(3);
  }

  for (testing::ChildProcess& swarm : bots) swarm.signal(SIGINT);
  for (testing::ChildProcess& swarm : bots) {
    const testing::Finished finished = swarm.wait();
    EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
    EXPECT_GT(base::Json::parse(finished.out)["reconnections"], 0);
  }

  // A record holds every view and receipt that its bot was sent, and the log must hold its very result.
  testing::Command verifying{.program = testing::program("verify"),
                             .arguments = {"--key", nodes[0].public_key()}};
  testing::Command auditing{
      .program = testing::program("verify"),
      .arguments = {"audit", url, "--state", folder / "audit", "--evidence", folder.path()}};
  for (const auto& proof : std::filesystem::directory_iterator(folder / "proofs")) {
    verifying.arguments.push_back(proof.path());
    auditing.arguments.insert(auditing.arguments.end(), {"--seen", proof.path()});
  }
  EXPECT_GT(verifying.arguments.size(), 500);
  const testing::Finished verdicts = testing::run(verifying);
  EXPECT_EQ(verdicts.status, 0) << verdicts.out.substr(
      std::min(verdicts.out.find("FAILED"), verdicts.out.size()), 2000);
  const testing::Finished report = testing::run(auditing);
  EXPECT_EQ(report.status, 0) << report.out << report.err;
}

}  // namespace
}  // namespace fairdelve::server
