#include "fairness/seeds.hpp"

#include <fmt/format.h>

#include "base/cipher.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

namespace fairdelve::fairness {
namespace {

constexpr std::size_t kServerSeedBytes = 32;

}  // namespace

std::string new_server_seed() {
  return base::random_hex(kServerSeedBytes);
}

bool is_server_seed(std::string_view text) {
  return base::from_hex<kServerSeedBytes>(text).has_value();
}

bool is_client_seed(std::string_view text) {
  return !text.empty() && text.size() <= kMaxClientSeedBytes && base::is_plain_text(text);
}

std::string commitment_to(std::string_view server_seed) {
  return base::sha256_hex(server_seed);
}

std::string seal_of(std::string_view offer_hash, std::string_view player_id, std::string_view client_seed) {
  return base::sha256_hex(fmt::format("{}\n{}\n{}", offer_hash, player_id, client_seed));
}

std::string master_seed(std::string_view server_seed, std::span<const std::string> client_seeds) {
  const std::string message = fmt::format("{}", fmt::join(client_seeds, "\n"));
  return base::to_hex(base::hmac_sha256(base::bytes_of(server_seed), message));
}

std::string level_seed(std::string_view master_seed, int depth) {
  return depth == 1 ? std::string(master_seed) : fmt::format("{}:L{}", master_seed, depth);
}

std::string fingerprint(std::string_view level_seed, const game::Level& level) {
  return base::sha256_hex(
      fmt::format("fairdelve/layout/v{}\n{}\n{}", kFingerprintVersion, level_seed, game::level_json(level)));
}

}  // namespace fairdelve::fairness
