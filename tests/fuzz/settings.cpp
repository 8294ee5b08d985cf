#include "config/settings.hpp"

#include <nlohmann/json.hpp>

#include "base/canonical_json.hpp"
#include "base/text.hpp"
#include "game/deal/deal.hpp"
#include "tests/fuzz/memory_file.hpp"
#include "tests/fuzz/targets.hpp"

namespace fairdelve::fuzz {

void settings(std::string_view input) {
  const std::string_view env_file = take_part(input);
  const MemoryFile rules_file(input);

  game::SharedRules rules;
  or_refused([&] {
    config::Environment environment =
        config::parse_env_file(base::decode_text(std::string(env_file)), ".env");
    // The input must never choose which file is opened.
    environment["RULES_FILE"] = {input.empty() ? "" : rules_file.path()};
    rules = config::load_settings(environment).rules.front();
  });
  if (!rules) return;

  // What a server accepts, a verifier must read back, and the generator must deal.
  const std::string signed_rules = base::canonical_json(rules_to_json(*rules));
  const game::SharedRules read = game::read_rules(base::JsonDocument(signed_rules).root());
  base::expect(base::canonical_json(rules_to_json(*read)) == signed_rules,
               "rules change when they are read back");
  game::deal(*rules, "seed", rules->max_depth);
}

}  // namespace fairdelve::fuzz
