#pragma once

#include <algorithm>
#include <set>
#include <utility>

#include "server/store/bet_tables.hpp"
#include "server/store/tables.hpp"
#include "tests/rig/manual_executor.hpp"

namespace fairdelve::server {

/// A failure that a test has caused. Any other error of the tables ends the test.
class StagedFailure : public StoreError {
 public:
  using StoreError::StoreError;
};

/// Such a batch is refused, and so isn't shown as committed.
inline bool spends_a_used_bet(Tables& tables, const Batch& batch) {
  std::set<std::string> ids;
  return std::ranges::any_of(batch, [&](const Write& write) {
    const auto* spent = std::get_if<SpentBet>(&write);
    return spent != nullptr &&
           (!ids.insert(spent->bet.id).second || !bet_tables::is_unused(tables.database(), *spent));
  });
}

/// The real tables, on a disk that a test can pause or break.
class ManualStore final : public Store {
 public:
  /// Sees each batch just before it is committed, and may change it.
  using Tap = std::function<void(Batch&)>;

  ManualStore(Tables& tables, net::Executor& disk, Tap on_commit = {}, Tap on_refusal = {})
      : tables_(tables), disk_(disk), on_commit_(std::move(on_commit)), on_refusal_(std::move(on_refusal)) {}

  void write(Batch batch, net::Executor& reply_on, Done done, const base::Footprint* /*footprint*/) override {
    disk_.post([this, batch = std::move(batch), &reply_on, done = std::move(done)]() mutable {
      const Tap& tap = refuses_writes_ ? on_refusal_ : on_commit_;
      if (tap && !spends_a_used_bet(tables_, batch)) tap(batch);
      bool stored = false;
      is_healthy_ = !refuses_writes_ && succeeds([&] { stored = tables_.commit({&batch, 1}).empty(); });
      reply_on.post([done, stored] { done(stored); });
    });
  }

  void read(Reading reading, net::Executor& reply_on, Done done) override {
    disk_.post([this, reading = std::move(reading), &reply_on, done = std::move(done)] {
      const bool succeeded = !reading || (!refuses_reads_ && succeeds([&] { tables_.read(reading); }));
      reply_on.post([done, succeeded] { done(succeeded); });
    });
  }

  bool is_healthy() const override { return is_healthy_; }
  base::Millis longest_wait_ms() const override { return wait_ms; }
  void stop() override {}

  /// As the real store does when it has been silent for a while. On the disk's executor.
  void probe() {
    is_healthy_ = succeeds([this] { tables_.probe(); });
  }
  /// Like the real store, it calls itself healthy until a write has failed.
  void refuse_writes() { refuses_writes_ = true; }
  void refuse_reads() { refuses_reads_ = true; }
  void recover() {
    refuses_writes_ = false;
    refuses_reads_ = false;
    is_healthy_ = true;
  }

  base::Millis wait_ms = 0;

 private:
  static bool succeeds(const net::Task& work) try {
    work();
    return true;
  } catch (const StagedFailure& /*failure*/) {
    return false;
  }

  Tables& tables_;
  net::Executor& disk_;
  Tap on_commit_;
  Tap on_refusal_;
  bool refuses_writes_ = false;
  bool refuses_reads_ = false;
  bool is_healthy_ = true;
};

}  // namespace fairdelve::server
