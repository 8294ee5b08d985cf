#include "fairness/frames.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fairness/replay.hpp"
#include "fairness/verifier.hpp"
#include "game/view_json.hpp"

namespace fairdelve::fairness {
namespace {

std::string seats_json(const game::Engine& engine) {
  std::string list;
  const std::vector<game::Standing> standings = game::standings_of(engine);
  for (std::size_t i = 0; i < standings.size(); ++i) {
    const game::Point at = engine.seats()[i].at;
    list += fmt::format(R"({}{{"x":{},"y":{},{})", i == 0 ? "" : ",", at.x, at.y,
                        game::standing_json(standings[i]).substr(1));
  }
  return '[' + list + ']';
}

/// A seat's view, with what it hid.
std::string frame_json(const game::Engine& engine, int seat, std::span<const game::Event> events) {
  std::string names;
  for (const game::Event& event : events) {
    if (event.seat == seat) names += fmt::format(R"({}"{}")", names.empty() ? "" : ",", name_of(event.kind));
  }
  std::string frame = game::view_json(game::view_of(engine, seat));
  frame.pop_back();
  if (engine.rules().match) frame += R"(,"seats":)" + seats_json(engine);
  return frame +
         fmt::format(R"(,"world":{},"events":[{}]}})", game::world_json(engine.world_of(seat)), names);
}

std::optional<std::string> page_of(Replay replay, int seat, int page) {
  std::vector<game::Event> events;
  while (replay.engine().turn() < std::int64_t{page} * kFramesPerPage) {
    if (!replay.has_next_turn()) return std::nullopt;
    events = replay.play_next_turn();
  }
  std::string frames = frame_json(replay.engine(), seat, events);
  for (int count = 1; count < kFramesPerPage && replay.has_next_turn(); ++count) {
    events = replay.play_next_turn();
    frames += ',' + frame_json(replay.engine(), seat, events);
  }
  return R"({"frames":[)" + frames + "]}";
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
    base::Json by_seat = base::Json::array();
    for (const auto& moves : level.moves) by_seat.push_back(moves ? base::Json(*moves) : base::Json());
    json["moves"] = by_seat.empty() ? base::Json() : by_seat.front();
    json["seatMoves"] = std::move(by_seat);
    json["winningLine"] = level.winning_line;
  }
  return fmt::format(R"({{"report":{},"levels":{},"framesPerPage":{}}})", report_json(report), levels.dump(),
                     kFramesPerPage);
}

std::optional<std::string> frames_json(const base::JsonField& proof, Track track, int page) {
  if (page < 0 || !proof.find("gameProof")) return std::nullopt;
  const game::SharedRules rules = read_offer(proof["offer"]["body"]).rules;
  GameProof promise = read_game_proof(proof["gameProof"]["body"]);
  const Result result = read_result(proof["result"]["body"]);
  const std::string master_seed = master_seed_of(result.server_seed, promise.seats);
  const Dealer dealer = [&](int depth) { return deal_level(*rules, master_seed, depth); };
  if (!track.seat) {
    promise.seats.resize(1);
    return page_of(
        {solo_rules_of(*rules), master_seed, promise, {line_through_all_levels(*rules, dealer)}, dealer}, 0,
        page);
  }
  if (*track.seat < 0 || *track.seat >= std::ssize(result.seats)) return std::nullopt;
  return page_of({rules, master_seed, promise, moves_in(result), dealer}, *track.seat, page);
}

}  // namespace fairdelve::fairness
