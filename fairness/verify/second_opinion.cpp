#include "fairness/verify/second_opinion.hpp"

#include <algorithm>

#include "fairness/checks/checks.hpp"
#include "fairness/verify/audit/history.hpp"
#include "fairness/verify/audit/quorum.hpp"

namespace fairdelve::fairness {
namespace {

/// A server that doesn't answer, or breaks its tiles, proves nothing.
bool has_another_history(const std::string& address, const net::TlsTrust& trust, const LogKey& key,
                         std::span<const std::string> checkpoints) try {
  audit::Remote remote(net::parse_url(address, trust));
  const audit::Identity server(remote);
  const audit::ServedLog* log = server.find(key.name());
  return log != nullptr && log->key.text() == key.text() &&
         std::ranges::any_of(checkpoints, [&](const std::string& checkpoint) {
           return compare_histories(checkpoint, log->checkpoint, *log, remote)
                      .value_or(audit::Finding{})
                      .kind == audit::found::kForked;
         });
} catch (const std::runtime_error& /*no answer*/) {
  return false;
}

}  // namespace

void seek_second_opinion(Report& report, const base::JsonField& proof, const Policy& policy,
                         const std::string& server, const net::TlsTrust& trust) {
  if (!report.is_valid() || !report.witnessing || report.witnessing->has_quorum) return;
  const LogKey key = vouched_log(proof["log"]["key"], report.server_key);
  std::vector<std::string> checkpoints = audit::ask_witnesses(policy, key, trust);
  const TreeHead own = head_in(checkpoints.emplace_back(proof["log"]["checkpoint"].text()));
  const Policy::Log* listed = policy.find(key);

  const bool is_forked =
      std::ranges::any_of(
          checkpoints, [&](const TreeHead& head) { return head.size == own.size && head != own; }, head_in) ||
      has_another_history(server, trust, key, checkpoints) ||
      (listed != nullptr && has_another_history(listed->url, trust, key, checkpoints));
  if (!is_forked) return;
  report.ending.reset();
  report.checks.erase(std::ranges::find(report.checks, "log", &CheckReport::name), report.checks.end());
  run_check(report, "log", []() -> std::string {
    fail(Fault::forked_log,
         "{}: its log has two histories, and this game has no quorum of witnesses; audit it with the same "
         "--policy for the evidence",
         kTwoSignatures);
  });
}

}  // namespace fairdelve::fairness
