#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "server/store/store.hpp"
#include "server/store/tables.hpp"

namespace fairdelve::server {

/// Serves the tables from a thread of its own. All the writes that arrive during one commit share the next.
class SqliteStore final : public Store {
 public:
  explicit SqliteStore(Tables tables);
  SqliteStore(const SqliteStore&) = delete;
  SqliteStore& operator=(const SqliteStore&) = delete;
  ~SqliteStore() override;

  void write(Batch batch, net::Executor& reply_on, WriteDone done) override;
  void find_game(std::string game_id, net::Executor& reply_on, LookupDone done) override;
  void find_last_game_of(std::string player_id, net::Executor& reply_on, LookupDone done) override;
  bool is_healthy() const override { return healthy_; }

  /// Serves what it has been asked so far, and nothing later.
  void stop();

 private:
  struct Writer {
    net::Executor* reply_on = nullptr;
    WriteDone done;
  };

  struct Reader {
    std::optional<FoundGame> (Tables::*find)(const std::string&) = nullptr;
    std::string key;
    net::Executor* reply_on = nullptr;
    LookupDone done;
  };

  /// Writes need no bound of their own: a game has one under way at a time.
  struct Requests {
    std::vector<Batch> batches;
    std::vector<Writer> writers;  ///< One for each batch.
    std::vector<Reader> readers;

    bool empty() const { return batches.empty() && readers.empty(); }
  };

  void read(Reader reader);
  void serve();
  /// Nothing once it is stopped and all is served.
  std::optional<Requests> wait_for_requests();
  template <class Attempt>
  bool try_to_write(const Attempt& attempt);
  static void answer(std::vector<Writer> writers, bool stored);
  void answer(Reader reader);

  Tables tables_;
  std::atomic<bool> healthy_ = true;

  std::mutex mutex_;
  std::condition_variable arrived_;
  Requests waiting_;
  bool stopping_ = false;

  std::thread thread_;
};

}  // namespace fairdelve::server
