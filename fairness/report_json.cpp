#include <nlohmann/json.hpp>

#include "fairness/report.hpp"

namespace fairdelve::fairness {
namespace {

base::Json level_json(const LevelReport& report) {
  base::Json json;
  json["depth"] = report.depth;
  json["fingerprint"] = report.fingerprint;
  json["matches"] = report.matches;
  json["width"] = report.level.bounds().w;
  json["height"] = report.level.bounds().h;
  json["entrance"] = game::point_to_json(report.level.entrance);
  json["exit"] = game::point_to_json(report.level.exit);
  json["treasure"] = game::point_to_json(report.level.treasure);
  return json;
}

}  // namespace

std::string report_json(const Report& report) {
  base::Json json;
  json["valid"] = report.is_valid();
  json["gameId"] = report.game_id;
  json["serverKey"] = report.server_key;
  json["keyVouchedFor"] = report.key_is_vouched_for;
  json["notes"] = notes_on(report);
  for (const CheckReport& check : report.checks) {
    json["checks"].push_back({{"name", check.name}, {"ok", check.ok}, {"detail", check.detail}});
  }
  json["levels"] = base::Json::array();
  std::string winning_line;
  for (const LevelReport& level : report.levels) {
    json["levels"].push_back(level_json(level));
    winning_line += level.winning_line;
  }
  json["winningLine"] = winning_line;
  if (report.ending) {
    json["outcome"] = report.ending->seat.outcome;
    json["multiplierMilli"] = report.ending->seat.multiplier_milli;
    json["score"] = report.ending->seat.score;
    json["durationMs"] = report.ending->duration_ms;
    if (!report.ending->void_reason.empty()) json["reason"] = report.ending->void_reason;
  }
  return json.dump();
}

}  // namespace fairdelve::fairness
