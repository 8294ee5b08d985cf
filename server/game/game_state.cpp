#include "server/game/game_state.hpp"

#include "base/error.hpp"
#include "base/hash.hpp"
#include "fairness/manifest.hpp"
#include "fairness/replay.hpp"

namespace fairdelve::server {
namespace {

/// Even a machine that woke up in 1970 and was then set right stays within it.
constexpr base::Millis kLongestGameMs = kMsPerDay * 365 * 100;

bool is_by_block(const GameEnding& ending) {
  return ending.from_outside == game::Outcome::timeout ||
         ending.void_reason == fairness::void_reasons::kServerDown ||
         ending.void_reason == fairness::void_reasons::kStoreUnavailable;
}

bool played_last_turn(const game::Engine& engine, int seat) {
  return std::ssize(engine.seats()[seat].moves) == engine.turn();
}

void explore(const game::Engine& engine, std::vector<game::Explored>& explored) {
  explored.resize(engine.seats().size());
  for (int seat = 0; seat < std::ssize(explored); ++seat) {
    if (played_last_turn(engine, seat)) explored[seat].add(view_of(engine, seat));
  }
}

}  // namespace

std::unique_ptr<GameState> GameState::open(Opening opening, const KeyRing& keys, const net::Executor& clock,
                                           const Chain* chain) {
  const SignedOffer& offer = opening.offer;
  fairness::GameProof promise{
      .game_id = offer.terms.game_id, .offer_hash = offer.statement.hash(), .seats = opening.seats};
  if (opening.roster) promise.roster_hash = opening.roster->hash();
  const std::string master_seed = fairness::master_seed_of(offer.server_seed, promise.seats);
  fairness::DealtLevel first = fairness::commit_to_levels(promise, *offer.terms.rules, master_seed);
  std::shared_ptr<const Sighting> sighting = chain == nullptr ? nullptr : chain->latest();
  if (sighting) promise.start_block = sighting->tip;
  promise.started_at = clock.now();

  const fairness::Statement game_proof = fairness::sign(body_of(promise), key_of(offer, keys));
  fairness::CommittedRun run(offer.terms.rules, master_seed, promise, std::move(first));
  std::unique_ptr<GameState> state(
      new GameState(std::move(opening), promise, game_proof, keys, std::move(run), {}));
  if (state->deadline_) state->deadline_->follow(*chain, std::move(sighting));
  return state;
}

std::unique_ptr<GameState> GameState::restore(const StoredGame& stored, const KeyRing& keys) {
  if (stored.lacks_a_turn) throw base::InputError("its turns are damaged");
  Opening opening{stored_offer(stored.started, keys), stored.started.roster};
  const fairness::Statement game_proof = stored.started.game_proof.value_or(fairness::Statement{});
  const fairness::GameProof promise =
      fairness::read_game_proof(base::JsonDocument(game_proof.body).root("gameProof"));
  if (const std::optional<base::Millis> last = stored.last_accepted_at;
      last && (*last < promise.started_at || *last > promise.started_at + kLongestGameMs)) {
    throw base::InputError("the time of its last turn is damaged");
  }
  const game::SharedRules rules = opening.offer.terms.rules;
  const std::string master_seed = fairness::master_seed_of(opening.offer.server_seed, promise.seats);

  std::vector<std::string> moves = stored.moves;
  moves.resize(promise.seats.size());
  fairness::Replay replay(rules, master_seed, promise, std::move(moves),
                          [&](int depth) { return fairness::deal_level(*rules, master_seed, depth); });
  std::vector<game::Explored> explored;
  while (replay.has_next_turn()) {
    explore(replay.engine(), explored);
    replay.play_next_turn();
  }
  std::unique_ptr<GameState> state(new GameState(std::move(opening), promise, game_proof, keys,
                                                 std::move(replay.run()), std::move(explored)));
  if (stored.grace_block_json.empty()) return state;
  if (const auto grace = fairness::read_block(base::JsonDocument(stored.grace_block_json).root())) {
    state->deadline_ = std::make_unique<ChainDeadline>(*grace, promise.started_at, *rules);
    state->note_grace_block_stored();
  }
  return state;
}

GameState::GameState(Opening opening, const fairness::GameProof& promise,
                     const fairness::Statement& game_proof, const KeyRing& keys, fairness::CommittedRun run,
                     std::vector<game::Explored> explored)
    : key_(key_of(opening.offer, keys)),
      id_(std::move(opening.offer.terms.game_id)),
      rules_(std::move(opening.offer.terms.rules)),
      server_seed_(std::move(opening.offer.server_seed)),
      statements_({.offer = std::move(opening.offer.statement),
                   .game_proof = game_proof,
                   .roster = std::move(opening.roster)}),
      game_proof_hash_(game_proof.hash()),
      started_at_(promise.started_at),
      run_(std::move(run)),
      explored_(std::move(explored)) {
  if (rules()->block_source == game::BlockSource::simulated) simulated_.emplace(started_at_, *rules());
  if (promise.start_block) {
    start_height_ = stored_height_ = promise.start_block->height;
    deadline_ = std::make_unique<ChainDeadline>(*promise.start_block, started_at_, *rules());
  }
  explore(engine(), explored_);
  if (rules()->match) standings_ = standings_of(engine());
}

std::optional<base::Millis> GameState::block_lands_at() const {
  if (simulated_) return simulated_->lands_no_sooner_than();
  if (!deadline_) return std::nullopt;
  const std::optional<fairness::Block>& end = deadline_->end_block();
  return end ? std::optional(end->seen_at) : std::nullopt;
}

bool GameState::has_simulated_block_landed(base::Millis now) {
  if (!simulated_) return false;
  simulated_->catch_up(now, *rules(), master_seed());
  return simulated_->lands_no_sooner_than() <= now;
}

bool GameState::note_grace_block_stored() {
  const std::int64_t height = deadline_->grace_block().height;
  return std::exchange(stored_height_, height) != height;
}

bool GameState::catch_up_with_blocks(base::Millis now, base::Millis clock_lead_ms) {
  if (simulated_) simulated_->catch_up(now, *rules(), master_seed());
  return deadline_ && deadline_->catch_up(clock_lead_ms);
}

void GameState::rejoin(Chain& chain) {
  if (deadline_) deadline_->follow_after_restart(chain);
}

StartedGame GameState::to_store(const KeyRing& keys) const {
  fairness::Proof all = statements();
  return {id(), std::move(all.offer), std::move(all.game_proof), keys.encrypt_seed(id(), server_seed_),
          std::move(all.roster)};
}

PlayedTurn GameState::turn_to_store(std::span<const game::Move> moves, base::Millis accepted_at) const {
  PlayedTurn turn{.game_id = id(), .turn = engine().turn(), .accepted_at = accepted_at};
  for (std::size_t seat = 0; seat < moves.size(); ++seat) {
    turn.moves += engine().seats()[seat].outcome ? kNoMove : letter_of(moves[seat]);
  }
  return turn;
}

GraceBlockSeen GameState::grace_block_to_store() const {
  return {id(), base::json_text(deadline_->grace_block())};
}

TurnReport GameState::play(std::span<const game::Move> moves) {
  TurnReport report{.events = run_.play(moves)};
  if (rules()->match) {
    report.changed_standings = std::exchange(standings_, standings_of(engine())) != standings_;
  }
  return report;
}

bool GameState::has_played_last_turn(int seat) const {
  return played_last_turn(engine(), seat);
}

const game::SeatView& GameState::look(int seat) {
  thread_local game::SeatView view;
  game::look(engine(), seat, view);
  explored_[seat].add(view);
  return view;
}

void GameState::add_to_check(base::Footprint& footprint) const {
  footprint.add(*this);
  engine().add_to_check(footprint);
}

void GameState::add_to_play(base::Footprint& footprint) const {
  footprint.add_items(id_);
  engine().add_to_play(footprint);
  footprint.add(explored_.front());
  footprint.add_items(explored_.front().tiles().rows_around(engine().seats().front().at, game::kSightRadius));
}

fairness::Statement GameState::receipt_for(int seat, base::Millis at,
                                           const fairness::ShownViews& shown) const {
  const std::string& moves = engine().seats()[seat].moves;
  fairness::Receipt receipt{id(), game_proof_hash_, seat, std::ssize(moves), base::sha256_hex(moves), at};
  if (!shown.is_empty()) {
    receipt.from_turn = shown.from_turn;
    receipt.views_hash = base::to_hex(shown.hash);
  }
  return fairness::sign(body_of(receipt), key_);
}

FinishedGame GameState::conclude(const GameEnding& ending, base::Millis last_turn_at,
                                 const SafeTime& safe) const {
  fairness::Result result{.game_id = id(),
                          .game_proof_hash = game_proof_hash_,
                          .server_seed = server_seed_,
                          .ended_at = ending.at,
                          .reason = std::string(ending.void_reason)};
  if (rules()->payouts.rises() && result.reason.empty()) result.safe_ms = safe.up_to(ending.at);
  if (ending.from_outside && engine().is_over()) result.exit_at = last_turn_at;
  settle(result, engine(), started_at_, ending.from_outside);
  if (deadline_ && ending.at >= started_at_ + rules()->grace_ms) {
    result.grace_block = deadline_->grace_block();
  }
  if (deadline_ && is_by_block(ending)) result.end_block = deadline_->end_block();
  fairness::Proof proof = statements();
  if (proof.roster) pay_out(result, fairness::read_roster(base::JsonDocument(proof.roster->body).root()));
  proof.result = fairness::sign(body_of(result), key_);
  return finished_game_of(proof);
}

fairness::SeatResult GameState::prize(base::Millis last_turn_at, const SafeTime& safe) const {
  fairness::Result result{.ended_at = last_turn_at, .safe_ms = safe.up_to(last_turn_at)};
  settle(result, engine(), started_at_);
  return result.seats.front();
}

}  // namespace fairdelve::server
