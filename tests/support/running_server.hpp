#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "tests/support/process.hpp"
#include "tests/support/reserved_port.hpp"
#include "tests/support/temp_folder.hpp"

namespace fairdelve::testing {

/// The real `fairdelve-server`, listening on a free port of 127.0.0.1, with a data folder of its own.
/// Unless the settings say otherwise, it doesn't drain.
class RunningServer {
 public:
  explicit RunningServer(Environment settings = {}, std::vector<ResourceLimit> limits = {});

  std::uint16_t port() const { return reserved_.port; }
  /// `http[s]://127.0.0.1:PORT`
  std::string url() const {
    return (is_secure_ ? "https://127.0.0.1:" : "http://127.0.0.1:") + std::to_string(port());
  }
  const std::string& public_key() const { return public_key_; }
  std::filesystem::path data_dir() const { return folder_ / "data"; }
  ChildProcess& process() { return *process_; }

  /// What starts it. A change takes effect at the next `start`.
  Command& command() { return command_; }
  /// Sends the signal, and waits for the end.
  Finished stop(int signal);
  /// After `stop`: the same data and the same port again.
  void start();

 private:
  TempFolder folder_;
  ReservedPort reserved_;
  Command command_;
  std::unique_ptr<ChildProcess> process_;
  bool is_secure_ = false;
  std::string public_key_;
};

}  // namespace fairdelve::testing
