#include "fairness/log/leaf.hpp"

#include <algorithm>

#include "base/canonical_json.hpp"
#include "base/hash.hpp"
#include "base/json_writer.hpp"

namespace fairdelve::fairness {

Leaf Leaf::read(std::string_view json) {
  const base::JsonDocument document(json);
  const base::JsonField leaf = document.root("leaf");
  return {.kind = leaf["kind"].text(),
          .game_id = std::string(leaf.text_at("gameId")),
          .hash = std::string(leaf.text_at("hash")),
          .outcome = std::string(leaf.text_at("outcome")),
          .key = std::string(leaf.text_at("key"))};
}

Leaf Leaf::of(std::string_view kind, std::string_view game_id, const Statement& statement) {
  return {std::string(kind), std::string(game_id), statement.hash()};
}

Leaf Leaf::of(const Result& result, const Statement& statement) {
  Leaf leaf = of(Result::kKind, result.game_id, statement);
  leaf.outcome = outcome_of(result);
  return leaf;
}

std::string Leaf::json() const {
  base::JsonWriter json;
  json.open_object().member_unless_empty("gameId", game_id).member_unless_empty("hash", hash);
  json.member_unless_empty("key", key).member_unless_empty("kind", kind);
  return json.member_unless_empty("outcome", outcome).close_object().str();
}

std::string Leaf::subject() const {
  return game_id.empty() ? key + hash : game_id;
}

std::vector<Leaf> leaves_of(const Proof& proof, const Result& result) {
  std::vector<Leaf> leaves;
  if (proof.roster) leaves.push_back(Leaf::of(Roster::kKind, result.game_id, *proof.roster));
  if (proof.game_proof) leaves.push_back(Leaf::of(GameProof::kKind, result.game_id, *proof.game_proof));
  leaves.push_back(Leaf::of(result, proof.result));
  return leaves;
}

std::vector<Leaf> terms_of(const base::JsonField& offer_body) {
  return {{.kind = std::string(leaf_kinds::kKey), .key = offer_body["serverKey"].text()},
          {.kind = std::string(leaf_kinds::kRules),
           .hash = rule_set_id(base::canonical_json(offer_body["rules"].value()))}};
}

std::string rule_set_id(const std::string& canonical_rules_json) {
  return base::sha256_hex(canonical_rules_json);
}

std::string outcome_of(const Result& result) {
  return result.seats.empty() ? "" : std::ranges::min_element(result.seats, {}, &SeatResult::rank)->outcome;
}

}  // namespace fairdelve::fairness
