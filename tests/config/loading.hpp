#pragma once

#include <string>
#include <string_view>

#include "config/describe.hpp"
#include "config/settings.hpp"
#include "tests/support/process.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/temp_folder.hpp"

namespace fairdelve::config {

using Variables = testing::Environment;

inline Settings load(const Variables& variables) {
  Environment environment;
  for (const auto& [name, value] : variables) environment[name] = {.value = value};
  return load_settings(environment);
}

inline Settings load_with_rules_file(std::string_view bytes, Variables variables = {}) {
  const testing::TempFolder folder;
  variables["RULES_FILE"] = folder.write("rules.json", bytes);
  return load(variables);
}

inline game::Rules default_rules(const Settings& settings) {
  return *settings.rules.front();
}

inline std::string refusal(const Variables& variables) {
  return testing::refusal_of([&] { load(variables); });
}

/// ASCII text as Windows PowerShell saves it.
inline std::string as_utf16(std::string_view text) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : text) bytes += {letter, '\0'};
  return bytes;
}

}  // namespace fairdelve::config
