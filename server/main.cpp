#include <chrono>
#include <cstdio>
#include <optional>
#include <string>

#include <spdlog/spdlog.h>

#include "base/program.hpp"
#include "base/secrets.hpp"
#include "config/catalog.hpp"
#include "config/describe.hpp"
#include "config/secret_files.hpp"
#include "config/settings.hpp"
#include "server/logging.hpp"
#include "server/process.hpp"
#include "server/server.hpp"
#include "server/upkeep/database_url.hpp"
#include "server/upkeep/upkeep.hpp"

namespace fairdelve::server {
namespace {

constexpr const char* kProgram = "fairdelve-server";

using namespace std::chrono_literals;

/// Reloads when asked to. Any other signal is returned.
std::optional<Signal> attend(Server& server, std::chrono::milliseconds patience) {
  const std::optional<Signal> signal = wait_for_signal(patience);
  if (signal != Signal::reload) return signal;
  server.reload_certificate();
  return std::nullopt;
}

void drain(Server& server, std::chrono::seconds patience) {
  server.drain();
  spdlog::info("draining for up to {} s; live games: {}", patience.count(), server.live_games());
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (server.live_games() > 0 && !server.has_lost_lease() && std::chrono::steady_clock::now() < deadline) {
    if (attend(server, 50ms)) return;
  }
}

/// Returns whether to start afresh, as a node does that has lost its lease.
bool serve_until_stopped(Server& server, const config::ServerSettings& settings) {
  if (const auto url = server.metrics_url()) fmt::print("{} serves metrics at {}\n", kProgram, *url);
  fmt::print("{} listening on {} with key {}\n", kProgram, server.url(), server.public_key());
  static_cast<void>(std::fflush(stdout));

  std::optional<Signal> signal;
  while (!signal && !server.has_lost_lease()) {
    signal = attend(server, settings.database_url.empty() ? 1h : 50ms);
  }
  if (!signal) {
    spdlog::warn("the lease is lost, and its games with it; starting afresh");
    return true;
  }
  if (signal == Signal::drain) drain(server, std::chrono::seconds(settings.drain_seconds));
  spdlog::info("stopping; live games go on {}: {}",
               settings.database_url.empty() ? "after the next start" : "on other nodes",
               server.live_games());
  return false;
}

/// Null if it is told to stop while it waits for the database.
std::unique_ptr<Server> start_afresh(const config::Settings& settings, const SettingsSource& read_settings) {
  for (;;) {
    try {
      return std::make_unique<Server>(settings, read_settings);
    } catch (const base::InputError& error) {
      spdlog::error("can't start afresh yet: {}", error.what());
    }
    if (wait_for_signal(1s).value_or(Signal::reload) != Signal::reload) return nullptr;
  }
}

void serve(config::Settings settings, const SettingsSource& read_settings) {
  prepare_to_serve();
  const Logging logging(settings.server);
  if (settings.server.logs_json) {
    for (const std::string& warning : settings.warnings) spdlog::warn("{}", warning);
  }
  auto server = std::make_unique<Server>(settings, read_settings);
  settings.server.port = server->port();
  while (server && serve_until_stopped(*server, settings.server)) {
    // The console may have changed the rules since the start, and a new lease mustn't bring the old ones
    // back.
    settings.rules = server->rules().all_solo();
    settings.match_rules = server->rules().all_matches();
    server.reset();
    server = start_afresh(settings, read_settings);
  }
}

/// An operator who forgets --env-file would otherwise get a server that lets everybody in.
void refuse_unread_guards(const config::Values& values) {
  config::Environment unread;
  try {
    unread = config::read_environment(".env");
  } catch (const base::InputError&) {
    return;  // It is another program's.
  }
  for (const game::Option* option : config::all_settings()) {
    if (!config::guards_access(*option) || values.source(*option) != config::kDefaultSource) continue;
    for (const std::string& name : {std::string(option->variable), config::file_variable_of(*option)}) {
      if (unread[name].value.empty()) continue;
      throw base::InputError(fmt::format(
          "./.env sets {}, and isn't read; pass --env-file .env, or --env-file /dev/null to go without",
          name));
    }
  }
}

int run(int argc, char** argv) {
  CLI::App app("Hosts provably fair dungeon runs. Its settings are environment variables.", kProgram);
  std::optional<std::string> env_file;
  bool only_print = false;
  app.add_option("--env-file", env_file, "Read settings from a .env file; real variables beat it")
      ->type_name("FILE");
  app.add_flag("--print-config", only_print, "Print each setting with its source, and exit");
  std::string file;
  CLI::App* backup =
      app.add_subcommand("backup", "Copy the store and the key ring into one file, also while serving");
  CLI::App* restoring = app.add_subcommand("restore", "Unpack a backup into an empty DATA_DIR");
  CLI::App* rotating = app.add_subcommand("rotate-key", "Add a signing key, to be used from the next start");
  CLI::App* hiding =
      app.add_subcommand("hide-name", "Hide a player's name from everyone, also while serving");
  CLI::App* moving =
      app.add_subcommand("migrate", "Move the store in DATA_DIR into the empty database at DATABASE_URL");
  CLI::App* dropping = app.add_subcommand("drop-live-games",
                                          "After restoring PostgreSQL from a backup, before any node starts");
  RestoreOrder restore_order;
  for (CLI::App* command : {restoring, dropping}) {
    command
        ->add_option("--reason", restore_order.reason,
                     "Why, for the first entry of the new log, which is public")
        ->type_name("TEXT");
  }
  restoring
      ->add_flag("--move", restore_order.is_move,
                 "Keep the log: the backup's server was stopped, and will never run again")
      ->excludes("--reason");
  NameOrder order;
  hiding->add_option("PLAYER", order.player_id, "The player's id")->required();
  hiding->add_flag("--undo", order.undo, "Show it again");
  hiding->add_flag("--force", order.force, "Even if the player has yet to begin a game");
  for (CLI::App* command : {backup, restoring}) command->add_option("FILE", file)->required();
  for (CLI::App* command : {backup, restoring, rotating, hiding, moving, dropping}) command->fallthrough();
  app.require_subcommand(0, 1);
  app.footer(config::settings_help());
  if (!base::parse_command_line(*app.allow_extras(), argc, argv)) return 0;
  base::refuse_leftovers(app.remaining(true));

  const config::Environment at_start = config::with_secrets_from_files(config::read_environment(env_file));
  const SettingsSource read_settings = [&] {
    return config::load_settings(
        config::with_secrets_from_files(config::read_environment(env_file), at_start));
  };
  config::Settings settings = config::load_settings(at_start);
  check_database_url(settings.server.database_url);
  if (std::error_code ignored; !env_file && std::filesystem::exists(".env", ignored)) {
    if (!only_print && app.get_subcommands().empty()) refuse_unread_guards(settings.values);
    settings.warnings.emplace_back("./.env is read only with --env-file .env");
  }
  if (!settings.server.logs_json || only_print || !app.get_subcommands().empty()) {
    for (const std::string& warning : settings.warnings) {
      fmt::print(stderr, "{}: warning: {}\n", kProgram, warning);
    }
  }
  keep_files_private();
  if (only_print) {
    fmt::print("{}", config::print_config(settings));
  } else if (backup->parsed()) {
    fmt::print("{}\n", back_up(settings.server, file));
  } else if (restoring->parsed()) {
    fmt::print("{}\n", restore(settings.server, file, restore_order));
  } else if (rotating->parsed()) {
    fmt::print("{}\n", rotate_key(settings.server));
  } else if (moving->parsed()) {
    fmt::print("{}\n", migrate(settings.server));
  } else if (dropping->parsed()) {
    fmt::print("{}\n", drop_live_games(settings.server, restore_order.reason));
  } else if (hiding->parsed()) {
    fmt::print("{}\n", hide_name(settings.server, order));
  } else {
    serve(settings, read_settings);
  }
  return 0;
}

}  // namespace
}  // namespace fairdelve::server

int main(int argc, char** argv) {
  namespace server = fairdelve::server;
  return fairdelve::base::run_program(server::kProgram, [&] { return server::run(argc, argv); });
}
