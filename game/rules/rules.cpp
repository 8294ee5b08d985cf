#include "game/rules/rules.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/canonical_json.hpp"
#include "base/text.hpp"
#include "game/core/dice.hpp"
#include "game/rules/common_options.hpp"
#include "game/rules/generator.hpp"
#include "game/rules/match_options.hpp"

namespace fairdelve::game {
namespace {

const Generator& read_generator(const base::JsonField& json) {
  const std::string& name = json["generator"].text();
  const int version = json["generatorVersion"].small_integer(0, INT32_MAX);
  const Generator* generator = find_generator(name, version);
  if (generator == nullptr) {
    throw base::InputError(
        fmt::format("{} names version {} of the generator {}, which this program doesn't know", json.path(),
                    version, base::quote(name)));
  }
  return *generator;
}

OptionValue read_value(const Option& option, const base::JsonField& field) {
  if (option.is_number()) return field.small_integer(option.min, option.max);
  std::string text = option.kind == OptionKind::json ? field.dump() : field.text();
  if (!option.allows(text)) field.reject(option.range());
  return text;
}

base::Json signed_value(const Option& option, const OptionValues& values) {
  if (option.is_number()) return values.number(option);
  if (option.kind == OptionKind::json) return base::Json::parse(values.text(option));
  return values.text(option);
}

BlockSource block_source_named(std::string_view name) {
  if (name == "daemon") return BlockSource::daemon;
  return name == "none" ? BlockSource::none : BlockSource::simulated;
}

/// Those that `has(option)` brings in come last.
template <class Has>
std::vector<const Option*> held_options(const Generator& generator, Has has) {
  std::vector<const Option*> all = options_for(generator);
  if (has(options::kReveal)) all.push_back(&options::kReveal);
  if (!has(options::mode())) return all;
  std::ranges::copy(options::of_matches(), std::back_inserter(all));
  if (has(options::kRake)) all.push_back(&options::kRake);
  return all;
}

std::vector<const Option*> options_in(const Generator& generator, const OptionValues& values) {
  return held_options(generator, [&values](const Option& option) { return values.has(option); });
}

std::vector<const Option*> signed_options(std::vector<const Option*> all, BlockSource source) {
  if (source != BlockSource::daemon) std::erase(all, &options::kDaemonSilence);
  return all;
}

/// Otherwise a player who moves as fast as allowed would be forfeit for idling.
void check_idle_limit(const OptionValues& values) {
  const int cooldown_ms = values.number(options::kMoveCooldown);
  if (values.text(options::kBlockSource) != "none" || cooldown_ms < values.number(options::kIdleLimit)) {
    return;
  }
  throw OptionError({&options::kMoveCooldown, &options::kIdleLimit},
                    "moveCooldownMs must be below idleLimitMs when there is no block source");
}

std::optional<MatchRules> match_rules_in(const OptionValues& values) {
  const Mode* mode = find_mode(values.text(options::mode()));
  if (mode == nullptr) return std::nullopt;
  const bool has_pot = values.has(options::kRake) && !mode->is_team;
  return MatchRules{.mode = mode,
                    .tick_ms = values.number(options::kTick),
                    .tick_limit = values.number(options::kTickLimit),
                    .countdown_ms = values.number(options::kCountdown),
                    .rake_milli = has_pot ? std::optional(values.number(options::kRake)) : std::nullopt};
}

/// With 0 for each payout that can't apply.
OptionValues in_effect(OptionValues values) {
  const auto is_set = [&values](const Option* option) { return values.number(*option) > 0; };
  if (values.has(options::mode())) {
    for (const Option* option : options::kBeyondFixedOdds) values.set(*option, 0);
  }
  if (values.text(options::kBlockSource) == "none") {
    for (const Option* option : {&options::kEscapeRise, &options::kTreasureRise, &options::kExitDelay}) {
      values.set(*option, 0);
    }
  }
  if (std::ranges::none_of(options::kBeyondFixedOdds, is_set)) values.set(options::kExitDelay, 0);
  return values;
}

Payouts payouts_in(const OptionValues& values) {
  return {.escape = {values.number(options::kEscapeMultiplier), values.number(options::kEscapeRise)},
          .treasure = {values.number(options::kTreasureMultiplier), values.number(options::kTreasureRise)},
          .caught_milli = values.number(options::kCaughtMultiplier),
          .exit_delay_ms = values.number(options::kExitDelay)};
}

bool is_zero_if_missing(const Option* option) {
  return std::ranges::find(options::kZeroIfMissing, option) != options::kZeroIfMissing.end();
}

SharedRules typed_rules(const Generator& generator, const OptionValues& values) {
  const OptionValues used = in_effect(values);
  Rules rules{
      .generator = &generator,
      .values = used,
      .max_depth = used.number(options::kLevels),
      .chain = used.text(options::kChain),
      .block_source = block_source_named(used.text(options::kBlockSource)),
      .block_time_ms = used.number(options::kBlockTime),
      .grace_ms = used.number(options::kGrace),
      .daemon_silence_ms = used.number(options::kDaemonSilence),
      .idle_limit_ms = used.number(options::kIdleLimit),
      .move_cooldown_ms = used.number(options::kMoveCooldown),
      .monster = {.speed_milli = used.number(options::kMonsterSpeed),
                  .chase_milli = used.number(options::kMonsterChase),
                  .vision = used.number(options::kMonsterVision),
                  .distance_milli = used.number(options::kMonsterDistance)},
      .payouts = payouts_in(used),
      .reveal_ms = used.number(options::kReveal),
      .match = match_rules_in(used),
  };
  rules.json = base::canonical_json(rules_to_json(rules));
  return std::make_shared<const Rules>(std::move(rules));
}

}  // namespace

std::vector<const Option*> options_for(const Generator& generator) {
  std::vector<const Option*> all(options::kCommon.begin(), options::kCommon.end());
  all.insert(all.end(), generator.options.begin(), generator.options.end());
  return all;
}

SharedRules make_rules(const Generator& generator, const OptionValues& values) {
  OptionValues used;
  for (const Option* option : options_in(generator, values)) {
    if (!option->allows(values.get(*option))) {
      throw OptionError({option}, fmt::format("{} must be {}", option->name, option->range()));
    }
    used.set(*option, values.get(*option));
  }
  check_idle_limit(used);
  generator.check(used);
  if (const auto match = match_rules_in(used); match && !generator.suits(*match->mode)) {
    throw OptionError({&options::mode()},
                      fmt::format("there is no {} on {}", match->mode->name, generator.name));
  }
  return typed_rules(generator, used);
}

SharedRules rules_for_match(const Rules& solo, const Mode& mode, const OptionValues& values) {
  base::expect(solo.generator->suits(mode), "the generator doesn't suit the mode");
  OptionValues used = solo.values;
  for (const Option* option : options::of_matches()) used.set(*option, values.get(*option));
  used.set(options::mode(), std::string(mode.name));
  used.set(options::kMoveCooldown, 0);
  used.set(options::kGrace, std::min(solo.grace_ms + used.number(options::kCountdown), options::kGrace.max));
  if (values.has(options::kRake)) {
    // A team has nobody to win from, so it gets its stakes back or loses them.
    if (!mode.is_team) used.set(options::kRake, values.get(options::kRake));
    used.set(options::kEscapeMultiplier, kMilli);
    used.set(options::kTreasureMultiplier, kMilli);
  }
  if (mode.set_rules != nullptr) mode.set_rules(used);
  return typed_rules(*solo.generator, used);
}

SharedRules solo_rules_of(const Rules& rules) {
  OptionValues used = rules.values;
  for (const Option* option : options::of_matches()) used.unset(*option);
  used.unset(options::kRake);
  return typed_rules(*rules.generator, used);
}

base::Json rules_to_json(const Rules& rules) {
  base::Json json;
  json["rulesVersion"] = kRulesVersion;
  json["generator"] = rules.generator->name;
  json["generatorVersion"] = rules.generator->version;
  const OptionValues& values = rules.values;
  for (const Option* option : signed_options(options_in(*rules.generator, values), rules.block_source)) {
    if (is_zero_if_missing(option) && values.number(*option) == 0) continue;
    json[option->signed_key()] = signed_value(*option, values);
  }
  return json;
}

SharedRules read_rules(const base::JsonField& json) {
  if (const base::JsonField version = json["rulesVersion"]; version.integer() != kRulesVersion) {
    throw base::InputError(
        fmt::format("{} is {}, which this program doesn't know", version.path(), version.integer()));
  }
  const Generator& generator = read_generator(json);
  const auto is_given = [&json](const Option& option) { return json.find(option.signed_key()).has_value(); };
  const std::vector<const Option*> known = signed_options(
      held_options(generator, is_given), block_source_named(json.text_at(options::kBlockSource.name)));

  std::vector<std::string> unknown = json.keys();
  for (const char* key : {"rulesVersion", "generator", "generatorVersion"}) std::erase(unknown, key);
  for (const Option* option : known) std::erase(unknown, option->signed_key());
  if (!unknown.empty()) {
    throw base::InputError(fmt::format("{} holds {}, which this program doesn't know", json.path(),
                                       base::quote(unknown.front())));
  }

  OptionValues values;
  for (const Option* option : known) {
    const bool is_zero = is_zero_if_missing(option) && !is_given(*option);
    values.set(*option, is_zero ? 0 : read_value(*option, json[option->signed_key()]));
  }
  return make_rules(generator, values);
}

}  // namespace fairdelve::game
