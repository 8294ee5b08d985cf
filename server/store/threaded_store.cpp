#include "server/store/threaded_store.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include <spdlog/spdlog.h>

#include "net/core/beat.hpp"

namespace fairdelve::server {
namespace {

constexpr std::size_t kMostWaitingLookups = 4096;

// A commit costs as much processor time as fifty turns in it, so a busy store spaces its commits out, by one
// beat for each of these sizes that the last has reached. A quiet one answers as fast as the disk does.
constexpr std::array<std::size_t, 3> kBusyBatchCounts{4, 64, 192};
/// About what the loops take to read a beat's moves.
constexpr std::chrono::milliseconds kAfterTheBeat{2};
/// A rush may need room for more, which is then given back.
constexpr std::size_t kMostBatchesKeptRoomFor = 1024;
/// Then waiting moves get their turn, however many lookups are queued.
constexpr std::chrono::milliseconds kReadingBetweenCommits{2};
/// A leaf waits this long at most, so that many share a checkpoint.
constexpr std::chrono::milliseconds kCheckpointDelay{1000};

/// 0 for a time that has yet to come.
base::Millis ms_since(std::chrono::steady_clock::time_point since) {
  const auto now = std::chrono::steady_clock::now();
  return since < now ? std::chrono::floor<std::chrono::milliseconds>(now - since).count() : 0;
}

}  // namespace

ThreadedStore::ThreadedStore(std::unique_ptr<Tables> tables, Histogram* commit_times)
    : tables_(std::move(tables)), commit_times_(commit_times), thread_([this] { serve(); }) {}

ThreadedStore::~ThreadedStore() {
  ThreadedStore::stop();
}

void ThreadedStore::write(Batch batch, net::Executor& reply_on, Done done, const base::Footprint* footprint) {
  {
    const std::scoped_lock lock(mutex_);
    if (waiting_.batches.empty()) waiting_.first_batch_at = Clock::now();
    waiting_.batches.push_back(std::move(batch));
    waiting_.writers.push_back({&reply_on, std::move(done), footprint});
  }
  arrived_.notify_one();
}

void ThreadedStore::read(Reading reading, net::Executor& reply_on, Done done) {
  const std::scoped_lock lock(mutex_);
  if (readers_.size() >= kMostWaitingLookups) {
    reply_on.post([done = std::move(done)] { done(false); });
    return;
  }
  readers_.push_back({std::move(reading), &reply_on, std::move(done)});
  arrived_.notify_one();
}

base::Millis ThreadedStore::longest_wait_ms() const {
  return ms_since(committing_since_);
}

base::Millis ThreadedStore::log_lag_ms() const {
  return ms_since(leaves_waiting_since_);
}

void ThreadedStore::stop() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  arrived_.notify_one();
  if (thread_.joinable()) thread_.join();
}

void ThreadedStore::serve() {
  while (take_requests()) {
    const auto began = Clock::now();
    if (!taken_.batches.empty()) {
      commit();
    } else if (began >= probe_due_at()) {
      try_to_write([this] { tables_->probe(); });
    }
    extend_log_if_due();
    read_for_a_while(taken_.readers_due);
    const auto beats =
        std::ranges::upper_bound(kBusyBatchCounts, taken_.batches.size()) - kBusyBatchCounts.begin();
    if (beats > 0) {
      std::this_thread::sleep_until(net::beat_after(began) + ((beats - 1) * net::kBeat) + kAfterTheBeat);
    }
  }
}

void ThreadedStore::extend_log_if_due() {
  if (!checkpoint_due_at_) checkpoint_due_at_ = Clock::now() + kCheckpointDelay;
  if (tables_->has_leaves_to_place() && healthy_ && Clock::now() >= checkpoint_due_at_) {
    try_to_write([this] { tables_->extend_log(); });
  }
  if (!tables_->has_leaves_to_place()) checkpoint_due_at_.reset();
  leaves_waiting_since_ =
      checkpoint_due_at_ ? *checkpoint_due_at_ - kCheckpointDelay : Clock::time_point::max();
}

ThreadedStore::Clock::time_point ThreadedStore::probe_due_at() const {
  constexpr base::Millis kPracticallyNeverMs = 365 * kMsPerDay;
  const base::Millis silence_ms = tables_->longest_silence_ms().value_or(kPracticallyNeverMs);
  return last_write_at_ +
         std::chrono::milliseconds(healthy_ ? silence_ms : std::min(silence_ms, kStoreRetryMs));
}

bool ThreadedStore::take_requests() {
  if (taken_.batches.capacity() > kMostBatchesKeptRoomFor) taken_ = {};
  taken_.batches.clear();
  taken_.writers.clear();
  std::unique_lock lock(mutex_);
  const auto is_idle = [this] { return waiting_.batches.empty() && readers_.empty(); };
  const auto has_work = [&] { return stopping_ || !is_idle(); };
  const Clock::time_point probe_at = probe_due_at();
  arrived_.wait_until(lock, healthy_ ? std::min(probe_at, checkpoint_due_at_.value_or(probe_at)) : probe_at,
                      has_work);
  if (stopping_ && is_idle()) return false;
  std::swap(waiting_, taken_);
  taken_.readers_due = readers_.size();
  return true;
}

template <class Attempt>
void ThreadedStore::try_to_write(const Attempt& attempt) {
  last_write_at_ = Clock::now();
  try {
    attempt();
  } catch (const StoreError& failure) {
    if (healthy_.exchange(false)) {
      spdlog::error("the store refuses writes, so moves are refused too: {}", failure.what());
    }
    return;
  }
  if (!healthy_.exchange(true)) spdlog::info("the store takes writes again");
}

void ThreadedStore::commit() {
  const auto began = Clock::now();
  committing_since_ = taken_.first_batch_at;
  try_to_write([&] {
    const std::vector<std::size_t> left_out = tables_->commit(taken_.batches);
    for (Writer& writer : taken_.writers) writer.stored = true;
    for (const std::size_t place : left_out) taken_.writers[place].stored = false;
  });
  committing_since_ = Clock::time_point::max();
  if (commit_times_ != nullptr) {
    commit_times_->add(std::chrono::ceil<std::chrono::microseconds>(Clock::now() - began));
  }
  answer_writers();
}

// One task for each executor, so that a commit wakes each thread once.
void ThreadedStore::answer_writers() {
  std::vector<Writer>& writers = taken_.writers;
  for (auto first = writers.begin(); first != writers.end(); ++first) {
    net::Executor* executor = first->reply_on;
    if (executor == nullptr) continue;
    std::vector<Writer> group;
    group.reserve(std::ranges::count(first, writers.end(), executor, &Writer::reply_on));
    for (auto writer = first; writer != writers.end(); ++writer) {
      if (writer->reply_on == executor) group.push_back(std::exchange(*writer, {}));
    }
    executor->post([group = std::move(group)] { call_back(group); });
  }
}

// While one is answered, the next one's footprint is fetched, and the list of the one after.
void ThreadedStore::call_back(const std::vector<Writer>& writers) {
  const auto footprint_at = [&writers](std::size_t place) {
    return place < writers.size() ? writers[place].footprint : nullptr;
  };
  for (std::size_t i = 0; i < writers.size(); ++i) {
    if (const base::Footprint* after_next = footprint_at(i + 2)) {
      base::Footprint::prefetch(after_next, sizeof(base::Footprint));
    }
    if (const base::Footprint* next = footprint_at(i + 1)) next->prefetch();
    writers[i].done(writers[i].stored);
  }
}

void ThreadedStore::read_for_a_while(std::size_t readers_due) {
  const auto until = Clock::now() + kReadingBetweenCommits;
  for (std::size_t i = 0; i < readers_due && Clock::now() < until; ++i) {
    std::unique_lock lock(mutex_);
    Reader reader = std::move(readers_.front());
    readers_.pop_front();
    lock.unlock();
    answer(std::move(reader));
  }
}

void ThreadedStore::answer(Reader reader) {
  bool succeeded = true;
  try {
    if (reader.reading) tables_->read(reader.reading);
  } catch (const std::exception& failure) {
    succeeded = false;
    if (can_read_) spdlog::error("the store can't be read: {}", failure.what());
  }
  can_read_ = succeeded;
  reader.reply_on->post([done = std::move(reader.done), succeeded] { done(succeeded); });
}

}  // namespace fairdelve::server
