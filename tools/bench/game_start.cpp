#include "tools/bench/game_start.hpp"

#include <nlohmann/json.hpp>

#include "base/cipher.hpp"
#include "fairness/manifest.hpp"
#include "fairness/seeds.hpp"
#include "tools/bench/made_game.hpp"

namespace fairdelve::bench {
namespace {

fairness::Statement start_game(const game::SharedRules& rules, const base::SigningKey& key) {
  const std::string server_seed = fairness::new_server_seed();
  const fairness::Offer offer{.game_id = base::random_hex(16),
                              .server_key = key.public_key_hex(),
                              .commitment = fairness::commitment_to(server_seed),
                              .rules = rules};
  fairness::GameProof promise{.game_id = offer.game_id,
                              .offer_hash = fairness::sign(body_of(offer), key).hash(),
                              .seats = {{"player", "seed"}}};
  fairness::commit_to_levels(promise, *rules, fairness::master_seed_of(server_seed, promise.seats));
  return fairness::sign(body_of(promise), key);
}

}  // namespace

bot::Latencies time_game_starts(int games) {
  const game::SharedRules rules = normal_rules();
  const base::SigningKey key(base::random_key());
  bot::Latencies times;
  for (int game = 0; game < games; ++game) {
    const auto began = std::chrono::steady_clock::now();
    start_game(rules, key);
    times.add(std::chrono::steady_clock::now() - began);
  }
  return times;
}

}  // namespace fairdelve::bench
