#include "fairness/verify/audit/command.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/canonical_json.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "fairness/verify/audit/auditor.hpp"
#include "fairness/verify/audit/files.hpp"
#include "fairness/verify/audit/quorum.hpp"
#include "fairness/verify/audit/summary.hpp"

namespace fairdelve::fairness::audit {
namespace {

namespace fs = std::filesystem;

/// Such as `play.example.org_443.audit`.
fs::path usual_state_file(const net::Url& url, std::string_view prefix) {
  std::string name = fmt::format("{}_{}{}", base::to_lower(url.host), url.port, prefix);
  std::ranges::replace(name, '/', '_');
  return state_folder() / (name + ".audit");
}

/// A checkpoint's lines end in a line feed alone, whatever a mail program or an editor has made of them.
Seen read_seen(const std::string& file) {
  try {
    const std::string text = base::decode_text(base::read_file(file, kMaxProofBytes));
    if (text.find('{') != std::string::npos) return {file, {}, base::JsonDocument(text)};
    std::string note;
    for (std::string_view rest = base::trim(text); !rest.empty();) {
      note.append(base::trim(base::take_until(rest, '\n'))).push_back('\n');
    }
    return {file, note};
  } catch (const base::InputError& error) {
    throw base::unusable("--seen", file, error.what());
  }
}

base::Json report_on(const Options& options) {
  Orders orders{
      .server_key = options.key, .accepted_restarts = options.accepted_restarts, .policy = options.policy};
  for (const std::string& file : options.seen_files) orders.seen.push_back(read_seen(file));
  fs::path state;
  try {
    const net::Url url = net::parse_url(options.url, options.trust);
    Remote remote(url);
    state = options.state_file ? *options.state_file
                               : usual_state_file(url, remote.address().substr(url.origin().size()));
    base::make_folder("--state", state.parent_path());
    Memory memory(state);
    if (options.again) memory.forget_games();
    // Before the server's checkpoint is fetched, which is then the newer.
    for (const LogKey& log : options.policy != nullptr ? log_keys_of(remote) : std::vector<LogKey>()) {
      std::ranges::move(ask_witnesses(*options.policy, log, options.trust),
                        std::back_inserter(orders.witnessed));
    }
    base::Json report = run_audit(orders, remote, memory);
    report["stateFile"] = state.string();
    return report;
  } catch (const base::sql::Error& error) {
    throw base::unusable("--state", state, error.what());
  } catch (const base::InputError& error) {
    throw base::InputError(fmt::format("can't audit {}: {}", base::printable(options.url), error.what()));
  }
}

}  // namespace

bool run_command(const Options& options) {
  base::Json report = report_on(options);
  const bool is_valid = report["valid"].get<bool>();
  try {
    if (!is_valid) report["evidenceFile"] = write_evidence(report, options.evidence_folder).string();
    for (base::Json& finding : report["findings"]) finding.erase("evidence");
  } catch (const base::InputError& error) {
    // The verdict stands, and with --json the evidence is in the report.
    fmt::print(stderr, "fairdelve-verify: {}\n", error.what());
  }
  fmt::print("{}", options.json ? base::lenient_json(report) + '\n' : summary_of({report, ""}));
  return is_valid;
}

}  // namespace fairdelve::fairness::audit
