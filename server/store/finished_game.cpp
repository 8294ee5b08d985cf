#include "server/store/finished_game.hpp"

#include "fairness/bodies.hpp"
#include "server/store/offer_terms.hpp"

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

void write_summary(base::JsonWriter& json, const fairness::SeatResult& seat, const FinishedSeat& finished) {
  write_bet(json.open_object(), finished.bet);
  json.member("depth", seat.depth);
  json.member("multiplierMilli", seat.multiplier_milli).member("outcome", seat.outcome);
  json.member_if_any("payout", seat.payout).member("playerId", finished.player.id);
  json.member_if_any("rank", seat.rank).member("score", seat.score).member("treasure", seat.treasure);
  json.close_object();
}

}  // namespace

std::vector<Player> FinishedGame::players() const {
  std::vector<Player> all;
  all.reserve(seats.size());
  for (const FinishedSeat& seat : seats) all.push_back(seat.player);
  return all;
}

FinishedGame finished_game_of(const fairness::Proof& proof) {
  const OfferTerms& terms = terms_in(proof.offer);
  const base::JsonDocument opening(
      proof.game_proof.value_or(proof.roster.value_or(fairness::Statement{})).body);
  const fairness::Result result = fairness::read_result(base::JsonDocument(proof.result.body).root());
  const base::JsonField rules = terms.rules.root();
  const base::Millis started_at = opening.root()[proof.game_proof ? "startedAt" : "sealedAt"].integer();
  const std::vector<base::JsonField> players = opening.root()["seats"].items();

  FinishedGame game{
      .game_id = result.game_id,
      .outcome = outcome_of(result),
      .ended_at = result.ended_at,
      .proof_json = proof.json(),
      .rules_json = terms.rules_json,
      .generator = rules["generator"].text(),
      .leaf = fairness::Leaf::of(result, proof.result),
      .counts = counts_of(terms.leaves, rules,
                          proof.game_proof ? std::optional(opening.root()) : std::nullopt, result)};
  if (const auto mode = rules.find("mode")) game.mode = mode->text();
  base::JsonWriter summary;
  summary.open_object().member("endedAt", game.ended_at).member("gameId", game.game_id);
  summary.member("generator", game.generator).member("mode", game.mode);
  summary.member_unless_empty("reason", result.reason);
  summary.member("ruleSet", terms.leaves.back().hash).key("seats").open_list();
  for (const fairness::SeatResult& seat : result.seats) {
    const base::JsonField& player = players.at(game.seats.size());
    FinishedSeat& finished =
        game.seats.emplace_back(finished_seat_of(seat, rules, result.ended_at - started_at));
    finished.player.id = player["playerId"].text();
    finished.bet = fairness::bet_in(player);
    write_summary(summary, seat, finished);
  }
  game.summary_json = summary.close_list().member("startedAt", started_at).close_object().str();
  return game;
}

}  // namespace fairdelve::server
