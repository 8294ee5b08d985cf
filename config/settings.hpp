#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "config/environment.hpp"
#include "config/values.hpp"
#include "game/rules.hpp"

namespace fairdelve::config {

/// What only the server reads.
struct ServerSettings {
  std::string bind_address;
  std::uint16_t port = 0;
  std::filesystem::path data_dir;
  std::filesystem::path signing_key_file;
  std::string database_url;
  int io_threads = 1;
  bool rate_limits = true;
  int max_connections = 0;
  int max_games = 0;
  std::string log_level;
};

struct Settings {
  ServerSettings server;
  /// One for each generator on offer. The first is the default.
  std::vector<game::SharedRules> rules;
  std::vector<std::string> warnings;
  /// Every setting with its source, for printing.
  Values values;
};

/// Throws InputError for a value that can't be used, naming the variable, or the file and the key.
Settings load_settings(const Environment& environment);

}  // namespace fairdelve::config
