#include "server/store/sqlite_store.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include <spdlog/spdlog.h>

namespace fairdelve::server {
namespace {

constexpr std::size_t kMostWaitingLookups = 4096;

// A commit costs as much processor time as fifty turns in it, so a busy store spaces its commits out. A quiet
// one answers as fast as the disk does.
constexpr std::size_t kBusyBatchCount = 4;
constexpr std::chrono::milliseconds kBusyCommitInterval{8};
/// Then waiting moves get their turn, however many lookups are queued.
constexpr std::chrono::milliseconds kReadingBetweenCommits{2};
/// A leaf waits this long at most, so that many share a checkpoint.
constexpr std::chrono::milliseconds kCheckpointDelay{1000};

}  // namespace

SqliteStore::SqliteStore(Tables tables, Histogram* commit_times)
    : tables_(std::move(tables)), commit_times_(commit_times), thread_([this] { serve(); }) {}

SqliteStore::~SqliteStore() {
  stop();
}

void SqliteStore::write(Batch batch, net::Executor& reply_on, WriteDone done) {
  {
    const std::scoped_lock lock(mutex_);
    if (waiting_.batches.empty()) waiting_.first_batch_at = Clock::now();
    waiting_.batches.push_back(std::move(batch));
    waiting_.writers.push_back({&reply_on, std::move(done)});
  }
  arrived_.notify_one();
}

void SqliteStore::look_up(Question question, net::Executor& reply_on, LookupDone done) {
  const std::scoped_lock lock(mutex_);
  if (readers_.size() >= kMostWaitingLookups) {
    reply_on.post([done = std::move(done)] { done({}); });
    return;
  }
  readers_.push_back({std::move(question), &reply_on, std::move(done)});
  arrived_.notify_one();
}

base::Millis SqliteStore::longest_wait_ms() const {
  const Clock::time_point since = committing_since_;
  const Clock::time_point now = Clock::now();
  return since < now ? std::chrono::floor<std::chrono::milliseconds>(now - since).count() : 0;
}

void SqliteStore::stop() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  arrived_.notify_one();
  if (thread_.joinable()) thread_.join();
}

void SqliteStore::serve() {
  while (std::optional<Requests> requests = wait_for_requests()) {
    const auto began = Clock::now();
    if (!requests->batches.empty()) {
      commit(*requests);
    } else if (!healthy_) {
      try_to_write([this] { tables_.probe(); });
    }
    extend_log_if_due();
    read_for_a_while(requests->readers_due);
    if (requests->batches.size() >= kBusyBatchCount) {
      std::this_thread::sleep_until(began + kBusyCommitInterval);
    }
  }
}

void SqliteStore::extend_log_if_due() {
  if (!checkpoint_due_at_) checkpoint_due_at_ = Clock::now() + kCheckpointDelay;
  if (tables_.has_queued_leaves() && healthy_ && Clock::now() >= checkpoint_due_at_) {
    try_to_write([this] { tables_.extend_log(); });
  }
  if (!tables_.has_queued_leaves()) checkpoint_due_at_.reset();
}

std::optional<SqliteStore::Requests> SqliteStore::wait_for_requests() {
  std::unique_lock lock(mutex_);
  const auto is_idle = [this] { return waiting_.batches.empty() && readers_.empty(); };
  const auto has_work = [&] { return stopping_ || !is_idle(); };
  if (!healthy_) {
    arrived_.wait_for(lock, std::chrono::milliseconds(kStoreRetryMs), has_work);
  } else if (checkpoint_due_at_) {
    arrived_.wait_until(lock, *checkpoint_due_at_, has_work);
  } else {
    arrived_.wait(lock, has_work);
  }
  if (stopping_ && is_idle()) return std::nullopt;
  waiting_.readers_due = readers_.size();
  return std::exchange(waiting_, {});
}

template <class Attempt>
bool SqliteStore::try_to_write(const Attempt& attempt) {
  try {
    attempt();
  } catch (const StoreError& failure) {
    if (healthy_.exchange(false)) {
      spdlog::error("the store refuses writes, so moves are refused too: {}", failure.what());
    }
    return false;
  }
  if (!healthy_.exchange(true)) spdlog::info("the store takes writes again");
  return true;
}

void SqliteStore::commit(Requests& requests) {
  const auto began = Clock::now();
  committing_since_ = requests.first_batch_at;
  const bool stored = try_to_write([&] { tables_.commit(requests.batches); });
  committing_since_ = Clock::time_point::max();
  if (commit_times_ != nullptr) {
    commit_times_->add(std::chrono::ceil<std::chrono::microseconds>(Clock::now() - began));
  }
  answer(std::move(requests.writers), stored);
}

// One task for each executor, so that a commit wakes each thread once.
void SqliteStore::answer(std::vector<Writer> writers, bool stored) {
  std::vector<std::pair<net::Executor*, std::vector<WriteDone>>> groups;
  for (Writer& writer : writers) {
    auto group = std::ranges::find(groups, writer.reply_on, [](const auto& entry) { return entry.first; });
    if (group == groups.end()) group = groups.insert(group, {writer.reply_on, {}});
    group->second.push_back(std::move(writer.done));
  }
  for (auto& [executor, callbacks] : groups) {
    executor->post([all = std::move(callbacks), stored] {
      for (const WriteDone& done : all) done(stored);
    });
  }
}

void SqliteStore::read_for_a_while(std::size_t readers_due) {
  const auto until = Clock::now() + kReadingBetweenCommits;
  for (std::size_t i = 0; i < readers_due && Clock::now() < until; ++i) {
    std::unique_lock lock(mutex_);
    Reader reader = std::move(readers_.front());
    readers_.pop_front();
    lock.unlock();
    answer(std::move(reader));
  }
}

void SqliteStore::answer(Reader reader) {
  Lookup lookup;
  try {
    lookup = tables_.look_up(reader.question);
  } catch (const StoreError& failure) {
    spdlog::error("the store can't be read: {}", failure.what());
  }
  reader.reply_on->post(
      [done = std::move(reader.done), found = std::move(lookup)]() mutable { done(std::move(found)); });
}

}  // namespace fairdelve::server
