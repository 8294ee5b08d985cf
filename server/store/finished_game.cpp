#include "server/store/finished_game.hpp"

#include <nlohmann/json.hpp>

#include "base/canonical_json.hpp"
#include "fairness/bodies.hpp"

namespace fairdelve::server {
namespace {

FinishedSeat finished_seat_of(const fairness::SeatResult& seat, const base::JsonField& rules,
                              base::Millis duration_ms) {
  const game::Outcome outcome = game::outcome_named(seat.outcome).value_or(game::Outcome::voided);
  FinishedSeat finished{
      .outcome = seat.outcome,
      .rank = seat.rank,
      .score = seat.score,
      .has_won_match = seat.rank == 1 && (got_out(outcome) || outcome == game::Outcome::outlasted),
      .payout = seat.payout.value_or("")};
  if (outcome == game::Outcome::escaped) {
    finished.escape_ms = seat.rank ? std::ssize(seat.moves) * rules["tickMs"].integer() : duration_ms;
  }
  return finished;
}

base::Json seat_summary(const fairness::SeatResult& seat, const FinishedSeat& finished) {
  base::Json summary{{"playerId", finished.player.id},
                     {"outcome", seat.outcome},
                     {"multiplierMilli", seat.multiplier_milli},
                     {"score", seat.score},
                     {"depth", seat.depth},
                     {"treasure", seat.treasure}};
  if (seat.rank) summary["rank"] = *seat.rank;
  add_bet(summary, finished.bet);
  if (seat.payout) summary["payout"] = *seat.payout;
  return summary;
}

}  // namespace

std::vector<Player> FinishedGame::players() const {
  std::vector<Player> all;
  all.reserve(seats.size());
  for (const FinishedSeat& seat : seats) all.push_back(seat.player);
  return all;
}

FinishedGame finished_game_of(const fairness::Proof& proof) {
  const base::JsonDocument offer(proof.offer.body);
  const base::JsonDocument opening(
      proof.game_proof.value_or(proof.roster.value_or(fairness::Statement{})).body);
  const fairness::Result result = fairness::read_result(base::JsonDocument(proof.result.body).root());
  const base::JsonField rules = offer.root()["rules"];
  const base::Millis started_at = opening.root()[proof.game_proof ? "startedAt" : "sealedAt"].integer();
  const std::vector<base::JsonField> players = opening.root()["seats"].items();

  FinishedGame game{
      .game_id = result.game_id,
      .outcome = outcome_of(result),
      .ended_at = result.ended_at,
      .proof_json = proof.json(),
      .rules_json = base::canonical_json(rules.value()),
      .generator = rules["generator"].text(),
      .leaf = fairness::Leaf::of(result, proof.result),
      .counts =
          counts_of(offer.root(), proof.game_proof ? std::optional(opening.root()) : std::nullopt, result)};
  if (const auto mode = rules.find("mode")) game.mode = mode->text();
  base::Json summary{
      {"gameId", game.game_id},      {"startedAt", started_at},
      {"endedAt", game.ended_at},    {"ruleSet", fairness::rule_set_id(game.rules_json)},
      {"generator", game.generator}, {"mode", game.mode ? base::Json(*game.mode) : base::Json()}};
  for (const fairness::SeatResult& seat : result.seats) {
    const base::JsonField& player = players.at(game.seats.size());
    FinishedSeat& finished =
        game.seats.emplace_back(finished_seat_of(seat, rules, result.ended_at - started_at));
    finished.player.id = player["playerId"].text();
    finished.bet = fairness::bet_in(player);
    summary["seats"].push_back(seat_summary(seat, finished));
  }
  if (!result.reason.empty()) summary["reason"] = result.reason;
  game.summary_json = summary.dump();
  return game;
}

}  // namespace fairdelve::server
