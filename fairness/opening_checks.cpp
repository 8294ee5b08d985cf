#include "fairness/opening_checks.hpp"

#include "base/wording.hpp"
#include "fairness/checks/record/opening.hpp"

namespace fairdelve::fairness {
namespace {

std::string check_own_seat(const Evidence& evidence, std::span<const RecordEntry> record,
                           std::string_view player_id) {
  OpeningAudit audit(evidence);
  for (const RecordEntry& entry : record) {
    const std::string_view type = entry.message.text_at("type");
    if (entry.kind == RecordEntry::Kind::sent) {
      if (type == "seal") audit.take_seal(entry);
      if (type == "start") audit.take_reveal(entry);
    } else {
      if (type == "fairness_offer") audit.take_offer(entry.message);
      if (type == "bet_ready") audit.take_bet(entry.message);
      if (type == "roster") audit.take_roster(entry.message);
      if (type == "game_start") audit.take_start(entry.message, entry.message.find("resumed").has_value());
    }
  }
  std::vector<std::string> doubts;
  audit.conclude(doubts);
  if (evidence.player_ids().at(audit.seat()) != player_id) {
    fail(Fault::bad_seats, "your seat is given to another player");
  }
  if (!audit.has_offer()) return "the seat is yours, and another device chose its seed";
  return evidence.proof.game_proof ? "the levels were dealt with the seed that you sent"
                                   : "the roster holds your seal";
}

}  // namespace

Report verify_opening(const base::JsonField& opening, const std::optional<ExpectedKey>& expected_key,
                      std::string_view player_id) {
  Proof statements{.offer = read_statement(opening["offer"])};
  if (const auto roster = opening.find("roster")) statements.roster = read_statement(*roster);
  if (const auto game_proof = opening.find("gameProof")) statements.game_proof = read_statement(*game_proof);

  Report report;
  if (!run_check(report, "signatures", [&] { return check_signatures(opening, statements, expected_key); })) {
    return report;
  }
  const Evidence evidence = read_evidence(opening, std::move(statements));
  const bool has_started = evidence.proof.game_proof.has_value();
  if (!evidence.roster && !has_started) return report;

  const auto check_seals_so_far = [&] {
    check_seats(evidence);
    const std::string seats = base::counted(evidence.player_ids().size(), "seat");
    return evidence.roster && has_started ? seats + ", each with the seed that it sealed" : seats;
  };
  if (run_check(report, "seats", check_seals_so_far) &&
      (!has_started || run_check(report, "manifest", [&] { return check_manifest(evidence); }))) {
    run_check(report, "record", [&] { return check_own_seat(evidence, read_record(opening), player_id); });
  }
  return report;
}

}  // namespace fairdelve::fairness
