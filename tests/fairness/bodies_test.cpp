#include "fairness/bodies.hpp"

#include "tests/fairness/verdicts.hpp"

namespace fairdelve::fairness {
namespace {

/// As a verifier reads it. A key out of order would spoil every signature.
base::JsonDocument canonical(const CanonicalBody& body) {
  base::JsonDocument document(body.text);
  EXPECT_EQ(base::canonical_json(document.root().value()), body.text);
  return document;
}

Bet some_bet() {
  return {.id = "bet \"1\"", .amount = "12", .currency = "WOW"};
}

Block full_block() {
  return {
      .height = 7, .hash = "h", .seen_at = 8, .previous_hash = "p", .header_hex = "00", .network = "regtest"};
}

TEST(Bodies, OfAnOpeningAreCanonicalWithEveryOptionalKey) {
  const Offer offer = read_offer(canonical(body_of(Offer{"g", "key", "c", 1, small_rules()})).root());
  EXPECT_EQ(offer.rules->json, small_rules()->json);

  const Roster roster =
      read_roster(canonical(body_of(Roster{"g", "o", {{"é\n", "s", some_bet()}, {"q", "t"}}, 2})).root());
  EXPECT_EQ(roster.seats.at(0).bet.value().id, some_bet().id);
  EXPECT_FALSE(roster.seats.at(1).bet);

  const GameProof promise{
      "g",          "o", {{"p", "\\", some_bet()}, {"q", "t"}}, {{1, 2, 3, "f"}, {2, 2, 3, "e"}}, "f", 3,
      full_block(), "r"};
  const GameProof read = read_game_proof(canonical(body_of(promise)).root());
  EXPECT_EQ(read.start_block, full_block());
  EXPECT_EQ(read.roster_hash, "r");
  EXPECT_EQ(read.seats.at(0).bet.value().amount, "12");
}

TEST(Bodies, OfAResultAreCanonicalWithEveryOptionalKey) {
  Result result{
      "g",   "p", "s", 4,      full_block(), full_block(), {{"UD", "void", 2, true, 1000, 5, 1, "12"}, {}},
      "why", 6,   7,   "score"};
  Result read = read_result(canonical(body_of(result)).root());
  EXPECT_EQ(read.seats, result.seats);
  EXPECT_EQ(std::tie(read.game_proof_hash, read.grace_block, read.end_block, read.reason, read.safe_ms,
                     read.exit_at, read.won_by),
            std::tie(result.game_proof_hash, result.grace_block, result.end_block, result.reason,
                     result.safe_ms, result.exit_at, result.won_by));

  result.roster_hash = "r";
  result.missing = {0, 1};
  read = read_result(canonical(body_of(result)).root());
  EXPECT_EQ(read.game_proof_hash, "");
  EXPECT_EQ(read.missing, result.missing);
}

TEST(Bodies, OfAReceiptAreCanonicalWithAndWithoutViews) {
  EXPECT_EQ(read_receipt(canonical(body_of(Receipt{"g", "p", 1, 9, "m", 5, 2, "v"})).root()).views_hash, "v");
  EXPECT_EQ(
      body_of(Receipt{"g", "p", 1, 9, "m", 5}).text,
      R"({"at":5,"gameId":"g","gameProofHash":"p","kind":"receipt","movesHash":"m","seat":1,"turn":9})");
}

}  // namespace
}  // namespace fairdelve::fairness
