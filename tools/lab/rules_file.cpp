#include "tools/lab/rules_file.hpp"

#include <nlohmann/json.hpp>

#include "base/json.hpp"

namespace fairdelve::lab {

std::string rules_file_of(game::Options options, const game::OptionValues& values) {
  base::Json file = base::Json::object();
  for (const game::Option* option : options) {
    const std::string text = option->spell(values.get(*option));
    const bool is_bare = option->is_number() || option->kind == game::OptionKind::json;
    file[std::string(option->name)] = is_bare ? base::Json::parse(text) : base::Json(text);
  }
  return file.dump(2) + '\n';
}

}  // namespace fairdelve::lab
