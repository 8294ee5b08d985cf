#include "fairness/verify/audit/auditor.hpp"

#include <chrono>
#include <future>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "fairness/log/figures.hpp"
#include "fairness/verify/audit/games.hpp"
#include "fairness/verify/audit/history.hpp"
#include "fairness/verify/audit/open_games.hpp"

namespace fairdelve::fairness::audit {
namespace {

/// A game that is never ended soon is among the oldest.
constexpr int kMostInquiries = 200;

base::Millis wall_clock_ms() {
  return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now().time_since_epoch())
      .count();
}

class Auditor {
 public:
  Auditor(const Orders& orders, Remote& remote, Memory& memory)
      : orders_(orders),
        remote_(remote),
        memory_(memory),
        bookmark_(memory.bookmark()),
        log_(remote.self_portrait()["logKey"].text()),
        fetched_at_(wall_clock_ms()),
        checkpoint_(remote.checkpoint()),
        head_(log_.open(checkpoint_)),
        kept_findings_(std::ssize(memory.findings())) {
    read_vouchers();
    report_["resumedAt"] = bookmark_.audited;
    report_["extends"] = nullptr;
    report_["openGames"] = {{"asked", 0}, {"oldestAgeMs", 0}};
  }

  base::Json run() {
    try {
      if (is_the_same_log() && extends_what_was_seen()) {
        follow_log();
        inquire();
      }
    } catch (const BrokenLog& fault) {
      note_for_now({found::kBrokenLog, fault.what()});
    } catch (const base::InputError& trouble) {
      // Failing to answer must not hide what has been found.
      if (kept_findings_ == 0 && findings_for_now_.empty()) throw;
      report_["stoppedBy"] = trouble.what();
    }
    return conclude();
  }

 private:
  void read_vouchers() {
    for (const base::JsonField& voucher : remote_.self_portrait()["vouchers"].items()) {
      const std::string& key = voucher["body"]["serverKey"].text();
      if (vouched_log(voucher, key).text() == log_.text()) vouchers_[key] = read_statement(voucher);
    }
    if (vouchers_.empty()) throw base::InputError("none of its keys vouches for its log");
    if (orders_.server_key && !vouchers_.contains(*orders_.server_key)) {
      throw base::InputError("--key doesn't vouch for its log, so this isn't the server that you mean");
    }
  }

  bool is_the_same_log() {
    if (bookmark_.log_key.empty() || bookmark_.log_key == log_.text()) return true;
    if (bookmark_.address != remote_.address()) {
      throw base::InputError(
          fmt::format("--state is of another server, {}", base::printable(bookmark_.address)));
    }
    const base::Json before{{"earlierLogKey", bookmark_.log_key},
                            {"earlierVouchers", base::Json::parse(bookmark_.vouchers_json)},
                            {"earlier", bookmark_.checkpoint}};
    note_for_now({.kind = found::kReplaced,
                  .detail = "it has put another log in place of the one that was audited",
                  .evidence_json = before.dump()});
    return false;
  }

  bool extends_what_was_seen() {
    if (!bookmark_.checkpoint.empty()) {
      if (!extends(bookmark_.checkpoint)) return false;
      report_["extends"] = head_in(bookmark_.checkpoint).size;
    }
    for (const std::string& seen : orders_.seen) compare_with(seen);
    bookmark_ = {remote_.address(), log_.text(), remote_.self_portrait()["vouchers"].dump(), checkpoint_,
                 bookmark_.audited};
    memory_.keep(bookmark_);
    return true;
  }

  bool extends(const std::string& earlier) {
    const std::optional<Finding> finding = compare_histories(earlier, checkpoint_, remote_);
    if (finding) finding->kind == found::kForked ? note_for_good(*finding) : note_for_now(*finding);
    return !finding;
  }

  void compare_with(const std::string& seen) {
    std::string note = seen;
    try {
      if (seen.starts_with('{')) {
        const base::JsonDocument proof(seen);
        const base::JsonField voucher = proof.root()["log"]["key"];
        const std::string& key = voucher["body"]["serverKey"].text();
        if (vouchers_.contains(key) && vouched_log(voucher, key).text() != log_.text()) {
          note_for_good({.kind = found::kForked,
                         .detail = "one of its keys vouches for two logs",
                         .evidence_json = fmt::format(R"({{"otherVoucher":{}}})", voucher.dump())});
          return;
        }
        note = proof.root()["log"]["checkpoint"].text();
      }
      log_.open(note);
    } catch (const base::InputError& fault) {
      throw base::InputError(fmt::format("--seen: {}", fault.what()));
    }
    extends(note);
  }

  // The next stretch is fetched while this one is replayed.
  void follow_log() {
    const auto fetch = [this](std::int64_t begin) {
      return std::async(std::launch::async, [this, begin] { return remote_.stretch_from(begin, head_); });
    };
    if (bookmark_.audited == head_.size) return;
    base::ProgressBar progress(head_.size - bookmark_.audited, "entries");
    for (std::future<Stretch> next = fetch(bookmark_.audited); next.valid();) {
      const Stretch stretch = next.get();
      if (stretch.end < head_.size) next = fetch(stretch.end);
      Bookmark moved = bookmark_;
      moved.audited = stretch.end;
      memory_.transact([&] {
        for (const Finding& finding : judge_games(stretch, memory_)) note_for_good(finding);
        memory_.keep(moved);
      });
      bookmark_ = std::move(moved);
      progress.advance(stretch.leaves.size());
    }
  }

  void inquire() {
    const std::vector<LoggedGame> games = memory_.oldest_open_games(kMostInquiries);
    base::ProgressBar progress(games.size(), "unfinished games");
    base::Millis oldest_ms = 0;
    for (const LoggedGame& game : games) {
      const Inquiry inquiry = inquire_after(game, checkpoint_, fetched_at_, log_, remote_);
      if (inquiry.finding) note_for_now(*inquiry.finding);
      oldest_ms = std::max(oldest_ms, inquiry.age_ms);
      progress.advance();
    }
    report_["openGames"] = {{"asked", games.size()}, {"oldestAgeMs", oldest_ms}};
  }

  base::Json with_evidence(const Finding& finding) {
    base::Json json{{"kind", finding.kind},
                    {"detail", finding.detail},
                    {"evidence", base::Json::parse(finding.evidence_json)}};
    if (!finding.game_id.empty()) json["gameId"] = finding.game_id;
    if (finding.leaves.empty()) return json;

    std::vector<LoggedLeaf> leaves;
    leaves.reserve(finding.leaves.size());
    for (const std::int64_t index : finding.leaves) {
      leaves.push_back({index, remote_.bundle(index / kTileWidth, head_).at(index % kTileWidth)});
    }
    // Within a proof, so that the verifier takes that as it is.
    base::Json& holder = json["evidence"].contains("proof") ? json["evidence"]["proof"] : json["evidence"];
    const std::optional<base::JsonField> offer = base::JsonField(holder, "").find("offer");
    const auto own = vouchers_.find(offer ? (*offer)["body"].text_at("serverKey") : "");
    TiledTree tree = remote_.tree(head_.size);
    holder["log"] = base::Json::parse(inclusion_json(
        (own == vouchers_.end() ? vouchers_.begin() : own)->second, checkpoint_, tree, leaves));
    return json;
  }

  /// It stays true, whatever the server does next.
  void note_for_good(const Finding& finding) {
    const std::string name = finding.leaves.empty() ? finding.detail : std::to_string(finding.leaves.back());
    memory_.keep_finding(finding.kind, name,
                         kept_findings_ < Memory::kMostFindings ? with_evidence(finding).dump() : "");
    ++kept_findings_;
  }

  /// The next audit looks again.
  void note_for_now(const Finding& finding) { findings_for_now_.push_back(with_evidence(finding)); }

  base::Json conclude() {
    Counts by_kind = memory_.findings_by_kind();
    report_["findings"] = base::Json::array();
    for (const std::string& finding : memory_.findings())
      report_["findings"].push_back(base::Json::parse(finding));
    for (base::Json& finding : findings_for_now_) {
      ++by_kind[finding["kind"].get<std::string>()];
      report_["findings"].push_back(std::move(finding));
    }
    report_["findingsByKind"] = by_kind;
    report_["valid"] = by_kind.empty();
    report_["server"] = remote_.address();
    report_["logKey"] = log_.text();
    report_["vouchers"] = remote_.self_portrait()["vouchers"].value();
    report_["keyVouchedFor"] = orders_.server_key.has_value();
    report_["checkpoint"] = checkpoint_;
    report_["size"] = head_.size;
    report_["audited"] = bookmark_.audited;
    report_["figures"] =
        figures_of(memory_.counts(), [this](const std::string& id) { return memory_.rules(id); });
    return std::move(report_);
  }

  const Orders& orders_;
  Remote& remote_;
  Memory& memory_;
  Bookmark bookmark_;
  LogKey log_;
  base::Millis fetched_at_;
  std::string checkpoint_;
  TreeHead head_;
  std::map<std::string, Statement, std::less<>> vouchers_;  ///< By server key.
  std::int64_t kept_findings_;
  std::vector<base::Json> findings_for_now_;
  base::Json report_;
};

}  // namespace

base::Json run_audit(const Orders& orders, Remote& remote, Memory& memory) {
  return Auditor(orders, remote, memory).run();
}

}  // namespace fairdelve::fairness::audit
