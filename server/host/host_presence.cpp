// Which connection, and which game, each player has.
#include <utility>

#include "server/host/host.hpp"

namespace fairdelve::server {

void close_as_taken_over(net::Connection& connection) {
  connection.close(net::protocol::kCloseTakenOver, "another connection has taken the seat");
}

std::shared_ptr<LiveGame> Host::take_seat(const std::string& player_id,
                                          const std::shared_ptr<net::Connection>& connection,
                                          base::Millis seated_at) {
  const std::scoped_lock lock(mutex_);
  Presence& presence = players_[player_id];
  // It has been on its way from another node while the player connected again.
  if (seated_at < presence.seated_at && !presence.connection.expired()) {
    close_as_taken_over(*connection);
    return nullptr;
  }
  if (const auto older = std::exchange(presence.connection, connection).lock()) {
    close_as_taken_over(*older);
  }
  presence.seated_at = seated_at;
  return presence.game;
}

void Host::close_if_older(const std::string& player_id, base::Millis seated_at) {
  const std::scoped_lock lock(mutex_);
  const auto found = players_.find(player_id);
  if (found == players_.end() || found->second.seated_at >= seated_at) return;
  if (const auto older = found->second.connection.lock()) {
    close_as_taken_over(*older);
  }
}

void Host::send_away(const std::string& player_id) {
  const std::scoped_lock lock(mutex_);
  const auto found = players_.find(player_id);
  if (const auto connection = found == players_.end() ? nullptr : found->second.connection.lock()) {
    connection->close(net::kCloseMoved, "you have a game on another node");
  }
}

void Host::leave_seat(const std::string& player_id, const net::Connection& connection) {
  const std::scoped_lock lock(mutex_);
  const auto found = players_.find(player_id);
  if (found == players_.end() || found->second.connection.lock().get() != &connection) return;
  found->second.connection.reset();
  forget_if_absent(player_id);
}

void Host::release(const std::string& player_id, const LiveGame& game) {
  const std::scoped_lock lock(mutex_);
  unseat(player_id, game);
}

void Host::tell_if_free(const std::string& player_id, const std::string& message) const {
  const std::scoped_lock lock(mutex_);
  const auto found = players_.find(player_id);
  if (found == players_.end() || found->second.game) return;
  if (const auto connection = found->second.connection.lock()) connection->send(message);
}

void Host::unseat(const std::string& player_id, const LiveGame& game) {
  Presence& presence = players_[player_id];
  if (presence.game.get() == &game) presence.game.reset();
  forget_if_absent(player_id);
}

void Host::forget_if_absent(const std::string& player_id) {
  const Presence& presence = players_[player_id];
  if (!presence.game && presence.connection.expired()) players_.erase(player_id);
}

}  // namespace fairdelve::server
