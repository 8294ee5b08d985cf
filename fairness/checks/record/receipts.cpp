#include "fairness/checks/record/receipts.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/wording.hpp"

namespace fairdelve::fairness {
namespace {

void hold_result_to(const Receipt& receipt, const Evidence& evidence) {
  const std::optional<Statement>& game_proof = evidence.proof.game_proof;
  if (!game_proof) fail("{}: a receipt for play, and a result by which the game never began", kTwoSignatures);
  if (receipt.game_proof_hash != game_proof->hash()) {
    fail("{}: a receipt for one gameProof, and a result for another", kTwoSignatures);
  }
  if (receipt.seat >= std::ssize(evidence.result.seats)) {
    fail("{}: a receipt for seat {}, and a result without that seat", kTwoSignatures, receipt.seat);
  }
  const std::string_view moves = evidence.result.seats[receipt.seat].moves;
  if (receipt.turn > std::ssize(moves)) {
    fail("{}: a receipt for {} of seat {}, and a result with {}", kTwoSignatures,
         base::counted(receipt.turn, "move"), receipt.seat, moves.size());
  }
  if (receipt.moves_hash != base::sha256_hex(moves.substr(0, receipt.turn))) {
    fail("{}: a receipt for the first {} of seat {}, and a result with others", kTwoSignatures,
         base::counted(receipt.turn, "move"), receipt.seat);
  }
}

}  // namespace

std::size_t check_receipts(const Evidence& evidence, std::span<const RecordEntry> record,
                           std::vector<std::string>& doubts) {
  std::size_t agreeing = 0;
  bool has_a_false_one = false;
  base::Millis latest = 0;
  for (const RecordEntry& entry : record) {
    if (entry.kind != RecordEntry::Kind::received || entry.message.text_at("type") != "receipt") continue;
    const base::JsonField statement = entry.message["receipt"];
    const base::JsonField body = statement["body"];
    if (body.text_at("gameId") != evidence.offer.game_id) continue;
    if (body.text_at("kind") != Receipt::kKind ||
        !read_statement(statement).is_signed_by(evidence.offer.server_key)) {
      has_a_false_one = true;
      continue;
    }
    const Receipt receipt = read_receipt(body);
    hold_result_to(receipt, evidence);
    latest = std::max(latest, receipt.at);
    ++agreeing;
  }
  if (has_a_false_one) fail("you were sent a receipt that isn't signed by the offer's key");
  // No fault, since an honest server's clock may be set back while it is down.
  if (agreeing > 0 && latest > evidence.result.ended_at) {
    doubts.push_back(fmt::format(
        "A receipt has the game going on {} after its signed end. Unless the server's clock was set "
        "back, the end is backdated.",
        base::seconds(latest - evidence.result.ended_at)));
  }
  return agreeing;
}

}  // namespace fairdelve::fairness
