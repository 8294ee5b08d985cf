// The command line alone. CLI11 is slow to compile, so each subcommand's work is in a file without it.

#include <cstdio>
#include <exception>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "config/describe.hpp"
#include "config/options.hpp"
#include "config/parse.hpp"
#include "config/settings.hpp"
#include "tools/lab/level.hpp"

namespace fairdelve::lab {
namespace {

constexpr const char* kProgram = "fairdelve-lab";
constexpr int kFailed = 1;
constexpr int kBadInput = 2;
/// It may lie beyond the end of any run.
constexpr game::Option kDepth{.min = 1, .max = 1'000'000};

/// What every subcommand takes.
struct RulesChoice {
  std::optional<std::string> env_file;
  std::optional<std::string> generator;
};

/// The arguments in the reverse order that CLI11 wants. It would take a seed such as "[a,b]" for a list and
/// "++" for the end of a subcommand, so those get a zero byte, which no real argument holds, until
/// `unshield`.
std::vector<std::string> shielded(std::span<char*> arguments) {
  std::vector<std::string> texts(arguments.rbegin(), arguments.rend());
  for (std::string& text : texts) {
    if (text.starts_with('[') || text == "++" || text == "{}") text += '\0';
  }
  return texts;
}

std::string unshield(const std::string& text) {
  return text.substr(0, text.find('\0'));
}

void add_rules_options(CLI::App& app, RulesChoice& choice) {
  app.add_option("--env-file", choice.env_file, "Read settings from a .env file; real variables beat it")
      ->type_name("FILE")
      ->transform(unshield);
  app.add_option("--generator", choice.generator, "Use this generator, not the first of DUNGEON_GENERATORS")
      ->type_name("NAME");
}

game::SharedRules load_rules(const RulesChoice& choice) {
  config::Environment environment = config::read_environment(choice.env_file);
  if (choice.generator) {
    const std::string name(config::generator_named(*choice.generator, "--generator").name);
    environment[std::string(config::options::kGenerators.variable)] = {.value = name};
  }
  const config::Settings settings = config::load_settings(environment);
  for (const std::string& warning : settings.warnings)
    fmt::print(stderr, "{}: warning: {}\n", kProgram, warning);
  return settings.rules.front();
}

void add_level_command(CLI::App& app, LevelRequest& request, RulesChoice& choice) {
  CLI::App& command =
      *app.add_subcommand("level", "Draw the level that each seed deals, with its winning line");
  command.add_option("SEED", request.master_seeds, "Master seeds: any text")->required()->transform(unshield);
  command.add_flag("--json", request.json, "Print one line of JSON for each seed");
  const auto read_depth = [&](const std::string& text) {
    request.depth = std::get<int>(config::parse_value(kDepth, text, "--depth"));
  };
  command
      .add_option_function<std::string>(
          "--depth", read_depth, "The depth, 1 by default. Levels before the run's last have no treasure")
      ->type_name("D");
  add_rules_options(command, choice);
  command.callback([&] { print_levels(request, *load_rules(choice)); });
}

int run(std::span<char*> arguments) {
  CLI::App app("Shows the levels that a server with the same settings deals.", kProgram);
  RulesChoice choice;
  LevelRequest level;
  add_rules_options(app, choice);
  add_level_command(app, level, choice);
  app.set_version_flag("--version", base::version_line(kProgram));
  app.footer(config::settings_help());
  app.require_subcommand(0, 1);
  try {
    app.parse(shielded(arguments));
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw base::InputError(base::printable(error.what()) + "; see --help");
  }
  if (app.get_subcommands().empty())
    throw base::InputError("name a subcommand, as in: level SEED; see --help");
  return 0;
}

int report(const std::exception& error, int status) noexcept {
  std::fprintf(stderr, "%s: %s\n", kProgram, error.what());
  return status;
}

}  // namespace
}  // namespace fairdelve::lab

int main(int argc, char** argv) {
  using namespace fairdelve;
  try {
    return lab::run({argv + 1, argv + argc});
  } catch (const base::InputError& error) {
    return lab::report(error, lab::kBadInput);
  } catch (const std::exception& error) {
    return lab::report(error, lab::kFailed);
  }
}
