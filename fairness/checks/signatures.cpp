#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "fairness/checks/checks.hpp"

namespace fairdelve::fairness {
namespace {

/// Returns whose key it is.
std::string_view check_signer(std::string_view key, const std::optional<ExpectedKey>& expected) {
  if (!expected) return "one key";
  if (key == expected->hex) {
    return expected->is_the_servers_word ? "the server's key" : "the key that you gave";
  }
  const bool is_former = std::ranges::find(expected->former, key) != expected->former.end();
  if (!expected->is_the_servers_word) {
    fail(Fault::wrong_key, "it is signed by {}, not by the key that you gave{}", key,
         is_former ? "; the server lists it as a former key of its own, so give that one if you trust it"
                   : "");
  }
  if (!is_former) {
    fail(Fault::wrong_key, "it is signed by {}, which the server doesn't list among its keys", key);
  }
  return "a former key of the server's";
}

}  // namespace

// It reads the bodies loosely, so that an edit shows as a broken signature and not as a missing field.
std::string check_signatures(const base::JsonField& json, const Proof& proof,
                             const std::optional<ExpectedKey>& expected_key) {
  const auto text_in = [&json](std::string_view kind, std::string_view key) {
    return json[kind]["body"].text_at(key);
  };
  const std::string_view key = text_in(Offer::kKind, "serverKey");
  const std::string_view game_id = text_in(Offer::kKind, "gameId");

  const auto check_statement = [&](std::string_view kind, const Statement& statement) {
    if (text_in(kind, "kind") != kind) {
      fail(Fault::wrong_kind, "the statement in the place of the {} is of kind {}", kind,
           base::quote(text_in(kind, "kind")));
    }
    if (!statement.is_signed_by(key)) {
      fail(Fault::bad_signature, "the {} isn't signed by the offer's key, or was changed", kind);
    }
    if (text_in(kind, "gameId") != game_id) {
      fail(Fault::broken_link, "the {} is of another game than the offer", kind);
    }
  };
  check_statement(Offer::kKind, proof.offer);
  if (proof.roster) check_statement(Roster::kKind, *proof.roster);
  if (proof.game_proof) check_statement(GameProof::kKind, *proof.game_proof);
  if (proof.has_result()) check_statement(Result::kKind, proof.result);

  const auto check_link = [&](std::string_view from, std::string_view to,
                              const std::optional<Statement>& statement) {
    if (text_in(from, fmt::format("{}Hash", to)) == (statement ? statement->hash() : "")) return;
    if (!statement) fail(Fault::broken_link, "the {} links to a {} that the proof leaves out", from, to);
    fail(Fault::broken_link, "the {} links to another {}", from, to);
  };
  if (proof.roster) check_link(Roster::kKind, Offer::kKind, proof.offer);
  if (proof.game_proof) check_link(GameProof::kKind, Offer::kKind, proof.offer);
  if (proof.has_result()) check_link(Result::kKind, GameProof::kKind, proof.game_proof);
  if (proof.game_proof || proof.has_result()) {
    check_link(proof.game_proof ? GameProof::kKind : Result::kKind, Roster::kKind, proof.roster);
  }
  constexpr std::array<std::string_view, 4> kCounts{"one statement", "two linked statements",
                                                    "three linked statements", "four linked statements"};
  const std::array<bool, 3> after_offer{proof.roster.has_value(), proof.game_proof.has_value(),
                                        proof.has_result()};
  return fmt::format("{}, signed by {}", kCounts.at(std::ranges::count(after_offer, true)),
                     check_signer(key, expected_key));
}

}  // namespace fairdelve::fairness
