#include "server/witnesses/submitter.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "base/file.hpp"

namespace fairdelve::server {
namespace {

constexpr base::Millis kLookAtLogEveryMs = 250;
/// Witnesses serve many logs, so none is asked more often than this.
constexpr base::Millis kShortestRoundMs = 1000;
/// With a quorum in hand, the others are waited for this long.
constexpr base::Millis kStragglerWaitMs = 2000;
/// A witness that is busy with an earlier one has had time to answer both.
constexpr base::Millis kLongestRoundMs = 20'000;
constexpr base::Millis kLongestWitnessPauseMs = 8000;
/// Even an idle log is cosigned anew, so that a witness that has gone is noticed.
constexpr base::Millis kCosignAgainAfterMs = 300'000;

}  // namespace

std::unique_ptr<fairness::Policy> read_witness_policy(const std::filesystem::path& file) try {
  if (file.empty()) return nullptr;
  auto policy = std::make_unique<fairness::Policy>(base::read_file(file, fairness::kMaxPolicyBytes));
  std::vector<bool> can_be_asked;
  for (const fairness::Policy::Witness& witness : policy->witnesses()) {
    can_be_asked.push_back(!witness.url.empty());
    const auto fault = base::failure_of<base::InputError>([&] {
      if (can_be_asked.back()) net::parse_url(witness.url);
    });
    if (fault) throw base::InputError(fmt::format("witness {}: {}", witness.name, fault->what()));
  }
  if (!policy->is_met_by(can_be_asked)) {
    throw base::InputError("too few of its witnesses have a URL to make a quorum");
  }
  return policy;
} catch (const base::InputError& error) {
  throw base::unusable("WITNESS_POLICY_FILE", file, error.what());
}

Submitter::Submitter(const fairness::Policy& policy, fairness::LogKey log, Store& store,
                     net::Executor& executor, std::function<bool()> is_ours)
    : policy_(policy),
      log_(std::move(log)),
      store_(store),
      executor_(executor),
      is_ours_(std::move(is_ours)) {
  for (const fairness::Policy::Witness& witness : policy.witnesses()) {
    witnesses_.push_back({witness.name, witness.url.empty() ? nullptr : std::make_unique<Courier>(witness)});
  }
  if (!policy.logs().empty() && policy.find(log_) == nullptr) {
    spdlog::warn("WITNESS_POLICY_FILE lists logs, but not this server's: {}", log_.text());
  }
}

void Submitter::start() {
  executor_.post([this] { look(); });
}

void Submitter::look() {
  store_.look_up(ask::LogHeads{}, executor_, [this](const std::optional<std::vector<LogHead>>& heads) {
    timer_ = executor_.at(executor_.now() + kLookAtLogEveryMs, [this] { look(); });
    if (!heads) return;
    // The store reports a damaged log itself, as it extends that.
    base::failure_of<base::InputError>([&] { take_head(heads->back()); });
  });
}

void Submitter::take_head(const LogHead& head) {
  if (head.checkpoint != opened_ || opened_.empty()) log_.open(head.checkpoint);
  opened_ = head.checkpoint;
  note_lag(head);
  if (!is_ours_()) return;
  store_if_ready();
  if (head.checkpoint != checkpoint_ && is_round_over() &&
      executor_.now() - round_began_at_ >= kShortestRoundMs) {
    begin_round(head);
  }
  for (Witness& witness : witnesses_) {
    if (witness.courier && !witness.is_busy && executor_.now() >= witness.due_at) submit_to(witness, true);
  }
}

void Submitter::note_lag(const LogHead& head) {
  const std::int64_t covered = policy_.needs_witnesses() ? head.cosigned_size() : head.size();
  const std::scoped_lock lock(mutex_);
  if (waiting_ && waiting_->size <= covered) waiting_.reset();
  if (!waiting_ && head.size() > covered) waiting_ = {head.size(), executor_.now()};
}

// The store may have cosignatures of it already, from before a restart or from another node.
void Submitter::begin_round(const LogHead& head) {
  const fairness::Witnessing known = policy_.judge(head.latest(), log_);
  checkpoint_ = head.checkpoint;
  round_began_at_ = executor_.now();
  for (std::size_t i = 0; i < witnesses_.size(); ++i) {
    Witness& witness = witnesses_[i];
    witness.line = known.witnesses[i].cosignature.value_or(fairness::Cosignature{}).line;
    if (witness.failures == 0) witness.due_at = 0;
  }
}

void Submitter::submit_to(Witness& witness, bool may_follow_its_size) {
  witness.is_busy = true;
  const auto deliver = [this, &witness, may_follow_its_size, checkpoint = checkpoint_](const auto& path) {
    if (!path) {
      witness.is_busy = false;
      return;
    }
    witness.courier->deliver({witness.size, *path, checkpoint}, [=, this, &witness](WitnessAnswer answer) {
      executor_.post([=, this, &witness, answer = std::move(answer)] {
        take_answer(witness, checkpoint, answer, may_follow_its_size);
      });
    });
  };
  store_.look_up(ask::ConsistencyPath{witness.size, fairness::head_in(checkpoint_).size}, executor_, deliver);
}

void Submitter::take_answer(Witness& witness, const std::string& checkpoint, const WitnessAnswer& answer,
                            bool may_follow_its_size) {
  witness.is_busy = false;
  const std::int64_t size = fairness::head_in(checkpoint).size;
  if (answer.own_size && *answer.own_size <= size) {
    witness.size = *answer.own_size;
    if (may_follow_its_size) {
      submit_to(witness, false);
      return;
    }
  }
  note_fault(witness, answer.fault, answer.detail);
  if (answer.fault.empty()) {
    witness.size = size;
    witness.due_at = checkpoint == checkpoint_ ? executor_.now() + kCosignAgainAfterMs : 0;
    if (checkpoint == checkpoint_) witness.line = answer.line;
  } else {
    witness.due_at = executor_.now() + std::min(kLongestWitnessPauseMs, witness.failures * kShortestRoundMs);
  }
  store_if_ready();
}

void Submitter::note_fault(Witness& witness, std::string_view fault, const std::string& detail) {
  witness.failures = fault.empty() ? 0 : witness.failures + 1;
  if (!fault.empty()) faults_.add(fault);
  if (fault == witness.fault) return;
  if (fault.empty()) {
    spdlog::info("the witness {} cosigns again", witness.name);
  } else {
    spdlog::warn("the witness {} doesn't cosign ({}): {}", witness.name, fault, detail);
  }
  const std::scoped_lock lock(mutex_);
  witness.fault = fault;
}

void Submitter::store_if_ready() {
  if (!has_quorum() || !is_round_over()) return;
  std::string cosigned = checkpoint_;
  for (const Witness& witness : witnesses_) cosigned += witness.line;
  if (cosigned == checkpoint_ || cosigned == stored_) return;
  stored_ = cosigned;
  store_.write({Cosigned{std::move(cosigned)}}, executor_, [this](bool stored) {
    if (!stored) stored_.clear();
  });
}

bool Submitter::has_quorum() const {
  std::vector<bool> has_cosigned;
  has_cosigned.reserve(witnesses_.size());
  for (const Witness& witness : witnesses_) has_cosigned.push_back(!witness.line.empty());
  return policy_.is_met_by(has_cosigned);
}

bool Submitter::is_round_over() const {
  const bool awaits_nobody = std::ranges::all_of(witnesses_, [](const Witness& witness) {
    return !witness.courier || !witness.line.empty() || (witness.failures > 0 && !witness.is_busy);
  });
  return checkpoint_.empty() || awaits_nobody ||
         executor_.now() - round_began_at_ >= (has_quorum() ? kStragglerWaitMs : kLongestRoundMs);
}

void Submitter::write(MetricsPage& page) const {
  const std::scoped_lock lock(mutex_);
  page.gauge("fairdelve_witness_lag_seconds", "How long a checkpoint has waited for a quorum of witnesses.",
             waiting_ ? static_cast<double>(executor_.now() - waiting_->since) / 1e3 : 0);
  faults_.write(page, "fairdelve_witness_failures_total", "reason", "Submissions that got no cosignature.");
  if (!is_ours_()) return;
  page.begin("fairdelve_witness_up", "gauge", "Whether the witness cosigned when it was last asked.");
  for (const Witness& witness : witnesses_) {
    // A name has no control character, and then JSON's escapes are Prometheus's.
    if (witness.courier) {
      page.sample(fmt::format("{{witness={}}}", base::json_text(witness.name)),
                  witness.fault.empty() ? 1 : 0);
    }
  }
}

}  // namespace fairdelve::server
