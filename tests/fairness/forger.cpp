#include "tests/fairness/forger.hpp"

#include "fairness/deadline.hpp"
#include "fairness/seeds.hpp"
#include "fairness/statement.hpp"
#include "game/rules/generator.hpp"
#include "game/rules/payout_options.hpp"
#include "game/view/view_json.hpp"

namespace fairdelve::fairness {
namespace {

/// How far the player's clock is behind the server's.
constexpr base::Millis kClockSkewMs = 3'600'000;

Json statement_of(const Json& body, const base::SigningKey& key) {
  return {{"body", body}, {"signature", sign(body, key).signature}};
}

Json statement_of(CanonicalBody body, const base::SigningKey& key) {
  return Json::parse(sign(std::move(body), key).json());
}

std::string hash_of(const Json& statement) {
  return read_statement({statement, "statement"}).hash();
}

std::vector<DealtLevel> deal_all(const game::Rules& rules, std::string_view master_seed) {
  std::vector<DealtLevel> levels;
  for (int depth = 1; depth <= rules.max_depth; ++depth) {
    levels.push_back(deal_level(rules, master_seed, depth));
  }
  return levels;
}

Json signed_offer(const Terms& terms) {
  const Offer offer{.game_id = terms.game_id,
                    .server_key = terms.key.public_key_hex(),
                    .commitment = commitment_to(kServerSeed),
                    .issued_at = terms.issued_at,
                    .rules = terms.rules};
  return statement_of(body_of(offer), terms.key);
}

GameProof promise_of(const Terms& terms, const Json& offer, const std::vector<DealtLevel>& levels) {
  GameProof promise{.game_id = terms.game_id,
                    .offer_hash = hash_of(offer),
                    .seats = {{terms.player_id, terms.client_seed}},
                    .first_fingerprint = levels.front().fingerprint,
                    .started_at = terms.issued_at + kLagMs};
  for (const DealtLevel& level : levels) {
    promise.layouts.push_back(
        {level.depth, kFingerprintVersion, terms.rules->generator->version, level.fingerprint});
  }
  return promise;
}

Json& message_in(Json& entry) {
  return entry.contains("sent") ? entry["sent"] : entry["received"];
}

Json::iterator find_entry(Json& record, std::string_view type, int index) {
  for (auto entry = record.begin(); entry != record.end(); ++entry) {
    if (message_in(*entry)["type"] == type && index-- == 0) return entry;
  }
  throw std::out_of_range("the record has no such message");
}

}  // namespace

game::SharedRules small_rules(const Json& changes) {
  Json rules = game::rules_to_json(*game::make_rules(*game::find_generator("rooms"), {}));
  rules.update({{"width", 30}, {"height", 15}, {"maxDepth", 2}, {"graceMs", 60'000}});
  rules.update({{"escapeMultiplierMilli", 2000}, {"treasureMultiplierMilli", 3000}});
  for (const game::Option* option : game::options::kBeyondFixedOdds) rules.erase(option->signed_key());
  rules.update(changes);
  return game::read_rules({rules, "rules"});
}

base::SigningKey key_numbered(std::uint8_t number) {
  return base::SigningKey({number});
}

Forger::Forger(Terms terms)
    : terms_(std::move(terms)),
      master_seed_(master_seed(kServerSeed, {&terms_.client_seed, 1})),
      levels_(deal_all(*terms_.rules, master_seed_)),
      offer_(signed_offer(terms_)),
      promise_(promise_of(terms_, offer_, levels_)),
      game_proof_(statement_of(body_of(promise_), terms_.key)),
      run_(terms_.rules, master_seed_, promise_, levels_.front()),
      now_(terms_.issued_at) {
  explored_.add(view_of(engine(), 0));
  receive({{"type", "fairness_offer"}, {"offer", offer_}});
  send({{"type", "start"}, {"gameId", terms_.game_id}, {"clientSeed", terms_.client_seed}});
  pass(kLagMs).receive({{"type", "game_start"}, {"gameProof", game_proof_}}).show_view();
}

Forger& Forger::play(std::string_view letters) {
  for (const char letter : letters) {
    const auto move = static_cast<game::Move>(letter);
    send_move(engine().turn(), move);
    const std::vector<game::Event> events = take_turn(move);
    show_view();
    for (const game::Event& event : events) {
      receive({{"type", "game_event"},
               {"event", name_of(event.kind)},
               {"depth", event.depth},
               {"maxDepth", terms_.rules->max_depth}});
    }
  }
  return *this;
}

Forger& Forger::play_elsewhere(std::string_view letters) {
  for (const char letter : letters) take_turn(static_cast<game::Move>(letter));
  return *this;
}

Forger& Forger::pass(base::Millis span_ms) {
  now_ += span_ms;
  return *this;
}

Forger& Forger::welcome() {
  return receive({{"type", "welcome"}, {"playerId", terms_.player_id}, {"lastGameId", terms_.game_id}});
}

Forger& Forger::resume() {
  welcome().receive({{"type", "game_start"},
                     {"gameProof", game_proof_},
                     {"resumed", true},
                     {"explored", Json::parse(explored_json(explored_, engine().world_of(0).floor.level))}});
  show_view();
  return *this;
}

Forger& Forger::forget_record() {
  record_.clear();
  return *this;
}

Forger& Forger::send(Json message) {
  pass(kLagMs).note("sent", std::move(message));
  return *this;
}

Forger& Forger::send_move(int turn, game::Move move) {
  return send({{"type", "player_move"}, {"turn", turn}, {"direction", name_of(move)}});
}

Forger& Forger::receive(Json message) {
  note("received", std::move(message));
  return *this;
}

Forger& Forger::refuse(std::string_view code) {
  return pass(kLagMs).receive({{"type", "error"}, {"code", code}});
}

Forger& Forger::end(game::Outcome outcome, std::string_view void_reason) {
  if (!engine().is_over()) from_outside_ = outcome;
  ended_at_ = ended_at_.value_or(now_);
  void_reason_ = void_reason;
  return *this;
}

Forger& Forger::pass_safely(base::Millis span_ms) {
  safe_ms_ += span_ms;
  return pass(span_ms);
}

Json Forger::lose_the_exit() {
  receive({{"type", "game_exiting"}, {"gameId", terms_.game_id}});
  exit_at_ = ended_at_;
  ended_at_ = now_ = promise_.started_at + block_ms();
  from_outside_ = game::Outcome::timeout;
  return finish();
}

Json Forger::finish() {
  Result result{.game_id = terms_.game_id,
                .game_proof_hash = hash_of(game_proof_),
                .server_seed = std::string(kServerSeed),
                .ended_at = ended_at_.value(),
                .reason = void_reason_,
                .safe_ms = safe_ms_,
                .exit_at = exit_at_};
  settle(result, engine(), promise_.started_at, from_outside_);
  const Proof statements{read_statement({offer_, "offer"}), read_statement({game_proof_, "gameProof"}),
                         sign(body_of(result), terms_.key)};
  Json proof = Json::parse(statements.json());
  pass(kLagMs).receive({{"type", "game_over"},
                        {"gameId", terms_.game_id},
                        {"outcome", result.seats.front().outcome},
                        {"proof", proof}});
  proof["record"] = record_;
  return proof;
}

Json Forger::forfeit() {
  return send({{"type", "forfeit"}}).end(game::Outcome::forfeit).finish();
}

Json Forger::run_out(std::string_view void_reason) {
  now_ = promise_.started_at + block_ms();
  if (void_reason.empty()) return end(game::Outcome::timeout).finish();
  return pass(1000).end(game::Outcome::voided, void_reason).finish();
}

std::string Forger::line_through(int depth) const {
  return game::winning_line(levels_.at(depth - 1).deal, *terms_.rules);
}

std::string Forger::winning_line() const {
  std::string line;
  for (const DealtLevel& level : levels_) line += line_through(level.depth);
  return line;
}

base::Millis Forger::block_ms() const {
  return simulated_block_delay(*terms_.rules, master_seed_).value();
}

std::vector<game::Event> Forger::take_turn(game::Move move) {
  pass(kLagMs);
  if (const auto depth = engine().depth_needed_for({&move, 1})) run_.admit(levels_.at(*depth - 1));
  std::vector<game::Event> events = run_.play({&move, 1});
  explored_.add(view_of(engine(), 0));
  if (engine().is_over()) ended_at_ = now_;
  return events;
}

void Forger::show_view() {
  Json update = Json::parse(game::view_json(view_of(engine(), 0)));
  update.update({{"type", "game_update"}, {"gameId", terms_.game_id}});
  receive(std::move(update));
}

void Forger::note(const char* side, Json message) {
  record_.push_back({{"at", now_ - kClockSkewMs}, {side, std::move(message)}});
}

void sign_again(Json& statement, const base::SigningKey& key) {
  statement = statement_of(statement["body"], key);
}

Json resealed(Json proof) {
  sign_again(proof["offer"]);
  proof["gameProof"]["body"]["offerHash"] = hash_of(proof["offer"]);
  sign_again(proof["gameProof"]);
  proof["result"]["body"]["gameProofHash"] = hash_of(proof["gameProof"]);
  sign_again(proof["result"]);
  if (!proof.contains("record")) return proof;

  const Json published = without_record(proof);
  for (Json& entry : proof["record"]) {
    Json& message = message_in(entry);
    if (message["type"] == "fairness_offer") message["offer"] = published["offer"];
    if (message["type"] == "game_start") message["gameProof"] = published["gameProof"];
    if (message["type"] == "game_over") message["proof"] = published;
  }
  return proof;
}

Json edited(Json proof, const std::string& pointer, Json value) {
  proof[Json::json_pointer(pointer)] = std::move(value);
  return proof;
}

Json forged(Json proof, const std::string& pointer, Json value) {
  return resealed(edited(std::move(proof), pointer, std::move(value)));
}

Json without_record(Json proof) {
  proof.erase("record");
  return proof;
}

Json& recorded(Json& proof, std::string_view type, int index) {
  return message_in(*find_entry(proof["record"], type, index));
}

Json without_recorded(Json proof, std::string_view type, int index) {
  Json& record = proof["record"];
  record.erase(find_entry(record, type, index));
  return proof;
}

}  // namespace fairdelve::fairness
