#pragma once

#include <list>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace fairdelve::server {

/// What is remembered of a held room while nobody is in it: its host, who may only have left to send the
/// link, or its match, for whoever opens that link too late.
class HeldRooms {
 public:
  /// Whoever opens it first is its host, until it has had its match.
  void note_opened(const std::string& code, const std::string& player_id);
  void note_started(const std::string& code, const std::string& game_id);

  /// Empty for a room that is forgotten.
  std::string host_of(const std::string& code) const;
  std::optional<std::string> match_of(const std::string& code) const;

 private:
  struct Room {
    std::string code;
    std::string host_id;
    std::optional<std::string> game_id;
  };

  /// Makes it the newest, and forgets the oldest if there are too many.
  Room& touch(const std::string& code);

  std::list<Room> rooms_;
  std::unordered_map<std::string_view, std::list<Room>::iterator> by_code_;
};

}  // namespace fairdelve::server
