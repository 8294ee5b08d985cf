#include <cstdio>
#include <optional>
#include <string>

#include <spdlog/spdlog.h>

#include "base/program.hpp"
#include "config/describe.hpp"
#include "config/settings.hpp"
#include "server/process.hpp"
#include "server/server.hpp"

namespace fairdelve::server {
namespace {

constexpr const char* kProgram = "fairdelve-server";

void serve(const config::Settings& settings) {
  prepare_process();
  const Log log(settings.server.log_level);
  const Server server(settings);
  fmt::print("{} listening on {} with key {}\n", kProgram, server.url(), server.public_key());
  static_cast<void>(std::fflush(stdout));
  wait_for_stop_signal();
  spdlog::info("stopping; live games go on after the next start");
}

int run(int argc, char** argv) {
  CLI::App app("Hosts provably fair dungeon runs. Its settings are environment variables.", kProgram);
  std::optional<std::string> env_file;
  bool only_print = false;
  app.add_option("--env-file", env_file, "Read settings from a .env file; real variables beat it")
      ->type_name("FILE");
  app.add_flag("--print-config", only_print, "Print each setting with its source, and exit");
  app.footer(config::settings_help());
  if (!base::parse_command_line(app, argc, argv)) return 0;

  const config::Settings settings = config::load_settings(config::read_environment(env_file));
  for (const std::string& warning : settings.warnings) {
    fmt::print(stderr, "{}: warning: {}\n", kProgram, warning);
  }
  if (std::error_code ignored; !env_file && std::filesystem::exists(".env", ignored)) {
    fmt::print(stderr, "{}: warning: ./.env is read only with --env-file .env\n", kProgram);
  }
  if (only_print) {
    fmt::print("{}", config::print_config(settings));
  } else {
    serve(settings);
  }
  return 0;
}

}  // namespace
}  // namespace fairdelve::server

int main(int argc, char** argv) {
  namespace server = fairdelve::server;
  return fairdelve::base::run_program(server::kProgram, [&] { return server::run(argc, argv); });
}
