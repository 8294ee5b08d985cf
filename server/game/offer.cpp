#include "server/game/offer.hpp"

#include "base/cipher.hpp"
#include "base/error.hpp"
#include "fairness/seeds.hpp"

namespace fairdelve::server {

SignedOffer make_offer(game::SharedRules rules, std::string game_id, std::string server_seed,
                       const KeyRing& keys, base::Millis now) {
  SignedOffer offer{.server_seed = std::move(server_seed)};
  offer.terms = {.game_id = std::move(game_id),
                 .server_key = keys.current_key().public_key_hex(),
                 .commitment = fairness::commitment_to(offer.server_seed),
                 .issued_at = now,
                 .rules = std::move(rules)};
  offer.statement = fairness::sign(body_of(offer.terms), keys.current_key());
  return offer;
}

SignedOffer stored_offer(const StartedGame& started, const KeyRing& keys) {
  std::optional<std::string> server_seed = keys.decrypt_seed(started.game_id, started.encrypted_seed);
  if (!server_seed) throw base::InputError("its seed can't be decrypted");
  return {fairness::read_offer(base::JsonDocument(started.offer.body).root("offer")), started.offer,
          std::move(*server_seed)};
}

const base::SigningKey& key_of(const SignedOffer& offer, const KeyRing& keys) {
  const base::SigningKey* key = keys.find_key(offer.terms.server_key);
  if (key == nullptr) throw base::InputError("the key ring no longer has the key that it began with");
  return *key;
}

std::string new_id() {
  return base::random_hex(16);
}

}  // namespace fairdelve::server
