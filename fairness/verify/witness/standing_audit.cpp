#include "fairness/verify/witness/standing_audit.hpp"

#include <algorithm>
#include <cstdio>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "fairness/verify/audit/files.hpp"
#include "fairness/verify/audit/identity.hpp"

namespace fairdelve::fairness::witness {
namespace {

/// Asking after every live game costs the server a lookup for each.
constexpr std::chrono::minutes kThoroughAuditEvery{10};
constexpr const char* kRestartedByServer = "the server has restarted this log";

net::Url url_in(const Options& options) try {
  return net::parse_url(options.url, options.trust);
} catch (const base::InputError& error) {
  throw base::InputError(fmt::format("URL: {}", error.what()));
}

/// Those that are kept for good come first.
std::string first_finding_in(const base::JsonField& report) {
  const std::vector<base::JsonField> findings = report["findings"].items();
  const std::string_view game = findings.at(0).text_at("gameId").substr(0, 64);
  return base::printable(fmt::format("{}: {}{}{}", findings[0]["kind"].text(),
                                     game.empty() ? "" : "game " + std::string(game),
                                     game.empty() ? "" : ": ", findings[0]["detail"].text()));
}

}  // namespace

void say(std::string_view line) {
  static_cast<void>(std::fputs(fmt::format("{}\n", line).c_str(), stdout));
  static_cast<void>(std::fflush(stdout));
}

StandingAudit::StandingAudit(const Options& options, const std::filesystem::path& state_file,
                             Cosigner& cosigner)
    : options_(options),
      url_(url_in(options)),
      cosigner_(cosigner),
      memory_(state_file),
      accepted_restarts_(options.accepted_restarts) {
  try {
    meet_server();
  } catch (const base::InputError& error) {
    throw base::InputError(fmt::format("can't witness {}: {}", base::printable(options.url), error.what()));
  }
}

void StandingAudit::meet_server() {
  std::vector<WitnessedLog> audited = cosigner_.logs();
  std::erase_if(audited, [](const WitnessedLog& log) { return !log.is_audited; });
  const auto is_audited = [&audited](std::string_view log) {
    return std::ranges::any_of(
        audited, [&](const WitnessedLog& each) { return id_in(each.key.name()) == id_in(log); });
  };
  audit::Remote remote(url_);
  const bool is_at_its_address = !audited.empty() && memory_.bookmark().address == remote.address();
  if (is_at_its_address && std::ranges::all_of(accepted_restarts_, is_audited)) return;

  const audit::Identity server(remote);
  if (options_.key) server.insist_on_key(*options_.key);
  if (audited.empty()) {
    cosigner_.add(server.current().key, /*is_audited=*/true);
    return;
  }
  if (!is_at_its_address && std::ranges::none_of(server.logs, [&](const audit::ServedLog& log) {
        return is_audited(log.key.name());
      })) {
    throw base::InputError("--state is of a witness of another server; give each server a state of its own");
  }
  const std::string_view id = id_in(server.current().key.name());
  for (const std::string& accepted : accepted_restarts_) {
    if (is_audited(accepted)) continue;
    if (server.logs.size() == 1) throw base::InputError("--accept-restart: no restart has begun its log");
    if (id_in(accepted) != id) {
      throw base::InputError(
          fmt::format("--accept-restart doesn't name its log, which is {}", base::printable(id)));
    }
  }
}

// The server could show an audit one history and have another cosigned, so each is held to the other.
void StandingAudit::catch_up() try {
  audit::Orders orders{
      .server_key = options_.key, .accepted_restarts = accepted_restarts_, .stops_at_proof = true};
  std::vector<TreeHead> heads;
  for (const WitnessedLog& log : cosigner_.logs()) {
    if (log.checkpoint.empty()) continue;
    orders.witnessed.push_back(log.checkpoint);
    heads.push_back(head_in(log.checkpoint));
  }
  orders.is_brief = std::chrono::steady_clock::now() < thorough_audit_due_at_;
  // After a restart, that is all that the server submits.
  const bool may_have_restarted = cosigner_.has_met_unknown_log();
  if (orders.is_brief && heads == audited_heads_ && !may_have_restarted) return;

  audit::Remote remote(url_);
  const base::Json report = run_audit(orders, remote, memory_);
  take_report(report, audit::log_keys_of(remote));
  if (report.contains("stoppedBy")) return;
  accepted_restarts_.clear();
  audited_heads_ = std::move(heads);
  if (!orders.is_brief) thorough_audit_due_at_ = std::chrono::steady_clock::now() + kThoroughAuditEvery;
} catch (const base::InputError& trouble) {
  say_if_new(fmt::format("The audit has no verdict for now: {}", trouble.what()));
}

// A log is cosigned only while it is the one that is audited, and no restart lifts a stop for cheating.
bool StandingAudit::settle_logs(const base::JsonField& report, std::span<const LogKey> served) {
  const LogKey& current = served.back();
  const std::vector<base::JsonField> restarts = report["restarts"].items();
  const auto restart = std::ranges::find(restarts, current.name(),
                                         [](const base::JsonField& each) { return each.text_at("log"); });
  bool is_caught = report["proven"].boolean();
  bool is_current_cosigned = false;
  for (const WitnessedLog& log : cosigner_.logs()) {
    const bool is_current = log.key.text() == current.text();
    if (!log.is_audited && std::ranges::count(served, log.key.text(), &LogKey::text) == 0) continue;
    is_current_cosigned = is_current_cosigned || is_current;
    is_caught = is_caught || (!log.stopped_for.empty() && log.stopped_for != kRestartedByServer);
    if (report["proven"].boolean()) {
      cosigner_.stop(log.key.name(), first_finding_in(report));
    } else if (!is_current && restart != restarts.end()) {
      cosigner_.stop(log.key.name(), kRestartedByServer);
    }
  }
  if (is_caught || restart == restarts.end()) return false;
  const auto accepted = restart->find("accepted");
  if (!accepted || !accepted->boolean()) return !is_current_cosigned;
  cosigner_.add(current, /*is_audited=*/true);
  return false;
}

void StandingAudit::take_report(const base::Json& report, std::span<const LogKey> logs) {
  const base::JsonField found(report, "");
  const std::string advice =
      settle_logs(found, logs) ? fmt::format("\nTo cosign the new log, start again with --accept-restart {}",
                                             base::printable(id_in(logs.back().name())))
                               : "";
  if (found["valid"].boolean()) {
    say_if_new("The audit passes." + advice);
    return;
  }
  const std::string news =
      fmt::format("{}: {}{}", found["proven"].boolean() ? "STOPPED cosigning" : "The audit fails",
                  first_finding_in(found), advice);
  if (news == last_said_) return;
  say_if_new(news);
  say("The evidence is in " +
      base::printable(audit::write_evidence(report, options_.evidence_folder).string()));
}

void StandingAudit::say_if_new(std::string line) {
  if (line != last_said_) say(last_said_ = std::move(line));
}

}  // namespace fairdelve::fairness::witness
