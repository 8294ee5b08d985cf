#pragma once

#include <memory>
#include <string>

#include "tests/support/process.hpp"
#include "tests/support/reserved_port.hpp"
#include "tests/support/temp_folder.hpp"

namespace fairdelve::testing {

/// A new PostgreSQL on a free port of 127.0.0.1.
class DatabaseServer {
 public:
  struct StandbyOf {
    const DatabaseServer& primary;
  };

  DatabaseServer();
  /// A synchronous one: from now on the primary's commits wait for it.
  explicit DatabaseServer(StandbyOf source);
  DatabaseServer(const DatabaseServer&) = delete;
  DatabaseServer& operator=(const DatabaseServer&) = delete;
  ~DatabaseServer() { crash(); }

  std::uint16_t port() const { return reserved_.port; }
  std::string url() const {
    return "postgresql://fairdelve@127.0.0.1:" + std::to_string(port()) + "/postgres";
  }
  /// What psql prints for it, without the last line feed.
  std::string ask(const std::string& sql) const;
  std::string dump() const;

  /// With no clean shutdown, so that the next start recovers from the write-ahead log.
  void crash();
  void start();

  /// Pauses the process by which a standby receives its primary's log.
  void stall();
  void end_stall();
  /// What a stalled standby had yet to read is lost.
  void promote();

 private:
  void hand_over_folder() const;
  Command as_its_owner(const std::string& program, std::vector<std::string> arguments) const;

  TempFolder folder_;
  ReservedPort reserved_;
  std::unique_ptr<ChildProcess> process_;
  pid_t receiver_ = 0;
  bool is_stalled_ = false;
};

}  // namespace fairdelve::testing
