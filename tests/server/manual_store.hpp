#pragma once

#include <functional>
#include <utility>

#include "server/store/tables.hpp"
#include "tests/server/manual_executor.hpp"

namespace fairdelve::server {

/// The real tables, on a disk that a test can pause or break.
class ManualStore final : public Store {
 public:
  ManualStore(Tables& tables, net::Executor& disk) : tables_(tables), disk_(disk) {}

  void write(Batch batch, net::Executor& reply_on, WriteDone done) override {
    disk_.post([this, batch = std::move(batch), &reply_on, done = std::move(done)] {
      is_healthy_ = !refuses_writes_;
      if (is_healthy_) tables_.commit({&batch, 1});
      reply_on.post([done, stored = is_healthy_] { done(stored); });
    });
  }

  void find_game(std::string game_id, net::Executor& reply_on, LookupDone done) override {
    read([this, game_id] { return Lookup{true, tables_.find_game(game_id)}; }, reply_on, std::move(done));
  }

  void find_last_game_of(std::string player_id, net::Executor& reply_on, LookupDone done) override {
    read([this, player_id] { return Lookup{true, tables_.find_last_game_of(player_id)}; }, reply_on,
         std::move(done));
  }

  void list_endings(std::int64_t after, int most, net::Executor& reply_on, LookupDone done) override {
    read([this, after, most] { return Lookup{true, {}, tables_.list_endings(after, most)}; }, reply_on,
         std::move(done));
  }

  bool is_healthy() const override { return is_healthy_; }
  base::Millis longest_wait_ms() const override { return wait_ms; }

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
  void read(std::function<Lookup()> find, net::Executor& reply_on, LookupDone done) {
    disk_.post([this, find = std::move(find), &reply_on, done = std::move(done)] {
      const Lookup found = refuses_reads_ ? Lookup{} : find();
      reply_on.post([done, found] { done(found); });
    });
  }

  Tables& tables_;
  net::Executor& disk_;
  bool refuses_writes_ = false;
  bool refuses_reads_ = false;
  bool is_healthy_ = true;
};

}  // namespace fairdelve::server
