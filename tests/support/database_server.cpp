#include "tests/support/database_server.hpp"

#include <csignal>

#include <unistd.h>

#include "tests/support/paths.hpp"

namespace fairdelve::testing {
namespace {

constexpr uid_t kNobody = 65'534;

std::filesystem::path postgres_program(const std::string& name) {
  const std::filesystem::path debians = "/usr/lib/postgresql/15/bin/" + name;
  return std::filesystem::exists(debians) ? debians : installed(name);
}

}  // namespace

DatabaseServer::DatabaseServer() {
  if (::geteuid() == 0) checked(::chown(folder_.path().c_str(), kNobody, kNobody), "chown");
  output_of(as_its_owner(
      "initdb", {"--no-sync", "--auth=trust", "--username=fairdelve", "--encoding=UTF8", "--no-locale"}));
  start();
}

std::string DatabaseServer::ask(const std::string& sql) const {
  return output_of({.program = postgres_program("psql"), .arguments = {"-AtX", "-c", sql, url()}});
}

std::string DatabaseServer::dump() const {
  return output_of({.program = postgres_program("pg_dump"), .arguments = {url()}});
}

void DatabaseServer::crash() {
  if (!process_) return;
  process_->signal(SIGQUIT);
  process_->wait();
  process_.reset();
}

void DatabaseServer::start() {
  process_ = std::make_unique<ChildProcess>(as_its_owner(
      "postgres", {"-h", "127.0.0.1", "-p", std::to_string(port_), "-k", "", "-c", "shared_buffers=32MB"}));
  process_->wait_for_line("ready to accept connections");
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
