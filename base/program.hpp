#pragma once

#include <cstdio>
#include <exception>
#include <span>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/version.hpp"

/// What the programs' `main` functions share. CLI11 is slow to compile, so only they include this.
namespace fairdelve::base {

inline constexpr int kExitFailed = 1;
inline constexpr int kExitBadInput = 2;

/// CLI11 takes an argument such as "[a,b]" for a list, and "++" for the end of a subcommand. So those get a
/// zero byte, which no real argument holds, until `unshield`. It also wants the arguments in reverse.
inline std::vector<std::string> shielded(std::span<char*> arguments) {
  std::vector<std::string> texts(arguments.rbegin(), arguments.rend());
  for (std::string& text : texts) {
    if (text.starts_with('[') || text == "++" || text == "{}") text += '\0';
  }
  return texts;
}

inline void unshield(CLI::App& app) {
  for (CLI::Option* option : app.get_options()) {
    option->transform([](const std::string& text) { return text.substr(0, text.find('\0')); });
  }
  for (CLI::App* command : app.get_subcommands({})) unshield(*command);
}

/// Adds `--version`. Returns false once that or `--help` has been answered. Throws InputError for bad usage.
inline bool parse_command_line(CLI::App& app, int argc, char** argv) {
  app.set_version_flag("--version", version_line(app.get_name()));
  unshield(app);
  try {
    app.parse(shielded({argv + 1, argv + argc}));
  } catch (const CLI::Success& request) {
    app.exit(request);
    return false;
  } catch (const CLI::ParseError& error) {
    throw InputError(printable(error.what()) + "; see --help");
  }
  return true;
}

/// Turns what `run` throws into a line on standard error and an exit status.
template <class Run>
int run_program(const char* name, const Run& run, int status_on_failure = kExitFailed) noexcept {
  try {
    return run();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", name, error.what());
    return dynamic_cast<const InputError*>(&error) != nullptr ? kExitBadInput : status_on_failure;
  }
}

}  // namespace fairdelve::base
