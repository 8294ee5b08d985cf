#include "fairness/bodies.hpp"

#include "base/error.hpp"
#include "base/memo.hpp"
#include "game/play/ranking.hpp"

namespace fairdelve::fairness {
namespace {

void write_seat(base::JsonWriter& json, const SeatResult& seat) {
  json.open_object().member("depth", seat.depth).member("moves", seat.moves);
  json.member("multiplierMilli", seat.multiplier_milli).member("outcome", seat.outcome);
  json.member_if_any("payout", seat.payout).member_if_any("rank", seat.rank).member("score", seat.score);
  json.member("treasure", seat.treasure).close_object();
}

}  // namespace

// Each is written straight to text, with its keys in canonical order.

CanonicalBody body_of(const Offer& offer) {
  base::JsonWriter json;
  json.open_object().member("commitment", offer.commitment).member("gameId", offer.game_id);
  json.member("issuedAt", offer.issued_at).member("kind", Offer::kKind);
  json.member("rules", base::RawJson{offer.rules->json}).member("serverKey", offer.server_key);
  return {json.close_object().str()};
}

CanonicalBody body_of(const Roster& roster) {
  base::JsonWriter json;
  json.open_object().member("gameId", roster.game_id).member("kind", Roster::kKind);
  json.member("offerHash", roster.offer_hash).member("sealedAt", roster.sealed_at).key("seats").open_list();
  for (const SealedSeat& seat : roster.seats) {
    write_bet(json.open_object(), seat.bet);
    json.member("playerId", seat.player_id).member("seedHash", seat.seed_hash).close_object();
  }
  return {json.close_list().close_object().str()};
}

CanonicalBody body_of(const GameProof& game_proof) {
  base::JsonWriter json;
  json.open_object().member("gameId", game_proof.game_id).member("kind", GameProof::kKind);
  json.member("layoutFingerprint", game_proof.first_fingerprint).key("layoutFingerprints").open_list();
  for (const LayoutEntry& layout : game_proof.layouts) {
    json.open_object().member("depth", layout.depth).member("fingerprint", layout.fingerprint);
    json.member("fingerprintVersion", layout.fingerprint_version);
    json.member("generatorVersion", layout.generator_version).close_object();
  }
  json.close_list().member("offerHash", game_proof.offer_hash);
  json.member_unless_empty("rosterHash", game_proof.roster_hash).key("seats").open_list();
  for (const SeatEntry& seat : game_proof.seats) {
    write_bet(json.open_object(), seat.bet);
    json.member("clientSeed", seat.client_seed).member("playerId", seat.player_id).close_object();
  }
  json.close_list().member("startBlock", game_proof.start_block).member("startedAt", game_proof.started_at);
  return {json.close_object().str()};
}

CanonicalBody body_of(const Result& result) {
  const bool is_cancelled = !result.roster_hash.empty();
  base::JsonWriter json;
  json.open_object().member("endBlock", result.end_block).member("endedAt", result.ended_at);
  json.member_if_any("exitAt", result.exit_at).member("gameId", result.game_id);
  if (!is_cancelled) json.member("gameProofHash", result.game_proof_hash);
  json.member("graceBlock", result.grace_block).member("kind", Result::kKind);
  if (is_cancelled) json.list("missing", result.missing);
  json.member_unless_empty("reason", result.reason).member_unless_empty("rosterHash", result.roster_hash);
  if (result.safe_ms != 0) json.member("safeMs", result.safe_ms);
  json.key("seats").open_list();
  for (const SeatResult& seat : result.seats) write_seat(json, seat);
  json.close_list().member("serverSeed", result.server_seed).member_unless_empty("wonBy", result.won_by);
  return {json.close_object().str()};
}

CanonicalBody body_of(const Receipt& receipt) {
  base::JsonWriter json;
  json.open_object().member("at", receipt.at).member_if_any("fromTurn", receipt.from_turn);
  json.member("gameId", receipt.game_id).member("gameProofHash", receipt.game_proof_hash);
  json.member("kind", Receipt::kKind).member("movesHash", receipt.moves_hash);
  json.member("seat", receipt.seat).member("turn", receipt.turn);
  if (receipt.from_turn) json.member("viewsHash", receipt.views_hash);
  return {json.close_object().str()};
}

game::SharedRules read_signed_rules(const base::JsonField& rules) {
  thread_local base::Memo<game::SharedRules> remembered;
  return remembered.of(rules.dump(), [&] { return game::read_rules(rules); });
}

Offer read_offer(const base::JsonField& body) {
  Offer offer;
  offer.game_id = body["gameId"].text();
  offer.server_key = body["serverKey"].text();
  offer.commitment = body["commitment"].text();
  offer.issued_at = body["issuedAt"].integer();
  offer.rules = read_signed_rules(body["rules"]);
  return offer;
}

Roster read_roster(const base::JsonField& body) {
  Roster roster;
  roster.game_id = body["gameId"].text();
  roster.offer_hash = body["offerHash"].text();
  for (const base::JsonField& entry : body["seats"].items()) {
    roster.seats.push_back({entry["playerId"].text(), entry["seedHash"].text(), bet_in(entry)});
  }
  roster.sealed_at = body["sealedAt"].integer();
  return roster;
}

GameProof read_game_proof(const base::JsonField& body) {
  GameProof game_proof;
  game_proof.game_id = body["gameId"].text();
  game_proof.offer_hash = body["offerHash"].text();
  for (const base::JsonField& entry : body["seats"].items()) {
    SeatEntry& seat = game_proof.seats.emplace_back();
    seat.player_id = entry["playerId"].text();
    seat.client_seed = entry["clientSeed"].text();
    seat.bet = bet_in(entry);
  }
  for (const base::JsonField& entry : body["layoutFingerprints"].items()) {
    LayoutEntry& layout = game_proof.layouts.emplace_back();
    layout.depth = entry["depth"].integer();
    layout.fingerprint_version = entry["fingerprintVersion"].integer();
    layout.generator_version = entry["generatorVersion"].integer();
    layout.fingerprint = entry["fingerprint"].text();
  }
  game_proof.first_fingerprint = body["layoutFingerprint"].text();
  game_proof.started_at = body["startedAt"].integer();
  game_proof.start_block = read_block(body.find("startBlock"));
  game_proof.roster_hash = body.text_at("rosterHash");
  return game_proof;
}

Result read_result(const base::JsonField& body) {
  Result result;
  result.game_id = body["gameId"].text();
  result.game_proof_hash = body.text_at("gameProofHash");
  result.server_seed = body["serverSeed"].text();
  result.ended_at = body["endedAt"].integer();
  result.grace_block = read_block(body.find("graceBlock"));
  result.end_block = read_block(body.find("endBlock"));
  for (const base::JsonField& entry : body["seats"].items()) {
    SeatResult& seat = result.seats.emplace_back();
    seat.moves = entry["moves"].text();
    seat.outcome = entry["outcome"].text();
    seat.depth = entry["depth"].integer();
    seat.treasure = entry["treasure"].boolean();
    seat.multiplier_milli = entry["multiplierMilli"].integer();
    if (const auto score = entry.find("score")) seat.score = score->integer();
    if (const auto rank = entry.find("rank")) seat.rank = rank->integer();
    if (const auto payout = entry.find("payout")) seat.payout = payout->text();
  }
  result.reason = body.text_at("reason");
  if (const auto safe_ms = body.find("safeMs")) result.safe_ms = safe_ms->integer();
  if (const auto exit_at = body.find("exitAt")) result.exit_at = exit_at->integer();
  result.won_by = body.text_at("wonBy");
  result.roster_hash = body.text_at("rosterHash");
  if (const auto missing = body.find("missing")) {
    for (const base::JsonField& seat : missing->items()) result.missing.push_back(seat.integer());
  }
  return result;
}

Receipt read_receipt(const base::JsonField& body) {
  Receipt receipt{body["gameId"].text(),   body["gameProofHash"].text(), body["seat"].integer(0),
                  body["turn"].integer(0), body["movesHash"].text(),     body["at"].integer()};
  if (const auto from_turn = body.find("fromTurn")) {
    receipt.from_turn = from_turn->integer(0, receipt.turn);
    receipt.views_hash = body["viewsHash"].text();
  }
  return receipt;
}

bool awaits_exit_delay(const game::Engine& engine) {
  const game::Rules& rules = engine.rules();
  const game::Seat& seat = engine.seats().front();
  // Any exposure would do that lets a prize rise from a base of 0.
  return rules.payouts.exit_delay_ms > 0 && seat.outcome &&
         multiplier_milli(rules, *seat.outcome, seat.has_treasure, rules.block_time_ms) > 0;
}

void settle(Result& result, const game::Engine& engine, base::Millis started_at,
            std::optional<game::Outcome> from_outside) {
  const game::Rules& rules = engine.rules();
  std::vector<game::Placing> placings =
      placings_of(engine, from_outside, exposed_ms(rules, result.ended_at - started_at, result.safe_ms));
  if (from_outside == game::Outcome::timeout && awaits_exit_delay(engine)) {
    placings.front() = {.outcome = game::Outcome::timeout};
  }
  result.seats.clear();
  for (const game::Placing& placing : placings) {
    const game::Seat& seat = engine.seats()[result.seats.size()];
    result.seats.push_back({.moves = seat.moves,
                            .outcome = std::string(name_of(placing.outcome)),
                            .depth = seat.depth,
                            .treasure = seat.has_treasure,
                            .multiplier_milli = placing.multiplier_milli,
                            .score = placing.score});
    if (rules.match) result.seats.back().rank = placing.rank;
  }
  const bool is_pot_taken =
      placings.size() > 1 && rules.match && rules.match->rake_milli && from_outside != game::Outcome::voided;
  result.won_by = is_pot_taken ? reason_for_winning(engine, placings) : "";
}

void pay_out(Result& result, const Roster& roster) {
  for (std::size_t i = 0; i < result.seats.size(); ++i) {
    const std::optional<Bet>& bet = roster.seats.at(i).bet;
    if (bet) result.seats[i].payout = payout_of(bet->amount, result.seats[i].multiplier_milli);
  }
}

SeatResult cancelled_seat() {
  return {.outcome = std::string(name_of(game::Outcome::voided)), .multiplier_milli = game::kMilli};
}

}  // namespace fairdelve::fairness
