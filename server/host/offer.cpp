#include "server/host/offer.hpp"

#include <nlohmann/json.hpp>

#include "base/cipher.hpp"
#include "fairness/seeds.hpp"

namespace fairdelve::server {

SignedOffer make_offer(game::SharedRules rules, std::string server_seed, const KeyRing& keys,
                       base::Millis now) {
  SignedOffer offer{.server_seed = std::move(server_seed)};
  offer.terms = {.game_id = new_id(),
                 .server_key = keys.current_key().public_key_hex(),
                 .commitment = fairness::commitment_to(offer.server_seed),
                 .issued_at = now,
                 .rules = std::move(rules)};
  offer.statement = fairness::sign(body_of(offer.terms), keys.current_key());
  return offer;
}

std::string new_id() {
  return base::random_hex(16);
}

}  // namespace fairdelve::server
