#pragma once

#include <csignal>

#include <nlohmann/json.hpp>

#include "base/sql/sqlite.hpp"
#include "fairness/log/checkpoint.hpp"
#include "tests/e2e/client.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/patience.hpp"

namespace fairdelve::server {

using base::Json;

/// A server whose operator has its store and its key, and an auditor who remembers it.
class Audited : public ::testing::Test {
 protected:
  std::string play_a_game() {
    player.start_game();
    player.wait_a_turn();
    player.forfeit();
    return player.game_id();
  }

  /// Each by a player of its own, whose record stays short.
  std::string play_games(int count) {
    std::string last_id;
    for (int game = 0; game < count; ++game) {
      Client visitor(server);
      visitor.start_game();
      visitor.forfeit();
      last_id = visitor.game_id();
    }
    return last_id;
  }

  /// Once the server has logged that many entries.
  std::string checkpoint_of(std::int64_t size) const {
    std::string note;
    EXPECT_TRUE(testing::eventually([&] {
      note = get(server, "/log/checkpoint").body;
      return fairness::head_in(note).size >= size;
    }));
    return note;
  }

  /// Which puts all that is stored under a checkpoint.
  void restart_after(const std::function<void(base::sql::Database& store)>& tampering = {}) {
    server.stop(SIGKILL);
    if (tampering) {
      base::sql::Sqlite store(server.data_dir() / "fairdelve.sqlite");
      tampering(store);
    }
    server.start();
  }

  testing::Command audit_command(std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"audit", server.url()});
    return {.program = testing::program("verify"),
            .arguments = options,
            .environment = {{"HOME", folder.path()}},
            .folder = folder.path()};
  }

  Json audit(int status, std::vector<std::string> options = {}) const {
    options.emplace_back("--json");
    const testing::Finished finished = testing::run(audit_command(options));
    EXPECT_EQ(finished.status, status) << finished.out << finished.err;
    return Json::parse(finished.out);
  }

  testing::Finished ask_go(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), server.url());
    return testing::run({.program = testing::program("tlog-check"), .arguments = arguments});
  }

  testing::TempFolder folder;
  RunningServer server{calm()};
  Client player{server};
};

}  // namespace fairdelve::server
