#include "server/host/game_state.hpp"

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "fairness/deadline.hpp"
#include "fairness/manifest.hpp"
#include "fairness/replay.hpp"
#include "game/view_json.hpp"
#include "net/protocol/server_messages.hpp"

namespace fairdelve::server {
namespace {

namespace protocol = net::protocol;

const base::SigningKey& key_of(const fairness::Offer& offer, const KeyRing& keys) {
  const base::SigningKey* key = keys.find_key(offer.server_key);
  if (key == nullptr) throw base::InputError("the key ring no longer has the key that it began with");
  return *key;
}

SignedOffer stored_offer(const StartedGame& started, const KeyRing& keys) {
  std::optional<std::string> server_seed = keys.decrypt_seed(started.game_id, started.encrypted_seed);
  if (!server_seed) throw base::InputError("its seed can't be decrypted");
  return {fairness::read_offer(base::JsonDocument(started.offer.body).root("offer")), started.offer,
          std::move(*server_seed)};
}

bool is_by_block(const GameEnding& ending, const game::Engine& engine) {
  return (ending.outcome == game::Outcome::timeout && !engine.is_over()) ||
         ending.void_reason == fairness::void_reasons::kServerDown ||
         ending.void_reason == fairness::void_reasons::kStoreUnavailable;
}

std::string summary_of(const fairness::Result& result, const std::string& player_id,
                       base::Millis started_at) {
  const fairness::SeatResult& seat = result.seats.front();
  base::Json summary{{"gameId", result.game_id}, {"startedAt", started_at}, {"endedAt", result.ended_at}};
  summary["seats"].push_back({{"playerId", player_id},
                              {"outcome", seat.outcome},
                              {"multiplierMilli", seat.multiplier_milli},
                              {"score", seat.score}});
  if (!result.reason.empty()) summary["reason"] = result.reason;
  return summary.dump();
}

}  // namespace

std::unique_ptr<GameState> GameState::open(SignedOffer offer, fairness::SeatEntry seat, const KeyRing& keys,
                                           const net::Executor& clock, const Chain* chain) {
  const game::Rules& rules = *offer.terms.rules;
  fairness::GameProof promise{.game_id = offer.terms.game_id, .offer_hash = offer.statement.hash()};
  promise.seats.push_back(std::move(seat));
  const std::string master_seed = fairness::master_seed_of(offer.server_seed, promise.seats);
  fairness::DealtLevel first = fairness::commit_to_levels(promise, rules, master_seed);
  std::shared_ptr<const Sighting> sighting = chain == nullptr ? nullptr : chain->latest();
  if (sighting) promise.start_block = sighting->tip;
  promise.started_at = clock.now();

  const base::SigningKey& key = key_of(offer.terms, keys);
  fairness::Statement game_proof = fairness::sign(body_of(promise), key);
  fairness::CommittedRun run(offer.terms.rules, master_seed, promise, std::move(first));
  std::unique_ptr<GameState> state(
      new GameState(std::move(offer), promise, std::move(game_proof), key, std::move(run), {}));
  if (state->race_) state->race_->follow(*chain, std::move(sighting));
  return state;
}

std::unique_ptr<GameState> GameState::restore(const StoredGame& stored, const KeyRing& keys) {
  SignedOffer offer = stored_offer(stored.started, keys);
  const base::SigningKey& key = key_of(offer.terms, keys);
  const fairness::GameProof promise =
      fairness::read_game_proof(base::JsonDocument(stored.started.game_proof.body).root("gameProof"));
  const game::SharedRules rules = offer.terms.rules;
  const std::string master_seed = fairness::master_seed_of(offer.server_seed, promise.seats);

  std::vector<std::string> moves = stored.moves;
  moves.resize(promise.seats.size());
  fairness::Replay replay(rules, master_seed, promise, std::move(moves),
                          [&](int depth) { return fairness::deal_level(*rules, master_seed, depth); });
  game::Explored explored;
  while (replay.has_next_turn()) {
    explored.add(view_of(replay.engine(), 0));
    replay.play_next_turn();
  }
  std::unique_ptr<GameState> state(new GameState(std::move(offer), promise, stored.started.game_proof, key,
                                                 std::move(replay.run()), std::move(explored)));
  if (stored.grace_block_json.empty()) return state;
  if (const auto grace = fairness::read_block(base::JsonDocument(stored.grace_block_json).root())) {
    state->race_ = std::make_unique<Race>(*grace, promise.started_at, *rules);
  }
  return state;
}

GameState::GameState(SignedOffer offer, const fairness::GameProof& promise, fairness::Statement game_proof,
                     base::SigningKey key, fairness::CommittedRun run, game::Explored explored)
    : offer_(std::move(offer)),
      game_proof_(std::move(game_proof)),
      key_(std::move(key)),
      player_id_(promise.seats.front().player_id),
      started_at_(promise.started_at),
      run_(std::move(run)),
      explored_(std::move(explored)) {
  if (const auto delay = fairness::simulated_block_delay(*rules(), master_seed())) {
    simulated_block_at_ = started_at_ + *delay;
  }
  if (promise.start_block) {
    start_height_ = promise.start_block->height;
    race_ = std::make_unique<Race>(*promise.start_block, started_at_, *rules());
  }
  explored_.add(view_of(engine(), 0));
}

std::optional<base::Millis> GameState::block_lands_at() const {
  if (!race_) return simulated_block_at_;
  const std::optional<fairness::Block>& end = race_->end_block();
  return end ? std::optional(end->seen_at) : std::nullopt;
}

void GameState::rejoin(Chain& chain) {
  if (race_) race_->follow_after_restart(chain);
}

GraceBlockSeen GameState::race_to_store() const {
  return {id(), fairness::block_to_json(race_->grace_block()).dump()};
}

std::string GameState::race_message() const {
  return protocol::game_race(id(), race_->raced_height());
}

StartedGame GameState::to_store(const KeyRing& keys) const {
  return {id(), offer_.statement, game_proof_, keys.encrypt_seed(id(), offer_.server_seed)};
}

std::vector<std::string> GameState::start_messages(bool resumed) const {
  std::vector<std::string> messages{
      resumed ? protocol::game_resumed(offer_.statement.json(), game_proof_.json(), explored_json(explored_))
              : protocol::game_start(game_proof_.json()),
      protocol::game_update(id(), view_json(view_of(engine(), 0)))};
  if (race_ && race_->grace_block().height != start_height_) messages.push_back(race_message());
  return messages;
}

std::vector<std::string> GameState::play(game::Move move) {
  const std::vector<game::Event> events = run_.play({&move, 1});
  const game::SeatView view = view_of(engine(), 0);
  explored_.add(view);

  std::vector<std::string> messages;
  messages.push_back(protocol::game_update(id(), view_json(view)));
  for (const game::Event& event : events) {
    messages.push_back(protocol::game_event(name_of(event.kind), event.depth, view.max_depth));
  }
  return messages;
}

FinishedGame GameState::conclude(const GameEnding& ending) const {
  game::Seat seat = engine().seats().front();
  seat.outcome = ending.outcome;
  fairness::Result result{.game_id = id(),
                          .game_proof_hash = game_proof_.hash(),
                          .server_seed = offer_.server_seed,
                          .ended_at = ending.at,
                          .seats = {fairness::result_of(seat, *rules())},
                          .reason = std::string(ending.void_reason)};
  if (race_ && ending.at >= started_at_ + rules()->grace_ms) result.grace_block = race_->grace_block();
  if (race_ && is_by_block(ending, engine())) result.end_block = race_->end_block();
  const fairness::Proof proof{offer_.statement, game_proof_, fairness::sign(body_of(result), key_)};
  return {id(), result.seats.front().outcome, ending.at, proof.json(),
          summary_of(result, player_id_, started_at_)};
}

}  // namespace fairdelve::server
