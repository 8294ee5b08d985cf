#include "server/lobby/held_rooms.hpp"

namespace fairdelve::server {
namespace {

/// About 15 MB.
constexpr std::size_t kMostRoomsRemembered = 50'000;

}  // namespace

void HeldRooms::note_opened(const std::string& code, const std::string& player_id) {
  Room& room = touch(code);
  if (room.host_id.empty() || room.game_id) room.host_id = player_id;
  room.game_id.reset();
}

void HeldRooms::note_started(const std::string& code, const std::string& game_id) {
  touch(code).game_id = game_id;
}

std::string HeldRooms::host_of(const std::string& code) const {
  const auto found = by_code_.find(code);
  return found == by_code_.end() ? "" : found->second->host_id;
}

std::optional<std::string> HeldRooms::match_of(const std::string& code) const {
  const auto found = by_code_.find(code);
  return found == by_code_.end() ? std::nullopt : found->second->game_id;
}

HeldRooms::Room& HeldRooms::touch(const std::string& code) {
  if (const auto found = by_code_.find(code); found != by_code_.end()) {
    rooms_.splice(rooms_.end(), rooms_, found->second);
    return rooms_.back();
  }
  if (rooms_.size() == kMostRoomsRemembered) {
    by_code_.erase(rooms_.front().code);
    rooms_.pop_front();
  }
  const auto room = rooms_.insert(rooms_.end(), {.code = code});
  by_code_.emplace(room->code, room);
  return *room;
}

}  // namespace fairdelve::server
