#pragma once

#include <csignal>
#include <deque>

#include <fmt/format.h>

#include "base/text.hpp"
#include "fairness/log/policy.hpp"
#include "net/http/client.hpp"
#include "tests/e2e/client.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/patience.hpp"
#include "tests/support/reserved_port.hpp"

namespace fairdelve::server {

/// A real witness on a free port: ours, or the one in Go.
class RunningWitness {
 public:
  explicit RunningWitness(testing::Command command) : command_(std::move(command)) { start(); }

  /// `words` say which log it cosigns.
  static testing::Command ours(const testing::TempFolder& folder, const std::string& name,
                               std::vector<std::string> words) {
    words.insert(words.begin(), {"witness", "--port", "0", "--name", name, "--state", name});
    return {.program = testing::program("verify"), .arguments = words, .folder = folder.path()};
  }
  static testing::Command in_go(std::vector<std::string> words) {
    return {.program = testing::program("tlog-witness"), .arguments = std::move(words)};
  }

  testing::ChildProcess& process() { return *process_; }
  const std::string& policy_line() const { return line_; }
  const fairness::Policy::Witness& listed() const { return listed_.front(); }

  void kill() { process_.reset(); }
  /// Ours comes back on its port, with its state.
  void start(const std::vector<std::string>& more_words = {}) {
    kill();
    testing::Command command = command_;
    command.arguments.insert(command.arguments.end(), more_words.begin(), more_words.end());
    if (command.program == testing::program("verify")) {
      command.arguments.at(2) = std::to_string(reserved_.port);
    }
    process_ = std::make_unique<testing::ChildProcess>(command);
    line_ = process_->wait_for_line(" http://");
    listed_ = fairness::Policy(line_ + "\nquorum none").witnesses();
  }

  net::HttpResponse get(const std::string& path) const {
    return net::http_get(net::parse_url(net::parse_url(listed().url).origin() + path), 1 << 16);
  }

 private:
  testing::Command command_;
  testing::ReservedPort reserved_;
  std::unique_ptr<testing::ChildProcess> process_;
  std::string line_;
  std::vector<fairness::Policy::Witness> listed_;
};

inline std::string policy_of(const std::deque<RunningWitness>& witnesses, std::string_view threshold) {
  std::string text;
  std::string names;
  for (const RunningWitness& witness : witnesses) {
    text += witness.policy_line() + '\n';
    names += ' ' + witness.listed().name;
  }
  return fmt::format("{}group enough {}{}\nquorum enough\n", text, threshold, names);
}

inline std::string log_key_of(const RunningServer& server) {
  return std::string(base::trim(get(server, "/log/key").body));
}

inline testing::Finished verify_under(const std::string& policy_file, const std::string& source) {
  return testing::run(
      {.program = testing::program("verify"), .arguments = {"--policy", policy_file, source}});
}

/// Plays a game, and gives the address of its proof.
inline std::string finish_a_game(const RunningServer& server) {
  Client visitor(server);
  visitor.start_game();
  visitor.forfeit();
  return server.url() + "/api/verify/" + visitor.game_id();
}

/// What the verifier says, once it has a verdict.
inline std::string await_verdict(const std::string& policy_file, const std::string& source) {
  testing::Finished finished;
  EXPECT_TRUE(testing::eventually([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    finished = verify_under(policy_file, source);
    return finished.status != 2;
  })) << finished.err;
  return finished.out;
}

inline double metric_of(RunningServer& server, const std::string& name) {
  const std::string page = metrics_of(server);
  const std::size_t at = page.find('\n' + name + ' ');
  return at == std::string::npos ? -1 : std::stod(page.substr(at + name.size() + 2));
}

}  // namespace fairdelve::server
