#include "fairness/verify/audit/quorum.hpp"

#include <future>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/catching.hpp"
#include "base/error.hpp"
#include "fairness/log/submission.hpp"

namespace fairdelve::fairness::audit {
namespace {

constexpr base::Millis kWitnessPatienceMs = 5000;

std::string ask_witness(const std::string& address, const LogKey& log, const net::TlsTrust& trust) try {
  net::Url url = net::parse_url(address, trust);
  url.target = url.target_below(monitoring_path(log.name()));
  std::string checkpoint =
      log.own_part_of(net::http_get(url, kMostWitnessAnswerBytes, kWitnessPatienceMs).body);
  head_in(checkpoint);
  return checkpoint;
} catch (const base::InputError& /*no answer*/) {
  return "";
}

}  // namespace

std::vector<std::string> ask_witnesses(const Policy& policy, const LogKey& log, const net::TlsTrust& trust) {
  std::vector<std::future<std::string>> answers;
  for (const Policy::Witness& witness : policy.witnesses()) {
    if (!witness.url.empty()) {
      answers.push_back(std::async(std::launch::async, ask_witness, witness.url, log, trust));
    }
  }
  std::vector<std::string> checkpoints;
  for (std::future<std::string>& answer : answers) {
    if (std::string checkpoint = answer.get(); !checkpoint.empty()) {
      checkpoints.push_back(std::move(checkpoint));
    }
  }
  return checkpoints;
}

Quorum::Quorum(const Policy& policy, const Identity& server, const Remote& remote) try
    : policy_(policy), server_(server), checkpoint_(remote.self_portrait().text_at("cosigned")) {
  if (!checkpoint_.empty()) size_ = server.current().key.open(checkpoint_).size;
  witnessing_ = policy.judge(checkpoint_, server.current().key);
  if (const std::optional<std::string> forgery = witnessing_.forgery()) throw base::InputError(*forgery);
} catch (const base::InputError& fault) {
  throw BrokenLog(fmt::format("its cosigned checkpoint is false: {}", fault.what()));
}

void Quorum::weigh_stamps(const Stretch& stretch) {
  const Testimony* first = witnessing_.earliest();
  if (first == nullptr) return;
  for (const auto& [position, proof] : stretch.proofs) {
    if (position >= std::min(stretch.end, server_.current().first + size_)) break;
    // A proof of another shape is some other finding's business.
    base::failure_of<base::InputError>([&, &shown = proof] {
      if (shown["result"]["body"]["endedAt"].integer() > first->cosigned_at() + kWitnessClockSlackMs) {
        ++stamped_late_;
      }
    });
  }
}

std::optional<std::string> Quorum::shortfall() const {
  if (!witnessing_.is_of_a_listed_log) return "its log isn't one that the policy lists";
  if (!witnessing_.has_quorum) {
    return "its log doesn't have the policy's quorum yet: it is " + witnessing_.in_words();
  }
  // Or a server could shed its witnesses, and live on their last word.
  std::vector<bool> is_recent;
  is_recent.reserve(witnessing_.witnesses.size());
  for (const Testimony& witness : witnessing_.witnesses) {
    is_recent.push_back(witness.has_cosigned() &&
                        server_.fetched_at - witness.cosigned_at() <= kClockSlackMs);
  }
  if (size_ == server_.current().head.size || policy_.is_met_by(is_recent)) return std::nullopt;
  return fmt::format("the quorum covers only {} of its {} entries, and is over 15 minutes old", size_,
                     server_.current().head.size);
}

base::Json Quorum::json() const {
  base::Json json = base::Json::parse(base::json_text(witnessing_));
  json["size"] = size_;
  json["stampedLate"] = stamped_late_;
  return json;
}

}  // namespace fairdelve::fairness::audit
