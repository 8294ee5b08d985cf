#include "tools/bench/made_game.hpp"

#include <nlohmann/json.hpp>

#include "base/cipher.hpp"
#include "config/settings.hpp"
#include "fairness/deadline.hpp"
#include "fairness/manifest.hpp"
#include "fairness/replay.hpp"
#include "fairness/seeds.hpp"

namespace fairdelve::bench {

game::SharedRules normal_rules() {
  return config::load_settings(
             {{"DIFFICULTY_PRESET", {.value = "normal"}}, {"DUNGEON_LEVELS", {.value = "2"}}})
      .rules.front();
}

fairness::Proof make_game(const game::SharedRules& rules, const base::SigningKey& key) {
  constexpr base::Millis kPaceMs = 320;
  const std::string server_seed = fairness::new_server_seed();
  const std::string id = base::random_hex(16);
  const fairness::SeatEntry seat{base::random_hex(16), base::random_hex(16)};
  const fairness::Statement offer = fairness::sign(
      body_of(fairness::Offer{id, key.public_key_hex(), fairness::commitment_to(server_seed), 0, rules}),
      key);
  const fairness::SealedSeat sealed{seat.player_id,
                                    fairness::seal_of(offer.hash(), seat.player_id, seat.client_seed)};
  const fairness::Statement roster =
      fairness::sign(body_of(fairness::Roster{id, offer.hash(), {sealed}}), key);

  fairness::GameProof promise{
      .game_id = id, .offer_hash = offer.hash(), .seats = {seat}, .roster_hash = roster.hash()};
  const std::string master_seed = fairness::master_seed_of(server_seed, promise.seats);
  std::vector levels{fairness::commit_to_levels(promise, *rules, master_seed)};
  const fairness::Statement game_proof = fairness::sign(body_of(promise), key);
  std::string line = game::winning_line(levels.back().deal, *rules);
  for (int depth = 2; depth <= rules->max_depth; ++depth) {
    line += game::winning_line(levels.emplace_back(fairness::deal_level(*rules, master_seed, depth)).deal,
                               *rules);
  }

  const base::Millis block_ms = fairness::simulated_block_delay(*rules, master_seed).value_or(INT32_MAX);
  const base::Millis ended_at = std::min(block_ms, std::ssize(line) * kPaceMs);
  if (ended_at == block_ms) line.resize((block_ms - 1) / kPaceMs);
  fairness::Replay replay(rules, master_seed, promise, {line},
                          [&levels](int depth) { return levels[depth - 1]; });
  while (replay.has_next_turn()) replay.play_next_turn();
  const fairness::Result result{
      .game_id = id,
      .game_proof_hash = game_proof.hash(),
      .server_seed = server_seed,
      .ended_at = ended_at,
      .seats = fairness::results_of(
          replay.engine(), ended_at == block_ms ? std::optional(game::Outcome::timeout) : std::nullopt)};
  return {offer, game_proof, fairness::sign(body_of(result), key), roster};
}

}  // namespace fairdelve::bench
