#pragma once

#include <memory>
#include <string>

#include "tests/support/listening_socket.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace fairdelve::testing {

/// A new PostgreSQL on a free port of 127.0.0.1.
class DatabaseServer {
 public:
  DatabaseServer();
  DatabaseServer(const DatabaseServer&) = delete;
  DatabaseServer& operator=(const DatabaseServer&) = delete;
  ~DatabaseServer() { crash(); }

  std::string url() const {
    return "postgresql://fairdelve@127.0.0.1:" + std::to_string(port_) + "/postgres";
  }
  /// What psql prints for it, without the last line feed.
  std::string ask(const std::string& sql) const;
  std::string dump() const;

  /// With no clean shutdown, so that the next start recovers from the write-ahead log.
  void crash();
  void start();

 private:
  Command as_its_owner(const std::string& program, std::vector<std::string> arguments) const;

  TempFolder folder_;
  std::uint16_t port_ = ListeningSocket().port;
  std::unique_ptr<ChildProcess> process_;
};

}  // namespace fairdelve::testing
