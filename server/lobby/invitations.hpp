#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "server/store/player.hpp"

namespace fairdelve::server {

/// One player's call for a rematch.
struct Invitation {
  std::string game_id;
  Player from;
  std::vector<std::string> to;
  /// Reaches a player on any node, if they are connected and in no game.
  std::function<void(const std::string& player_id, const std::string& message)> send;
};

/// The invitations that stand, which is for as long as their senders wait.
class Invitations {
 public:
  /// In place of the sender's last. It is sent to all but those who have come already.
  void add(Invitation invitation, const std::function<bool(const std::string& player_id)>& has_come);
  void withdraw(const std::string& sender_id);
  /// For a player who was away, or has waited elsewhere.
  void repeat_to(const std::string& player_id) const;

 private:
  std::map<std::string, Invitation> by_sender_;
  std::multimap<std::string, std::string> senders_by_guest_;
};

}  // namespace fairdelve::server
