#include "fairness/verifier.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "fairness/checks/checks.hpp"
#include "fairness/log/leaf.hpp"

namespace fairdelve::fairness {
namespace {

bool check_play(Evidence& evidence, Report& report) {
  if (evidence.is_cancelled()) {
    return run_check(report, "deadline", [&] { return check_cancellation(evidence); });
  }
  return run_check(report, "manifest", [&] { return check_manifest(evidence); }) &&
         run_check(report, "layouts", [&] { return check_layouts(evidence, report.levels); }) &&
         run_check(report, "replay", [&] { return check_replay(evidence, report.levels); }) &&
         run_check(report, "deadline", [&] { return check_deadline(evidence, report.doubts); });
}

Ending ending_of(const Evidence& evidence) {
  Ending ending{.seats = evidence.result.seats,
                .player_ids = evidence.player_ids(),
                .void_reason = evidence.result.reason,
                .duration_ms = evidence.duration_ms()};
  if (evidence.rules().payouts.rises() && !evidence.is_cancelled()) ending.exposed_ms = evidence.exposed_ms();
  for (std::size_t seat = 0; seat < ending.seats.size(); ++seat) ending.bets.push_back(evidence.bet_of(seat));
  ending.safe_ms = evidence.result.safe_ms;
  if (const auto exit_at = evidence.result.exit_at) ending.exit_ms = *exit_at - evidence.promise.started_at;
  ending.won_by = evidence.result.won_by;
  ending.mode = evidence.rules().mode_name();
  if (evidence.is_cancelled()) ending.missing = evidence.result.missing;
  return ending;
}

enum class Scope : bool { statements, all };

Report run_checks(const base::JsonField& proof, const std::optional<ExpectedKey>& expected_key,
                  ChainNode* node, const Policy* policy, Scope scope) {
  Proof statements = read_proof(proof);
  const std::vector<RecordEntry> record =
      scope == Scope::all ? read_record(proof) : std::vector<RecordEntry>();
  const base::JsonField offer = proof["offer"]["body"];
  // Rules from a newer program make a proof unreadable here, whoever signed it.
  if (const auto rules = offer.find("rules")) read_signed_rules(*rules);

  Report report{.game_id = std::string(offer.text_at("gameId")),
                .server_key = std::string(offer.text_at("serverKey"))};
  if (!run_check(report, "signatures", [&] { return check_signatures(proof, statements, expected_key); })) {
    return report;
  }
  if (scope == Scope::all) report.rule_set = terms_of(offer).back().hash;
  report.key_is_vouched_for = expected_key.has_value();
  report.key_is_former = expected_key && expected_key->hex != report.server_key;

  Evidence evidence = read_evidence(proof, std::move(statements));
  const std::optional<base::JsonField> log = scope == Scope::all ? proof.find("log") : std::nullopt;
  const bool passed =
      run_check(report, "commitment", [&] { return check_commitment(evidence); }) &&
      check_play(evidence, report) &&
      (record.empty() ||
       run_check(report, "record", [&] { return check_record(evidence, record, report); })) &&
      (!log || run_check(report, "log", [&] { return check_log(evidence, *log, policy, report); })) &&
      (node == nullptr ||
       run_check(report, kChainCheck, [&] { return check_chain(evidence, *node, report.doubts); }));
  for (std::size_t i = 0; scope == Scope::all && i < report.levels.size(); ++i) {
    report.levels[i].winning_line = game::winning_line(evidence.levels[i].deal, evidence.rules());
  }
  report.names_a_block = !evidence.blocks().empty();
  for (const auto& [key, block] : evidence.blocks()) {
    if (!block.network.empty()) report.test_network = base::printable(block.network.substr(0, 64));
  }
  if (!evidence.rules().match) report.own_seat = 0;
  if (passed) report.ending = ending_of(evidence);
  return report;
}

}  // namespace

Report verify(const base::JsonField& proof, const std::optional<ExpectedKey>& expected_key, ChainNode* node,
              const Policy* policy) {
  return run_checks(proof, expected_key, node, policy, Scope::all);
}

void insist_on_quorum(const Report& report, const Policy& policy) {
  if (!report.is_valid()) return;
  if (!report.witnessing) {
    if (policy.logs().empty() && !policy.needs_witnesses()) return;
    throw base::InputError(
        "it holds no checkpoint for the policy to judge; the server's copy, at /api/verify, does");
  }
  if (!report.witnessing->is_of_a_listed_log) {
    throw base::InputError("its log isn't one that the policy lists");
  }
  if (!report.witnessing->has_quorum) {
    throw base::InputError(
        fmt::format("it doesn't have the policy's quorum yet: it is {}; fetch it again later",
                    report.witnessing->in_words()));
  }
}

Report verify_statements(const base::JsonField& proof) {
  return run_checks(proof, std::nullopt, nullptr, nullptr, Scope::statements);
}

bool is_signed_throughout(const base::JsonField& json, const Proof& proof) {
  Report report;
  return run_check(report, "signatures", [&] { return check_signatures(json, proof, std::nullopt); });
}

}  // namespace fairdelve::fairness
