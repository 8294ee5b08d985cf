#include "base/text.hpp"
#include "fairness/checks/checks.hpp"

namespace fairdelve::fairness {

// It reads the bodies loosely, so that an edit shows as a broken signature and not as a missing field.
std::string check_signatures(const base::JsonField& json, const Proof& proof,
                             const std::optional<std::string>& expected_key) {
  const auto text_in = [&json](std::string_view kind, std::string_view key) {
    return json[kind]["body"].text_at(key);
  };
  const std::string_view key = text_in(Offer::kKind, "serverKey");
  const std::string_view game_id = text_in(Offer::kKind, "gameId");

  const auto check_statement = [&](std::string_view kind, const Statement& statement) {
    if (text_in(kind, "kind") != kind) {
      fail("the statement in the place of the {} is of kind {}", kind, base::quote(text_in(kind, "kind")));
    }
    if (!statement.is_signed_by(key)) fail("the {} isn't signed by the offer's key, or was changed", kind);
    if (text_in(kind, "gameId") != game_id) fail("the {} is of another game than the offer", kind);
  };
  check_statement(Offer::kKind, proof.offer);
  check_statement(GameProof::kKind, proof.game_proof);
  check_statement(Result::kKind, proof.result);

  if (text_in(GameProof::kKind, "offerHash") != proof.offer.hash()) {
    fail("the gameProof links to another offer");
  }
  if (text_in(Result::kKind, "gameProofHash") != proof.game_proof.hash()) {
    fail("the result links to another gameProof");
  }
  if (expected_key && *expected_key != key) fail("it is signed by {}, not by the key that you gave", key);
  return fmt::format("three linked statements, signed by {}",
                     expected_key ? "the key that you gave" : "one key");
}

}  // namespace fairdelve::fairness
