#include "server/registry/launcher.hpp"

#include <set>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "server/game/damage.hpp"

namespace fairdelve::server {
namespace {

/// About what a finished game adds to the log, the boards and the indexes.
constexpr std::size_t kBytesBesideAProof = 4500;

/// A match has a turn of its own at the dealers, unless all its seats are one owner's.
std::string owner_of(const std::vector<std::string>& addresses, const RateLimits& limits) {
  std::set<std::string> owners;
  for (const std::string& address : addresses) owners.insert(limits.owner_at(address));
  return fmt::format("{}", fmt::join(owners, " "));
}

/// A stored game that has been replayed, or why it couldn't be.
struct Replayed {
  Progress progress;
  std::optional<std::string> failure;
  std::optional<std::string> damage;  ///< If the failure is for good.
};

Replayed replay_stored(const StoredGame& game, const KeyRing& keys) try {
  if (const std::optional<std::string> damage = damage_to_statements(game)) throw base::InputError(*damage);
  if (game.started.game_proof) return {{.state = GameState::restore(game, keys)}};
  return {{.sealing = std::make_unique<Sealing>(game.started, keys)}};
} catch (const std::exception& failure) {
  return {.failure = failure.what(), .damage = damage_to(game, keys)};
}

void drop_until_stored(Store& store, const std::string& game_id, net::Executor& executor) {
  store.write({DroppedGame{game_id}}, executor, [&store, game_id, &executor](bool stored) {
    if (stored) return;
    // The task owns its own timer, so both last until it has run.
    auto timer = std::make_shared<std::unique_ptr<net::Timer>>();
    *timer = executor.at(executor.now() + kStoreRetryMs, [timer, &store, game_id, &executor] {
      drop_until_stored(store, game_id, executor);
    });
  });
}

}  // namespace

SignedOffer Launcher::offer(game::SharedRules rules, base::Millis now) const {
  std::string server_seed = chance_.new_server_seed();
  return make_offer(std::move(rules), chance_.new_id(), std::move(server_seed), registry_.keys, now);
}

std::variant<std::shared_ptr<GameRunner>, Refusal> Launcher::start(const SignedOffer& offer,
                                                                   const std::vector<Entrant>& entrants,
                                                                   OnSpoilt on_spoilt) {
  GameFacts facts{.id = offer.terms.game_id, .rules = offer.terms.rules};
  std::vector<std::string> addresses;
  for (const Entrant& entrant : entrants) {
    facts.players.push_back(entrant.player);
    addresses.push_back(entrant.connection->peer_address());
  }
  if (const std::optional<Refusal> refusal = registry_.capacity.reserve(addresses)) return *refusal;

  // On its first player's executor, that player's moves pass through no other thread.
  net::Executor& home = entrants.front().connection->executor();
  auto game = std::make_shared<GameRunner>(services_, std::move(facts), home, owner_of(addresses, limits_));
  game->open(offer, entrants);
  if (!registry_.presence.enter_game(entrants, game)) {
    registry_.capacity.release(addresses);
    return Refusal{refused_for::kSeatTaken, "Another connection of yours has taken the seat."};
  }
  registry_.games.add(game);
  game->begin([this, &home, addresses = std::move(addresses), on_spoilt = std::move(on_spoilt)](
                  const GameRunner& closed, const Closure& closure) {
    if (on_spoilt && (!closure.withheld.empty() || closure.spent.any())) on_spoilt(closure);
    if (closure.result != nullptr) {
      const std::size_t share = (closure.result->proof_json.size() + kBytesBesideAProof) / addresses.size();
      for (const std::string& address : addresses) limits_.charge_storage(address, home.now(), share);
    }
    remove(closed, addresses);
  });
  return game;  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track inside std::function.
}

std::vector<std::string> Launcher::resume(const std::vector<StoredGame>& games, Countdown countdown) {
  std::vector<Replayed> replayed(games.size());
  base::parallel_for(games.size(),
                     [&](std::size_t i) { replayed[i] = replay_stored(games[i], registry_.keys); });

  std::vector<std::string> unplayable;
  for (std::size_t i = 0; i < games.size(); ++i) {
    const std::string& id = games[i].started.game_id;
    auto& [progress, failure, damage] = replayed[i];
    if (damage) {
      spdlog::error("game {} is dropped, since {}", base::printable(id), base::printable(*damage));
      drop_until_stored(registry_.store, id, *homes_.front());
    } else if (failure) {
      spdlog::error("game {} waits for a server that can play it: {}", base::printable(id),
                    base::printable(*failure));
      unplayable.push_back(id);
    } else {
      resume(games[i], std::move(progress), countdown);
    }
  }
  return unplayable;
}

void Launcher::resume(const StoredGame& stored, Progress progress, Countdown countdown) {
  GameFacts facts{.id = stored.started.game_id,
                  .rules = progress.state ? progress.state->rules() : progress.sealing->offer().terms.rules};
  for (const StoredSeat& seat : stored.seats) facts.players.push_back(seat.player);
  // A game on another chain than today's hears no daemon, and so ends void.
  if (progress.state && services_.chain != nullptr && facts.rules->chain == registry_.rules.usual().chain) {
    progress.state->rejoin(*services_.chain);
  }

  const auto game =
      std::make_shared<GameRunner>(services_, std::move(facts), *homes_[games_resumed_++ % homes_.size()]);
  game->restore(std::move(progress), stored, countdown);
  registry_.capacity.add_restored();
  registry_.games.add(game);
  for (const StoredSeat& seat : stored.seats) {
    if (!seat.has_left) registry_.presence.return_to_game(seat.player.id, game);
  }
  game->begin([this](const GameRunner& closed, const Closure& /*closure*/) { remove(closed, {}); });
}

void Launcher::remove(const GameRunner& game, std::span<const std::string> addresses) {
  for (const Player& player : game.facts().players) registry_.presence.leave_game(player.id, game);
  registry_.capacity.release(addresses);
  registry_.games.remove(game);
}

}  // namespace fairdelve::server
