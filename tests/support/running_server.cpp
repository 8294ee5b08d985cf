#include "tests/support/running_server.hpp"

#include <utility>

#include "tests/support/paths.hpp"

namespace fairdelve::testing {

RunningServer::RunningServer(Environment settings, std::vector<ResourceLimit> limits)
    : command_{
          .program = program("server"), .environment = std::move(settings), .limits = std::move(limits)} {
  command_.environment.try_emplace("DATA_DIR", data_dir().string());
  command_.environment.try_emplace("DRAIN_SECONDS", "0");
  start();
}

Finished RunningServer::stop(int signal) {
  process_->signal(signal);
  return process_->wait();
}

void RunningServer::start() {
  command_.environment["PORT"] = std::to_string(port());
  process_ = std::make_unique<ChildProcess>(command_);
  const std::string line = process_->wait_for_line("listening on http");
  is_secure_ = line.find("https://") != std::string::npos;
  public_key_ = line.substr(line.rfind(' ') + 1, 64);
}

}  // namespace fairdelve::testing
