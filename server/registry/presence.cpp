#include "server/registry/presence.hpp"

#include <algorithm>
#include <utility>

#include "net/protocol/server_messages.hpp"

namespace fairdelve::server {

void close_as_taken_over(net::Connection& connection) {
  connection.close(net::protocol::kCloseTakenOver, "another connection has taken the seat");
}

std::shared_ptr<GameRunner> Presence::connect(const std::string& player_id,
                                              const std::shared_ptr<net::Connection>& connection,
                                              base::Millis connected_at) {
  const std::scoped_lock lock(mutex_);
  Entry& entry = players_[player_id];
  // It has been on its way from another node while the player connected again.
  if (connected_at < entry.connected_at && !entry.connection.expired()) {
    close_as_taken_over(*connection);
    return nullptr;
  }
  if (const auto older = std::exchange(entry.connection, connection).lock()) close_as_taken_over(*older);
  entry.connected_at = connected_at;
  return entry.game;
}

void Presence::disconnect(const std::string& player_id, const net::Connection& connection) {
  const std::scoped_lock lock(mutex_);
  const auto found = players_.find(player_id);
  if (found == players_.end() || found->second.connection.lock().get() != &connection) return;
  found->second.connection.reset();
  forget_if_absent(found);
}

void Presence::close_if_older(const std::string& player_id, base::Millis connected_at) {
  const std::scoped_lock lock(mutex_);
  const auto found = players_.find(player_id);
  if (found == players_.end() || found->second.connected_at >= connected_at) return;
  if (const auto older = found->second.connection.lock()) close_as_taken_over(*older);
}

void Presence::send_away(const std::string& player_id) {
  const std::scoped_lock lock(mutex_);
  const auto found = players_.find(player_id);
  if (const auto connection = found == players_.end() ? nullptr : found->second.connection.lock()) {
    connection->close(net::kCloseMoved, "you have a game on another node");
  }
}

void Presence::tell_if_free(const std::string& player_id, std::string_view message) const {
  const std::scoped_lock lock(mutex_);
  const auto found = players_.find(player_id);
  if (found == players_.end() || found->second.game) return;
  if (const auto connection = found->second.connection.lock()) connection->send(message);
}

bool Presence::enter_game(const std::vector<Entrant>& entrants, const std::shared_ptr<GameRunner>& game) {
  const std::scoped_lock lock(mutex_);
  const auto is_free = [this](const Entrant& entrant) {
    const auto found = players_.find(entrant.player.id);
    return found != players_.end() && found->second.connection.lock() == entrant.connection &&
           !found->second.game;
  };
  if (!std::ranges::all_of(entrants, is_free)) return false;
  for (const Entrant& entrant : entrants) players_[entrant.player.id].game = game;
  return true;
}

void Presence::return_to_game(const std::string& player_id, std::shared_ptr<GameRunner> game) {
  const std::scoped_lock lock(mutex_);
  players_[player_id].game = std::move(game);
}

void Presence::leave_game(const std::string& player_id, const GameRunner& game) {
  const std::scoped_lock lock(mutex_);
  const auto found = players_.find(player_id);
  if (found == players_.end() || found->second.game.get() != &game) return;
  found->second.game.reset();
  forget_if_absent(found);
}

std::size_t Presence::connected_count() const {
  const std::scoped_lock lock(mutex_);
  return std::ranges::count_if(players_,
                               [](const auto& player) { return !player.second.connection.expired(); });
}

std::vector<std::string> Presence::connected(std::size_t most) const {
  std::vector<std::string> ids;
  std::unique_lock lock(mutex_);
  for (auto player = players_.begin(); player != players_.end() && ids.size() < most; ++player) {
    if (!player->second.connection.expired()) ids.push_back(player->first);
  }
  lock.unlock();
  std::ranges::sort(ids);
  return ids;
}

void Presence::forget_if_absent(Entries::iterator player) {
  if (!player->second.game && player->second.connection.expired()) players_.erase(player);
}

}  // namespace fairdelve::server
