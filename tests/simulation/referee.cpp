#include "tests/simulation/referee.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/overloaded.hpp"
#include "fairness/deadline.hpp"
#include "fairness/verifier.hpp"

namespace fairdelve::simulation {

void Referee::object(std::string violation) {
  if (run_.violation.empty()) run_.violation = std::move(violation);
}

void Referee::note_commit(const server::Batch& batch) {
  for (const server::Write& write : batch) {
    std::visit(base::Overloaded{[this](const server::StartedGame& started) { note(started); },
                                [this](const server::PlayedTurn& turn) { note(turn); },
                                [this](const server::SharedResult& result) { note(*result); },
                                [this](const server::SpentBet& spent) { note(spent); },
                                [this](const server::ServedUntil& /*served*/) { is_jump_unstored_ = false; },
                                [](const auto& /*other*/) {}},
               write);
  }
}

void Referee::note_refusal(const server::Batch& batch, std::int64_t epoch,
                           const std::vector<std::string>& its_games) {
  if (batch.empty()) return;
  if (const auto* turn = std::get_if<server::PlayedTurn>(&batch.front())) {
    if (std::ranges::count(its_games, turn->game_id) > 0) note_outage_of(turn->game_id, sandbox_.now());
  } else if (std::holds_alternative<server::ServedUntil>(batch.front())) {
    const auto [since, is_first] = heartbeats_refused_since_.try_emplace(epoch, sandbox_.now());
    if (is_first) return;
    for (const std::string& game_id : its_games) note_outage_of(game_id, since->second);
  }
}

void Referee::note_outage_of(std::string_view game_id, base::Millis since) {
  if (Game* game = stored(game_id)) game->own_outages.push_back({since, sandbox_.now()});
}

void Referee::note_outage(base::Millis span_ms) {
  outages_.push_back({sandbox_.now() - span_ms, sandbox_.now()});
  // The next server meets the same jump again.
  if (is_jump_unstored_) note_clock_jump();
}

void Referee::note_clock_jump() {
  is_jump_unstored_ = true;
  for (auto& [id, game] : games_) game.can_be_timed = false;
}

void Referee::note(const server::StartedGame& started) {
  Game& game = games_.try_emplace(started.game_id, Game{.first_outage = outages_.size()}).first->second;
  if (!game.master_seed.empty() || !game.proof_json.empty()) object("a game was started twice");
  game.server_seed = sandbox_.keys().decrypt_seed(started.game_id, started.encrypted_seed).value();
  if (started.roster) {
    for (const auto& seat : fairness::read_roster(base::JsonDocument(started.roster->body).root()).seats) {
      if (seat.bet) note_use(seat.bet->id, started.game_id);
    }
  }
  if (!started.game_proof) return;
  const auto seats = fairness::read_game_proof(base::JsonDocument(started.game_proof->body).root()).seats;
  game.master_seed = fairness::master_seed_of(game.server_seed, seats);
  game.moves.resize(seats.size());
}

void Referee::note(const server::PlayedTurn& turn) {
  Game* game = stored(turn.game_id);
  if (game == nullptr) return;
  if (!game->proof_json.empty()) object("a turn was stored after its game's result");
  if (turn.turn != game->turns++) object("a turn was stored twice, or out of order");
  for (std::size_t seat = 0; seat < turn.moves.size(); ++seat) {
    if (turn.moves[seat] != server::kNoMove) game->moves.at(seat) += turn.moves[seat];
  }
  ++run_.counts["turns"];
}

void Referee::note(const server::FinishedGame& finished) {
  Game* game = stored(finished.game_id);
  if (game == nullptr) return;
  if (!std::exchange(game->proof_json, finished.proof_json).empty()) object("a game has two results");
  if (game->can_be_timed) check_blame(*game);
}

void Referee::note(const server::SpentBet& spent) {
  if (!spent.game_id) note_use(spent.bet.id, "");
}

void Referee::note_use(const std::string& bet_id, const std::string& game_id) {
  if (game_by_bet_.try_emplace(bet_id, game_id).first->second != game_id) object("a bet was used twice");
}

// What a site is told of each bet must be what was signed, and the totals must add up to the unit.
void Referee::check_bets() {
  std::string payouts = "0";
  for (const auto& [bet_id, game_id] : game_by_bet_) {
    std::optional<std::string> signed_payout;
    if (!game_id.empty()) {
      const base::JsonDocument proof(games_.at(game_id).proof_json);
      const auto seats = fairness::read_roster(proof.root()["roster"]["body"]).seats;
      const auto own = std::ranges::find(seats, bet_id, [](const auto& seat) { return seat.bet.value().id; });
      signed_payout =
          fairness::read_result(proof.root()["result"]["body"]).seats.at(own - seats.begin()).payout;
      payouts = fairness::sum_of(payouts, signed_payout.value());
    }
    const std::vector<server::BetRow> rows = sandbox_.tables().look_up(server::ask::Bets{{bet_id}}).bets;
    if (rows.empty() || rows[0].game_id.value_or("") != game_id || rows[0].payout != signed_payout) {
      object("a bet isn't stored as it was used");
    }
    ++run_.counts[game_id.empty() ? "bets cancelled" : "bets settled"];
  }
  std::string total = "0";
  for (const server::DayTotal& day : sandbox_.tables().look_up(server::ask::DayTotals{})) {
    total = fairness::sum_of(total, day.payouts);
  }
  if (total != payouts) object("the totals don't add up to the payouts");
}

// It goes by the faults that were caused, and not by what the server noticed of them.
void Referee::check_blame(const Game& game) {
  const base::JsonDocument document(game.proof_json);
  const base::JsonField proof = document.root();
  const game::SharedRules rules = fairness::read_offer(proof["offer"]["body"]).rules;
  const fairness::Result result = fairness::read_result(proof["result"]["body"]);
  const std::optional<base::JsonField> promise = proof.find("gameProof");
  const base::Millis started_at = promise ? (*promise)["body"]["startedAt"].integer() : 0;

  const bool is_lost_to_block =
      std::ranges::count(result.seats, "timeout", &fairness::SeatResult::outcome) > 0 &&
      (result.end_block ||
       fairness::simulated_block_delay(*rules, game.master_seed) == result.ended_at - started_at);
  base::Millis limit_ms = result.reason == fairness::void_reasons::kMissingReveal ? rules->reveal_ms : 0;
  if (promise && !rules->match && result.seats.front().outcome == "forfeit") {
    const std::string& player_id = (*promise)["body"]["seats"].items().front()["playerId"].text();
    if (!have_given_up_.contains(player_id)) limit_ms = rules->idle_limit_ms;
  }

  std::vector<Span> outages(outages_.begin() + static_cast<std::ptrdiff_t>(game.first_outage),
                            outages_.end());
  outages.insert(outages.end(), game.own_outages.begin(), game.own_outages.end());
  if (promise && rules->payouts.rises() && result.reason.empty()) {
    check_safe_time(outages, {started_at + rules->grace_ms, result.ended_at}, result.safe_ms);
  }
  if (result.exit_at) ++run_.counts["exits overturned"];
  for (const Span& outage : outages) {
    if (outage.until <= started_at || outage.from >= result.ended_at) continue;
    if (is_lost_to_block && result.ended_at <= outage.until + (outage.until - outage.from)) {
      object(fmt::format("a game was lost to a block that landed in time that it was owed\n{} to {}: {}",
                         outage.from, outage.until, game.proof_json));
    }
    if (limit_ms > 0 && result.ended_at < outage.until + limit_ms) {
      object("a player was blamed for a limit that an outage had cut short");
    }
    if (is_lost_to_block || limit_ms > 0) ++run_.counts["losses after an outage"];
  }
}

// A block in an outage would have voided the game, so no multiplier may have risen in one.
void Referee::check_safe_time(std::vector<Span> outages, Span at_risk, base::Millis safe_ms) {
  std::ranges::sort(outages, {}, &Span::from);
  base::Millis least_ms = 0;
  for (const Span& outage : outages) {
    const base::Millis from = std::max(outage.from, at_risk.from);
    at_risk.from = std::max(from, std::min(outage.until, at_risk.until));
    least_ms += at_risk.from - from;
  }
  if (safe_ms < least_ms) {
    object(fmt::format("a multiplier rose in an outage\n{} ms of {}", safe_ms, least_ms));
  }
  if (least_ms > 0) ++run_.counts["multipliers held by an outage"];
}

void Referee::note_sent(const Message& sent) {
  const std::string& text = sent.text;
  run_.digest = (run_.digest * 31) + std::hash<std::string>()(text);
  look_for_seeds_in(text);
  const base::JsonField message = sent.json.root();
  const std::string_view type = message.text_at("type");
  const auto expect_turn = [this](const base::JsonField& told) {
    const Game* game = stored(told["gameId"].text());
    if (game != nullptr && told["turn"].integer() > game->turns) {
      object("a turn was told before it was stored");
    }
  };
  if (type == "game_update" || type == "match_standings") expect_turn(message);
  if (type == "receipt") expect_turn(message["receipt"]["body"]);
  if (type == "roster") stored(message["roster"]["body"]["gameId"].text());
  if (type == "game_start") {
    const Game* game = stored(message["gameProof"]["body"]["gameId"].text());
    if (game != nullptr && game->master_seed.empty()) object("a start was told before it was stored");
  }
  if (type == "game_over") {
    const Game* game = stored(message["gameId"].text());
    if (game != nullptr && (game->proof_json.empty() || text.find(game->proof_json) == std::string::npos)) {
      object("a result was told that isn't the stored one");
    }
  }
}

// Also those of offers that nobody took, which must never be told.
void Referee::look_for_seeds_in(const std::string& text) {
  for (const std::string& seed : sandbox_.server_seeds()) {
    if (text.find(seed) == std::string::npos) continue;
    const bool is_over = std::ranges::any_of(games_, [&seed](const auto& entry) {
      return entry.second.server_seed == seed && !entry.second.proof_json.empty();
    });
    if (!is_over) object("a server seed left before its game's result was stored");
  }
  for (const auto& [id, game] : games_) {
    if (game.proof_json.empty() && !game.master_seed.empty() &&
        text.find(game.master_seed) != std::string::npos) {
      object("a master seed left before its game's result was stored");
    }
  }
}

Referee::Game* Referee::stored(std::string_view game_id) {
  const auto found = games_.find(game_id);
  if (found != games_.end()) return &found->second;
  object("a game was told of, or played, before it was stored");
  return nullptr;
}

void Referee::check_proof(std::string proof_json, std::string_view record) {
  if (!record.empty()) {
    base::JsonWriter json;
    json.open_object().members_of({proof_json}).key("record").open_list().value(base::RawJson{record});
    proof_json = json.close_list().close_object().str();
    ++run_.counts["records verified"];
  }
  const fairness::Report report =
      fairness::verify(base::JsonDocument(proof_json).root(),
                       fairness::ExpectedKey{sandbox_.keys().current_key().public_key_hex()});
  if (!report.is_valid()) {
    object(fmt::format("a proof fails the check {}: {}\n{}", report.checks.back().name,
                       report.checks.back().detail, proof_json));
  }
  if (Game* game = stored(report.game_id)) game->is_verified = true;
}

std::vector<std::string> Referee::live_games() const {
  std::vector<std::string> ids;
  for (const auto& [id, game] : games_) {
    if (game.proof_json.empty()) ids.push_back(id);
  }
  return ids;
}

void Referee::conclude() {
  server::Tables& tables = sandbox_.tables();
  const int most = static_cast<int>(games_.size()) + 1;
  if (!tables.live_games().empty() || tables.look_up(server::ask::Endings{0, most}).size() != games_.size()) {
    object("a game has no result");
    return;
  }
  for (const auto& [id, game] : games_) {
    check_tables(id, game);
    if (!game.is_verified) check_proof(game.proof_json, "");
  }
  check_bets();
}

void Referee::check_tables(const std::string& game_id, const Game& game) {
  const server::FoundGame found = sandbox_.tables().look_up(server::ask::Game{game_id, true}).game.value();
  if (found.finished.value().proof_json != game.proof_json) object("a result has changed in the store");
  const auto is_result = [](const fairness::LoggedLeaf& logged) {
    return fairness::Leaf::read(logged.leaf).kind == fairness::Result::kKind;
  };
  if (std::ranges::count_if(found.log.value().leaves, is_result) != 1) {
    object("the log hasn't one result for a game");
  }

  const base::JsonDocument proof(game.proof_json);
  const fairness::Result result = fairness::read_result(proof.root()["result"]["body"]);
  for (std::size_t seat = 0; seat < game.moves.size(); ++seat) {
    if (result.seats.at(seat).moves != game.moves[seat]) object("a result lacks a turn that was stored");
  }
  ++run_.counts["games"];
  ++run_.counts[fmt::format("ending: {}", result.reason.empty() ? found.finished->outcome : result.reason)];
  if (found.finished->mode) ++run_.counts["mode: " + *found.finished->mode];
}

}  // namespace fairdelve::simulation
