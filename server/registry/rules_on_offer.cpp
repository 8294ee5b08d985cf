#include "server/registry/rules_on_offer.hpp"

#include <algorithm>

#include "fairness/log/counts.hpp"
#include "fairness/log/leaf.hpp"
#include "game/rules/generator.hpp"

namespace fairdelve::server {

bool RulesOnOffer::replace(std::vector<game::SharedRules> solo, std::vector<game::SharedRules> matches) {
  Edition next{
      .solo = std::move(solo),
      .matches = std::move(matches),
      .info = {.server_key = keys_.current_key().public_key_hex(), .former_keys = keys_.former_keys()}};
  for (const auto* offered : {&next.solo, &next.matches}) {
    for (const game::SharedRules& rules : *offered) {
      next.by_id[fairness::rule_set_id(rules->json)] = rules->json;
      (rules->match ? next.info.modes[std::string(rules->mode_name())] : next.info.generators)
          .emplace_back(rules->generator->name);
    }
  }
  if (!editions_.empty() && next.by_id == by_id() && next.info.generators == info().generators) return false;
  latest_ = &editions_.emplace_back(std::move(next));
  return true;
}

bool RulesOnOffer::still_holds(const game::Rules& rules) const {
  const Edition& edition = latest();
  return std::ranges::any_of(rules.match ? edition.matches : edition.solo,
                             [&rules](const game::SharedRules& offered) { return offered.get() == &rules; });
}

game::SharedRules RulesOnOffer::find(const std::vector<game::SharedRules>& all, std::string_view mode,
                                     const std::optional<std::string>& generator) {
  for (const game::SharedRules& rules : all) {
    if (rules->mode_name() == mode && (!generator || *generator == rules->generator->name)) return rules;
  }
  return nullptr;
}

}  // namespace fairdelve::server
