#include "fairness/verify/audit/dossier.hpp"

#include <nlohmann/json.hpp>

#include "base/canonical_json.hpp"
#include "base/error.hpp"
#include "base/system_clock.hpp"

namespace fairdelve::fairness::audit {
namespace {

/// The first finding of a kind is kept whole, whatever its size. So a server can't crowd it out with others.
constexpr int kMostWholeOfAKind = 20;
constexpr std::size_t kMostFurtherEvidenceBytes = 65'536;

}  // namespace

Identity::Identity(Remote& remote) : log(remote.self_portrait()["logKey"].text()) {
  for (const base::JsonField& voucher : remote.self_portrait()["vouchers"].items()) {
    const std::string& key = voucher["body"]["serverKey"].text();
    if (vouched_log(voucher, key).text() == log.text()) vouchers[key] = read_statement(voucher);
  }
  if (vouchers.empty()) throw base::InputError("none of its keys vouches for its log");
  fetched_at = base::system_time();
  checkpoint = log.own_part_of(remote.checkpoint());
  head = head_in(checkpoint);
}

void Dossier::add(const Finding& finding) {
  const std::int64_t earlier = (finding.is_for_good ? for_good_ : for_now_)[std::string(finding.kind)]++;
  const bool is_kept_whole = earlier == 0 || (earlier < kMostWholeOfAKind &&
                                              finding.evidence_json.size() <= kMostFurtherEvidenceBytes);
  if (finding.is_for_good) {
    const std::string name =
        finding.leaves.empty() ? finding.game_id + finding.detail : std::to_string(finding.leaves.back());
    memory_.keep_finding(finding.kind, name, is_kept_whole ? with_evidence(finding) : "");
  } else if (is_kept_whole) {
    whole_for_now_.push_back(with_evidence(finding));
  }
}

void Dossier::write_to(base::Json& report) {
  Counts by_kind = memory_.findings_by_kind();
  add_to(by_kind, for_now_);
  report["valid"] = by_kind.empty();
  report["findingsByKind"] = by_kind;
  report["findings"] = base::Json::array();
  for (const auto& findings : {memory_.findings(), whole_for_now_}) {
    for (const std::string& finding : findings) report["findings"].push_back(base::Json::parse(finding));
  }
}

std::string Dossier::with_evidence(const Finding& finding) {
  base::Json json{{"kind", finding.kind},
                  {"detail", finding.detail},
                  {"evidence", base::Json::parse(finding.evidence_json)}};
  if (!finding.game_id.empty()) json["gameId"] = finding.game_id;
  std::vector<LoggedLeaf> leaves;
  leaves.reserve(finding.leaves.size());
  for (const std::int64_t index : finding.leaves) leaves.push_back(remote_.leaf_at(index, server_.head));
  if (!leaves.empty()) {
    // Within a proof, so that the verifier takes that as it is.
    base::Json& holder = json["evidence"].contains("proof") ? json["evidence"]["proof"] : json["evidence"];
    const std::optional<base::JsonField> offer = base::JsonField(holder, "").find("offer");
    auto voucher = server_.vouchers.find(offer ? (*offer)["body"].text_at("serverKey") : "");
    if (voucher == server_.vouchers.end()) voucher = server_.vouchers.begin();
    TiledTree tree = remote_.tree(server_.head.size);
    holder["log"] = base::Json::parse(inclusion_json(voucher->second, server_.checkpoint, tree, leaves));
  }
  return base::lenient_json(json);
}

}  // namespace fairdelve::fairness::audit
