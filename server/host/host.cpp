#include "server/host/host.hpp"

#include <utility>

#include <spdlog/spdlog.h>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "game/generator.hpp"

namespace fairdelve::server {

Host::Host(HostOptions options, Store& store, const KeyRing& keys)
    : options_(std::move(options)), store_(store), keys_(keys) {
  info_.server_key = keys.current_key().public_key_hex();
  for (const game::SharedRules& rules : options_.rules) info_.generators.emplace_back(rules->generator->name);
}

void Host::resume(const std::vector<StoredGame>& games) {
  std::vector<std::shared_ptr<GameState>> states(games.size());
  base::parallel_for(games.size(), [&](std::size_t i) {
    try {
      states[i] = GameState::restore(games[i], keys_);
    } catch (const std::exception& failure) {
      spdlog::critical("game {} can't be resumed, and stays in the store as it is: {}",
                       base::printable(games[i].started.game_id), failure.what());
    }
  });
  const std::scoped_lock lock(mutex_);
  for (std::size_t i = 0; i < games.size(); ++i) {
    if (!states[i]) continue;
    net::Executor& home = *options_.homes[i % options_.homes.size()];
    add_game(states[i]->id(), states[i]->player_id(), *states[i]->rules(), home)
        ->resume(states[i], games[i].last_accepted_at);
  }
}

std::shared_ptr<LiveGame> Host::take_seat(const std::string& player_id,
                                          const std::shared_ptr<net::Connection>& connection) {
  const std::scoped_lock lock(mutex_);
  Presence& presence = players_[player_id];
  if (const auto older = std::exchange(presence.connection, connection).lock()) {
    older->close(net::protocol::kCloseTakenOver, "another connection has taken the seat");
  }
  return presence.game;
}

void Host::leave_seat(const std::string& player_id, const net::Connection& connection) {
  const std::scoped_lock lock(mutex_);
  const auto found = players_.find(player_id);
  if (found == players_.end() || found->second.connection.lock().get() != &connection) return;
  found->second.connection.reset();
  forget_if_absent(player_id);
}

SignedOffer Host::offer(game::SharedRules rules, base::Millis now) const {
  return make_offer(std::move(rules), options_.new_server_seed(), keys_, now);
}

std::optional<std::string_view> Host::obstacle() const {
  if (is_stopping_) return "The server is stopping.";
  if (!store_.is_healthy()) return "The server can't store anything just now.";
  const std::scoped_lock lock(mutex_);
  if (is_full()) return kFull;
  return std::nullopt;
}

std::shared_ptr<LiveGame> Host::start_game(const Player& player, const SignedOffer& offer,
                                           std::string client_seed,
                                           const std::shared_ptr<net::Connection>& connection) {
  const std::scoped_lock lock(mutex_);
  const auto found = players_.find(player.id);
  if (is_full() || found == players_.end() || found->second.connection.lock() != connection) return nullptr;
  // On its player's executor, a move passes through no other I/O thread.
  auto game = add_game(offer.terms.game_id, player.id, *offer.terms.rules, connection->executor());
  game->start(offer, player, std::move(client_seed), connection);
  return game;
}

game::SharedRules Host::rules_for(const std::optional<std::string>& generator) const {
  for (const game::SharedRules& rules : options_.rules) {
    if (!generator || *generator == rules->generator->name) return rules;
  }
  return nullptr;
}

std::shared_ptr<LiveGame> Host::add_game(const std::string& game_id, const std::string& player_id,
                                         const game::Rules& rules, net::Executor& home) {
  GameServices services{.store = &store_,
                        .keys = &keys_,
                        .home = &home,
                        .dealer = options_.dealers[games_added_++ % options_.dealers.size()],
                        .server_is_stopping = &is_stopping_,
                        .on_end = [this](const LiveGame& game) { remove_game(game); }};
  auto game = std::make_shared<LiveGame>(std::move(services), game_id, player_id, rules);
  games_[game_id] = game;
  players_[player_id].game = game;
  return game;
}

void Host::forget_if_absent(const std::string& player_id) {
  const Presence& presence = players_[player_id];
  if (!presence.game && presence.connection.expired()) players_.erase(player_id);
}

void Host::remove_game(const LiveGame& game) {
  const std::scoped_lock lock(mutex_);
  Presence& presence = players_[game.player_id()];
  if (presence.game.get() == &game) presence.game.reset();
  forget_if_absent(game.player_id());
  games_.erase(game.id());
}

}  // namespace fairdelve::server
