#include "tests/support/database_server.hpp"

#include <csignal>
#include <stdexcept>
#include <utility>

#include <unistd.h>

#include "tests/support/paths.hpp"
#include "tests/support/patience.hpp"

namespace fairdelve::testing {
namespace {

constexpr uid_t kNobody = 65'534;

std::filesystem::path postgres_program(const std::string& name) {
  static const std::filesystem::path folder =
      output_of({.program = installed("pg_config"), .arguments = {"--bindir"}});
  return std::filesystem::exists(folder / name) ? folder / name : installed(name);
}

}  // namespace

DatabaseServer::DatabaseServer() {
  hand_over_folder();
  output_of(as_its_owner(
      "initdb", {"--no-sync", "--auth=trust", "--username=fairdelve", "--encoding=UTF8", "--no-locale"}));
  start();
}

DatabaseServer::DatabaseServer(StandbyOf source) {
  const DatabaseServer& primary = source.primary;
  hand_over_folder();
  output_of(as_its_owner("pg_basebackup", {"--dbname", primary.url(), "--pgdata", folder_ / "data",
                                           "--no-sync", "--checkpoint=fast", "--write-recovery-conf"}));
  start();
  primary.ask("ALTER SYSTEM SET synchronous_standby_names = '*'");
  primary.ask("SELECT pg_reload_conf()");
  if (!eventually([&] { return primary.ask("SELECT sync_state FROM pg_stat_replication") == "sync"; })) {
    throw std::runtime_error("the standby never became synchronous");
  }
  receiver_ = std::stoi(ask("SELECT pid FROM pg_stat_wal_receiver"));
}

std::string DatabaseServer::ask(const std::string& sql) const {
  return output_of({.program = postgres_program("psql"), .arguments = {"-AtX", "-c", sql, url()}});
}

std::string DatabaseServer::dump() const {
  return output_of({.program = postgres_program("pg_dump"), .arguments = {url()}});
}

void DatabaseServer::crash() {
  if (!process_) return;
  if (std::exchange(is_stalled_, false)) ::kill(receiver_, SIGKILL);
  process_->signal(SIGQUIT);
  process_->wait();
  process_.reset();
}

void DatabaseServer::start() {
  process_ = std::make_unique<ChildProcess>(as_its_owner(
      "postgres", {"-h", "127.0.0.1", "-p", std::to_string(port()), "-k", "", "-c", "shared_buffers=32MB"}));
  process_->wait_for_line("ready to accept");
}

void DatabaseServer::stall() {
  checked(::kill(receiver_, SIGSTOP), "kill");
  is_stalled_ = true;
}

void DatabaseServer::end_stall() {
  checked(::kill(receiver_, SIGCONT), "kill");
  is_stalled_ = false;
}

void DatabaseServer::promote() {
  crash();
  start();
  // Not by `pg_promote()`: replay may have to wait for that query's snapshot, and then cancels it.
  output_of(as_its_owner("pg_ctl", {"promote", "--wait"}));
}

void DatabaseServer::hand_over_folder() const {
  if (::geteuid() == 0) checked(::chown(folder_.path().c_str(), kNobody, kNobody), "chown");
}

// PostgreSQL refuses to run as root.
Command DatabaseServer::as_its_owner(const std::string& program, std::vector<std::string> arguments) const {
  Command command{.program = postgres_program(program),
                  .arguments = std::move(arguments),
                  .environment = {{"PGDATA", folder_ / "data"}},
                  .folder = folder_.path()};
  if (::geteuid() != 0) return command;
  const std::string nobody = std::to_string(kNobody);
  command.arguments.insert(command.arguments.begin(), {"--reuid", nobody, "--regid", nobody, "--clear-groups",
                                                       "--pdeathsig", "QUIT", command.program});
  command.program = installed("setpriv");
  return command;
}

}  // namespace fairdelve::testing
