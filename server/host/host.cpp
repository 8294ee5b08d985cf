#include "server/host/host.hpp"

#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "game/generator.hpp"

namespace fairdelve::server {
namespace {

/// Each is about a second's work.
constexpr int kMostGamesOpening = 2048;
constexpr base::Millis kLongestStoreWaitMs = 1000;
constexpr Obstacle kFull{refused_for::kFull, "The server is full."};

/// A daemon can hang for longer than the rules allow before its call times out.
bool knows_tip(const Chain& chain, const game::Rules& rules) {
  return chain.is_tip_known() && chain.now() - chain.heard_at() < rules.daemon_silence_ms;
}

}  // namespace

Host::Host(HostOptions options, Store& store, const KeyRing& keys)
    : options_(std::move(options)), store_(store), keys_(keys) {
  info_.server_key = keys.current_key().public_key_hex();
  info_.former_keys = keys.former_keys();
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
    // A game on another chain than today's hears no daemon, and so ends void.
    if (options_.chain != nullptr && states[i]->rules()->chain == options_.rules.front()->chain) {
      states[i]->rejoin(*options_.chain);
    }
    net::Executor& home = *options_.homes[i % options_.homes.size()];
    add_game(states[i]->id(), states[i]->player_id(), *states[i]->rules(), home)
        ->resume(states[i], games[i].last_accepted_at);
  }
}

void Host::wake_games() {
  const std::scoped_lock lock(mutex_);
  for (const auto& [id, game] : games_) game->wake();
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

std::optional<Obstacle> Host::obstacle() const {
  if (is_draining_ || is_stopping_) return Obstacle{refused_for::kStopping, "The server is stopping."};
  if (!store_.is_healthy()) return Obstacle{refused_for::kStore, "The server can't store anything just now."};
  if (options_.chain != nullptr && !knows_tip(*options_.chain, *options_.rules.front())) {
    return Obstacle{refused_for::kTipUnknown, "The server doesn't know the chain's latest block just now."};
  }
  if (options_.load->lag_ms() > options_.max_lag_ms || games_opening_ >= kMostGamesOpening ||
      store_.longest_wait_ms() > kLongestStoreWaitMs) {
    return Obstacle{refused_for::kOverload, "The server is too busy for a new game."};
  }
  const std::scoped_lock lock(mutex_);
  if (is_full()) return kFull;
  return std::nullopt;
}

std::variant<std::shared_ptr<LiveGame>, Obstacle> Host::start_game(
    const Player& player, const SignedOffer& offer, std::string client_seed,
    const std::shared_ptr<net::Connection>& connection) {
  const std::scoped_lock lock(mutex_);
  const auto found = players_.find(player.id);
  if (is_full() || found == players_.end() || found->second.connection.lock() != connection) return kFull;
  if (!games_by_address_.add(connection->peer_address(), options_.max_games_per_address)) {
    return Obstacle{refused_for::kAddressGames, "Your address has too many games in play."};
  }
  // On its player's executor, a move passes through no other I/O thread.
  auto game = add_game(offer.terms.game_id, player.id, *offer.terms.rules, connection->executor(),
                       connection->peer_address());
  game->start(offer, player, std::move(client_seed), connection);
  return game;
}

Host::Census Host::census() const {
  const std::scoped_lock lock(mutex_);
  const auto is_connected = [](const auto& player) { return !player.second.connection.expired(); };
  return {static_cast<std::size_t>(std::ranges::count_if(players_, is_connected)), games_.size()};
}

std::size_t Host::live_games() const {
  const std::scoped_lock lock(mutex_);
  return games_.size();
}

game::SharedRules Host::rules_for(const std::optional<std::string>& generator) const {
  for (const game::SharedRules& rules : options_.rules) {
    if (!generator || *generator == rules->generator->name) return rules;
  }
  return nullptr;
}

std::shared_ptr<LiveGame> Host::add_game(const std::string& game_id, const std::string& player_id,
                                         const game::Rules& rules, net::Executor& home, std::string address) {
  GameServices services{.store = &store_,
                        .keys = &keys_,
                        .home = &home,
                        .opener = options_.openers[games_added_ % options_.openers.size()],
                        .dealer = options_.dealers[games_added_ % options_.dealers.size()],
                        .chain = options_.chain,
                        .metrics = options_.metrics,
                        .games_opening = &games_opening_,
                        .server_is_stopping = &is_stopping_,
                        .on_end = [this, address = std::move(address)](const LiveGame& game) {
                          games_by_address_.remove(address);
                          remove_game(game);
                        }};
  auto game = std::make_shared<LiveGame>(std::move(services), game_id, player_id, rules);
  ++games_added_;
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
