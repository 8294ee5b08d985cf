#include "fairness/verifier.hpp"

#include "fairness/checks/checks.hpp"

namespace fairdelve::fairness {
namespace {

/// Adds the next check to the report, and returns whether it passed.
template <class Check>
bool run_check(Report& report, const Check& check, std::string_view name = {}) {
  CheckReport outcome{.name = name.empty() ? kCheckNames.at(report.checks.size()) : name, .ok = true};
  try {
    outcome.detail = check();
  } catch (const CheckFailure& failure) {
    outcome.ok = false;
    outcome.detail = failure.what();
  }
  return report.checks.emplace_back(std::move(outcome)).ok;
}

Evidence read_evidence(const base::JsonField& json, Proof proof) {
  Evidence evidence{.proof = std::move(proof)};
  evidence.offer = read_offer(json["offer"]["body"]);
  evidence.promise = read_game_proof(json["gameProof"]["body"]);
  evidence.result = read_result(json["result"]["body"]);
  return evidence;
}

}  // namespace

Report verify(const base::JsonField& proof, const std::optional<std::string>& expected_key, Witness* node) {
  Proof statements = read_proof(proof);
  const std::vector<RecordEntry> record = read_record(proof);
  const base::JsonField offer = proof["offer"]["body"];
  // Rules from a newer program make a proof unreadable here, whoever signed it.
  if (const auto rules = offer.find("rules")) game::read_rules(*rules);

  Report report{.game_id = std::string(offer.text_at("gameId")),
                .server_key = std::string(offer.text_at("serverKey"))};
  if (!run_check(report, [&] { return check_signatures(proof, statements, expected_key); })) return report;
  report.key_is_vouched_for = expected_key.has_value();

  Evidence evidence = read_evidence(proof, std::move(statements));
  const bool passed =
      run_check(report, [&] { return check_commitment(evidence); }) &&
      run_check(report, [&] { return check_manifest(evidence); }) &&
      run_check(report, [&] { return check_layouts(evidence, report.levels); }) &&
      run_check(report, [&] { return check_replay(evidence, report.levels); }) &&
      run_check(report, [&] { return check_deadline(evidence); }) &&
      (record.empty() || run_check(report, [&] { return check_record(evidence, record, report.doubts); })) &&
      (node == nullptr ||
       run_check(report, [&] { return check_chain(evidence, *node, report.doubts); }, kChainCheck));
  report.names_a_block = !evidence.blocks().empty();
  if (passed) report.ending = {evidence.seat(), evidence.result.reason, evidence.duration_ms()};
  return report;
}

}  // namespace fairdelve::fairness
