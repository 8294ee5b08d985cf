#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "server/game/runner.hpp"

namespace fairdelve::server {

void close_as_taken_over(net::Connection& connection);

/// Each player's one connection and one game. Any thread may call it.
class Presence {
 public:
  /// Makes this the player's connection, and closes the one before. Returns their live game, if any.
  std::shared_ptr<GameRunner> connect(const std::string& player_id,
                                      const std::shared_ptr<net::Connection>& connection,
                                      base::Millis connected_at);
  void disconnect(const std::string& player_id, const net::Connection& connection);
  /// The player has connected to another node, at that time.
  void close_if_older(const std::string& player_id, base::Millis connected_at);
  /// Closes the player's connection in a way that has them come back.
  void send_away(const std::string& player_id);
  /// If they are connected, and in no game.
  void tell_if_free(const std::string& player_id, std::string_view message) const;

  /// False, and nothing changes, unless each of them is in no game and still has that connection.
  bool enter_game(const std::vector<Entrant>& entrants, const std::shared_ptr<GameRunner>& game);
  /// For a game from the store.
  void return_to_game(const std::string& player_id, std::shared_ptr<GameRunner> game);
  /// The player is free for another game, whether or not this one goes on.
  void leave_game(const std::string& player_id, const GameRunner& game);

  std::size_t connected_count() const;
  /// The ids of some of those, in order.
  std::vector<std::string> connected(std::size_t most) const;

 private:
  struct Entry {
    std::weak_ptr<net::Connection> connection;
    std::shared_ptr<GameRunner> game;
    base::Millis connected_at = 0;
  };
  using Entries = std::unordered_map<std::string, Entry>;

  /// With the mutex held.
  void forget_if_absent(Entries::iterator player);

  mutable std::mutex mutex_;
  Entries players_;
};

}  // namespace fairdelve::server
