#include "fairness/verify/audit/command.hpp"

#include <cstdlib>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/canonical_json.hpp"
#include "base/file.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "fairness/verify/audit/auditor.hpp"
#include "fairness/verify/audit/summary.hpp"

namespace fairdelve::fairness::audit {
namespace {

namespace fs = std::filesystem;

fs::path state_folder() {
  const auto folder_in = [](const char* variable) {
    const char* value = std::getenv(variable);
    return fs::path(value == nullptr ? "" : value);
  };
  if (folder_in("XDG_STATE_HOME").is_absolute()) return folder_in("XDG_STATE_HOME") / "fairdelve";
  if (folder_in("HOME").empty()) throw base::InputError("--state must name a file, since HOME isn't set");
  return folder_in("HOME") / ".local/state/fairdelve";
}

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

/// It is named after its contents, so that it never takes the place of other evidence.
fs::path write_evidence(const base::Json& report, const fs::path& folder) {
  base::Json evidence{{"format", "fairdelve-evidence"}, {"version", 1}};
  for (const char* key : {"server", "logKey", "vouchers", "checkpoint", "findings"}) {
    evidence[key] = report[key];
  }
  const std::string text = evidence.dump(1) + '\n';
  fs::path file = folder / fmt::format("evidence-{}.json", base::sha256_hex(text).substr(0, 12));
  base::make_folder("--evidence", folder);
  try {
    if (std::error_code ignored; !fs::exists(file, ignored)) {
      base::write_new_file(file, text, base::Readers::anyone);
    }
  } catch (const base::InputError& error) {
    throw base::unusable("--evidence", file, error.what());
  }
  return file;
}

base::Json report_on(const Options& options) {
  Orders orders{options.key};
  for (const std::string& file : options.seen_files) orders.seen.push_back(read_seen(file));
  fs::path state;
  try {
    net::Url url = net::parse_url(options.url);
    url.trust = options.trust;
    Remote remote(url);
    state = options.state_file ? *options.state_file
                               : usual_state_file(url, remote.address().substr(url.origin().size()));
    base::make_folder("--state", state.parent_path());
    Memory memory(state);
    if (options.again) memory.forget_games();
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
