#pragma once

#include <csignal>
#include <deque>

#include "tests/e2e/client.hpp"
#include "tests/support/database_server.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/patience.hpp"

namespace fairdelve::server {

/// Real servers on a real PostgreSQL.
class Nodes : public ::testing::Test {
 protected:
  testing::Environment node_settings(testing::Environment settings = {}) const {
    settings.insert({{"DATABASE_URL", database.url()},
                     {"SIGNING_KEY_FILE", folder / "keys.json"},
                     {"METRICS_PORT", "0"},
                     {"MATCH_SEATS", "2"},
                     {"MATCH_TICK_MS", "50"}});
    return calm(std::move(settings));
  }

  void add_nodes(int count, const testing::Environment& settings = {}) {
    for (int i = 0; i < count; ++i) nodes.emplace_back(node_settings(settings));
    await_members(std::ssize(nodes));
  }

  /// On every node that runs.
  void await_members(std::int64_t count) {
    for (RunningServer& node : nodes) {
      if (!node.process().is_running()) continue;
      ASSERT_TRUE(testing::eventually([&] {
        return metrics_of(node).find(fmt::format("\nfairdelve_cluster_nodes {}\n", count)) !=
               std::string::npos;
      }));
    }
  }

  void await_answer(const std::string& sql, const std::string& wanted = "t") const {
    ASSERT_TRUE(testing::eventually([&] { return database.ask(sql) == wanted; })) << sql;
  }

  std::string owner_of(const std::string& game_id) const {
    return database.ask(
        fmt::format("SELECT url FROM live_games JOIN leases USING (epoch) WHERE id = '{}'", game_id));
  }

  testing::Finished audit(const std::string& url) const {
    return testing::run(
        {.program = testing::program("verify"),
         .arguments = {"audit", url, "--json", "--state", folder / "audit", "--evidence", folder.path()}});
  }

  testing::TempFolder folder;
  testing::DatabaseServer database;
  std::deque<RunningServer> nodes;
};

}  // namespace fairdelve::server
