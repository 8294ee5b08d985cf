#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include "server/metrics/instruments.hpp"
#include "server/store/store.hpp"
#include "server/witnesses/courier.hpp"

namespace fairdelve::server {

/// Null without a file. Throws InputError, naming the setting.
std::unique_ptr<fairness::Policy> read_witness_policy(const std::filesystem::path& file);

/// Has the log's checkpoints cosigned, in rounds: all witnesses get the same one, and it is stored once it
/// has a quorum. No game waits for it. It works on one executor, which must have stopped before it is
/// destroyed.
class Submitter {
 public:
  /// `is_ours` says whether this server is the one of its cluster that submits just now.
  Submitter(const fairness::Policy& policy, fairness::LogKey log, Store& store, net::Executor& executor,
            std::function<bool()> is_ours);

  void start();
  /// From any thread.
  void write(MetricsPage& page) const;

 private:
  struct Witness {
    std::string name;
    std::unique_ptr<Courier> courier;  ///< Null if it has no URL.
    std::int64_t size = 0;             ///< Of the log, as it last saw that.
    std::string line;                  ///< Its cosignature of the round's checkpoint.
    bool is_busy = false;
    base::Millis due_at = 0;  ///< When it may be asked next.
    int failures = 0;         ///< In a row.
    std::string_view fault;   ///< Of its last answer. Other threads read this, under the mutex.
  };
  /// The oldest checkpoint that has yet to get a quorum.
  struct Waiting {
    std::int64_t size = 0;
    base::Millis since = 0;
  };

  void look();
  void take_head(const LogHead& head);
  void note_lag(const LogHead& head);
  void begin_round(const LogHead& head);
  void submit_to(Witness& witness, bool may_follow_its_size);
  void take_answer(Witness& witness, const std::string& checkpoint, const WitnessAnswer& answer,
                   bool may_follow_its_size);
  void note_fault(Witness& witness, std::string_view fault, const std::string& detail);
  void store_if_ready();
  bool has_quorum() const;
  /// Whether waiting longer for the round's checkpoint is of no use.
  bool is_round_over() const;

  const fairness::Policy& policy_;
  fairness::LogKey log_;
  Store& store_;
  net::Executor& executor_;
  std::function<bool()> is_ours_;
  std::vector<Witness> witnesses_;  ///< As the policy lists them.
  std::string opened_;              ///< The last checkpoint whose signature held.
  std::string checkpoint_;          ///< Of the round.
  base::Millis round_began_at_ = 0;
  std::string stored_;  ///< The last that was handed to the store.
  std::unique_ptr<net::Timer> timer_;

  Counters faults_{{witness_faults::kAll.begin(), witness_faults::kAll.end()}};
  mutable std::mutex mutex_;
  std::optional<Waiting> waiting_;
};

}  // namespace fairdelve::server
