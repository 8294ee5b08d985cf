#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tests/rig/rig.hpp"
#include "tests/server/transcript.hpp"

namespace fairdelve::server {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// One string of moves for each depth, which together win the game with its treasure.
std::vector<std::string> winning_lines(const GameState& state);

/// A player at a rig, connected from the start. No turn may reach it that the tables don't hold.
class Guest : public Transcript {
 public:
  explicit Guest(Rig& rig, std::string address = "127.0.0.1") : rig_(rig), address_(std::move(address)) {
    connect();
  }
  Guest(const Guest&) = delete;
  Guest& operator=(const Guest&) = delete;
  ~Guest() { drop(); }

  RecordingConnection& connection() { return *connection_; }
  /// Drops the connection that it has, and opens another.
  void connect();
  void drop();

  /// Only the session gets to run.
  void send(const protocol::ClientMessage& message, const RequestId& id = {});
  /// What has come since the last call.
  Heard heard() { return std::exchange(heard_, {}); }

  // Each lets the rig settle, and returns what has come.
  Heard hear();
  Heard say(const protocol::ClientMessage& message, const RequestId& id = {});
  Heard say_text(std::string_view text);
  Heard come_back();
  /// One move after each cooldown.
  Heard play(std::string_view letters);

  /// Says hello if it never has.
  void take_offer();
  void start_game();

  // What only the server knows of the live game.
  std::vector<std::string> lines() { return winning_lines(*rig_.stored(game_id())); }
  base::Millis block_time();

  std::string void_reason() const { return result()["reason"].text(); }
  base::Millis ended_at() const { return result()["endedAt"].integer(); }

 private:
  void receive(const std::string& text);
  int stored_turns();

  Rig& rig_;
  std::string address_;
  std::shared_ptr<RecordingConnection> connection_;
  Heard heard_;
};

/// A game at turn 0, under the rig's usual settings.
class InGame : public ::testing::Test {
 protected:
  InGame() { guest.start_game(); }

  Rig rig;
  Guest guest{rig};
};

}  // namespace fairdelve::server
