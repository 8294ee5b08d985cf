#pragma once

#include <cstdio>
#include <exception>

#include <CLI/CLI.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/version.hpp"

/// What the programs' `main` functions share. CLI11 is slow to compile, so only they include this.
namespace fairdelve::base {

inline constexpr int kExitFailed = 1;
inline constexpr int kExitBadInput = 2;

/// Adds `--version`. Returns false once that or `--help` has been answered. Throws InputError for bad usage.
inline bool parse_command_line(CLI::App& app, int argc, char** argv) {
  app.set_version_flag("--version", version_line(app.get_name()));
  try {
    app.parse(argc, argv);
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
