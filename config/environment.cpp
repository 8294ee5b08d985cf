#include "config/environment.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "config/settings_file.hpp"

namespace fairdelve::config {
namespace {

// No error here repeats a line, since it may hold a password.

bool is_blank(char letter) {
  return letter == ' ' || letter == '\t';
}

bool is_name(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_';
  });
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return line;
}

/// A `#` starts a comment only after a blank, so that a password may hold one.
std::string_view without_comment(std::string_view text) {
  return base::trim(text.substr(0, std::min(text.find(" #"), text.find("\t#"))));
}

std::string unquote(std::string_view text) {
  const char mark = text.front();
  std::string value;
  for (text.remove_prefix(1); !text.empty() && text.front() != mark; text.remove_prefix(1)) {
    if (mark == '"' && (text.starts_with(R"(\")") || text.starts_with(R"(\\)"))) text.remove_prefix(1);
    value += text.front();
  }
  if (text.empty()) throw base::InputError("its quote is never closed");
  const std::string_view rest = base::trim(text.substr(1));
  if (!rest.empty() && rest.front() != '#') throw base::InputError("there is text after its closing quote");
  return value;
}

std::string read_value(std::string_view text) {
  const std::string_view value = base::trim(text);
  if (value.starts_with('"') || value.starts_with('\'')) return unquote(value);
  return std::string(without_comment(text));
}

std::string_view without_export(std::string_view line) {
  constexpr std::string_view kExport = "export";
  const bool exported =
      line.size() > kExport.size() && line.starts_with(kExport) && is_blank(line[kExport.size()]);
  return exported ? line.substr(kExport.size()) : line;
}

void read_assignment(std::string_view line, const std::string& file, int number, Environment& variables) {
  const std::size_t equals = line.find('=');
  const std::string_view name = base::trim(line.substr(0, equals));
  if (equals == std::string_view::npos || !is_name(name)) {
    throw base::InputError("it must be NAME=value, or a comment that starts with #");
  }
  variables[std::string(name)] = {read_value(line.substr(equals + 1)), file, number};
}

Environment read_env_file(const std::filesystem::path& path) {
  try {
    return parse_env_file(read_settings_file(path), path.string());
  } catch (const base::InputError& error) {
    throw base::InputError(
        fmt::format("can't use the env file {}: {}", base::quote(path.string()), error.what()));
  }
}

/// Kubernetes and Docker's links describe each service in variables of its name, so that one called `metrics`
/// sets METRICS_PORT=tcp://10.0.0.7:80.
bool is_container_link(std::string_view name, std::string_view value) {
  const bool is_socket =
      value.starts_with("tcp://") || value.starts_with("udp://") || value.starts_with("sctp://");
  return (name.ends_with("_PORT") && is_socket) || name.ends_with("_SERVICE_HOST") ||
         name.ends_with("_SERVICE_PORT");
}

}  // namespace

Environment parse_env_file(std::string_view text, const std::string& file) {
  Environment variables;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = base::trim(take_line(text));
    if (line.empty() || line.front() == '#') continue;
    try {
      read_assignment(without_export(line), file, number, variables);
    } catch (const base::InputError& error) {
      throw base::InputError(fmt::format("line {}: {}", number, error.what()));
    }
  }
  return variables;
}

const Variable* find_set(const Environment& environment, std::string_view name) {
  const auto found = environment.find(name);
  return found == environment.end() || base::trim(found->second.value).empty() ? nullptr : &found->second;
}

Environment read_environment(const std::optional<std::filesystem::path>& env_file) {
  Environment variables = env_file ? read_env_file(*env_file) : Environment{};
  for (char* const* entry = environ; *entry != nullptr; ++entry) {
    const std::string_view assignment = *entry;
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) continue;
    const std::string_view value = assignment.substr(equals + 1);
    const std::string_view name = assignment.substr(0, equals);
    if (base::trim(value).empty() || is_container_link(name, value)) continue;
    variables[std::string(name)] = {.value = std::string(value)};
  }
  return variables;
}

}  // namespace fairdelve::config
