#include "fairness/frames.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fairness/replay.hpp"
#include "fairness/verifier.hpp"
#include "game/view_json.hpp"

namespace fairdelve::fairness {
namespace {

/// The player's view, with what it hid.
std::string frame_json(const game::Engine& engine, std::span<const game::Event> events) {
  std::string names;
  for (const game::Event& event : events) {
    names += fmt::format(R"({}"{}")", names.empty() ? "" : ",", name_of(event.kind));
  }
  std::string frame = game::view_json(game::view_of(engine, 0));
  frame.pop_back();
  return frame + fmt::format(R"(,"world":{},"events":[{}]}})", game::world_json(engine.world_of(0)), names);
}

std::string line_through_all_levels(const game::Rules& rules, const Dealer& dealer) {
  std::string line;
  for (int depth = 1; depth <= rules.max_depth; ++depth) {
    line += game::winning_line(dealer(depth).deal, rules);
  }
  return line;
}

}  // namespace

std::string overview_json(const base::JsonField& proof) {
  const Report report = verify(proof, std::nullopt);
  base::Json levels = base::Json::array();
  for (const LevelReport& level : report.levels) {
    base::Json& json = levels.emplace_back();
    json["depth"] = level.depth;
    json["fingerprint"] = level.fingerprint;
    json["level"] = game::level_to_json(level.level);
    json["moves"] = level.moves ? base::Json(*level.moves) : base::Json();
    json["winningLine"] = level.winning_line;
  }
  return fmt::format(R"({{"report":{},"levels":{},"framesPerPage":{}}})", report_json(report), levels.dump(),
                     kFramesPerPage);
}

std::optional<std::string> frames_json(const base::JsonField& proof, Track track, int page) {
  const game::SharedRules rules = read_offer(proof["offer"]["body"]).rules;
  const GameProof promise = read_game_proof(proof["gameProof"]["body"]);
  const Result result = read_result(proof["result"]["body"]);
  const std::string master_seed = master_seed_of(result.server_seed, promise.seats);
  const Dealer dealer = [&](int depth) { return deal_level(*rules, master_seed, depth); };
  const std::string moves =
      track == Track::run ? result.seats.at(0).moves : line_through_all_levels(*rules, dealer);
  if (page < 0 || page > std::ssize(moves) / kFramesPerPage) return std::nullopt;

  Replay replay(rules, master_seed, promise, {moves}, dealer);
  std::vector<game::Event> events;
  while (replay.engine().turn() < page * kFramesPerPage) events = replay.play_next_turn();
  std::string frames = frame_json(replay.engine(), events);
  for (int count = 1; count < kFramesPerPage && replay.has_next_turn(); ++count) {
    events = replay.play_next_turn();
    frames += ',' + frame_json(replay.engine(), events);
  }
  return R"({"frames":[)" + frames + "]}";
}

}  // namespace fairdelve::fairness
