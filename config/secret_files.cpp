#include "config/secret_files.hpp"

#include <fmt/core.h>

#include "config/catalog.hpp"
#include "config/settings_file.hpp"

namespace fairdelve::config {
namespace {

/// No message repeats the path, since that may be the secret itself, put in the wrong variable.
std::string read_secret(const std::string& variable, std::string_view path, const Variable* at_start) try {
  std::string secret(base::trim(read_settings_file(path)));
  if (secret.empty()) throw base::InputError("it is empty");
  if (!base::is_plain_text(secret)) throw base::InputError("it must hold the value alone, on one line");
  return secret;
} catch (const base::InputError& error) {
  if (at_start != nullptr && at_start->file == variable) return at_start->value;
  throw base::InputError(fmt::format("can't use the file that {} names: {}", variable, error.what()));
}

}  // namespace

std::string file_variable_of(const game::Option& secret) {
  return fmt::format("{}_FILE", secret.variable);
}

Environment with_secrets_from_files(Environment environment, const Environment& at_start) {
  for (const game::Option* option : all_settings()) {
    const std::string name = file_variable_of(*option);
    const Variable* path = find_set(environment, name);
    if (!is_secret(*option) || path == nullptr) continue;
    const Variable* plain = find_set(environment, option->variable);
    // In either form, a real variable beats one of the env file.
    if (plain != nullptr && plain->file.empty() && !path->file.empty()) continue;
    std::string secret = read_secret(name, base::trim(path->value), find_set(at_start, option->variable));
    if (plain != nullptr && plain->file == path->file && base::trim(plain->value) != secret) {
      throw base::InputError(fmt::format("{} and {} differ; set only one of them", option->variable, name));
    }
    environment[std::string(option->variable)] = {.value = std::move(secret), .file = name};
  }
  return environment;
}

}  // namespace fairdelve::config
