#include "tests/fairness/match_forger.hpp"

#include <fmt/core.h>

#include "fairness/manifest.hpp"
#include "fairness/seeds.hpp"
#include "fairness/statement.hpp"
#include "game/bot/explorer.hpp"
#include "game/view/view_json.hpp"

namespace fairdelve::fairness {
namespace {

constexpr base::Millis kOfferedAt = 1'700'000'000'000;

/// Plays the server and all seats, and keeps one seat's record.
class MatchTable {
 public:
  explicit MatchTable(const MatchTerms& terms) : terms_(terms) {
    const Offer offer{"match-1", key_.public_key_hex(), commitment_to(kServerSeed), now_, terms.rules};
    proof_.offer = sign(body_of(offer), key_);
    Roster roster{offer.game_id, proof_.offer.hash(), {}, now_};
    for (int seat = 0; seat < terms.seats; ++seat) {
      SeatEntry& entry = seats_.emplace_back(
          SeatEntry{fmt::format("player-{}", seat), fmt::format("{} {}", terms.seed, seat)});
      if (!terms.bets.empty()) entry.bet = terms.bets.at(seat);
      roster.seats.push_back(
          {entry.player_id, seal_of(roster.offer_hash, entry.player_id, entry.client_seed), entry.bet});
    }
    const Statement& signed_roster = proof_.roster.emplace(sign(body_of(roster), key_));
    roster_ = roster;
    roster_hash_ = signed_roster.hash();
    const int own = terms.recorder.value_or(0);
    record_.push_back({{"at", now_}, {"gap", false}});
    note("received", {{"type", "fairness_offer"}, {"offer", Json::parse(proof_.offer.json())}});
    if (std::optional<Bet> bet = seats_[own].bet; bet && !terms.own_stake.empty()) {
      bet->amount = terms.own_stake;
      note("received", {{"type", "bet_ready"}, {"bet", Json::parse(base::json_text(bet))}});
    }
    note("sent", {{"type", "seal"}, {"seedHash", roster.seats[own].seed_hash}});
    note("received", {{"type", "roster"}, {"roster", Json::parse(signed_roster.json())}, {"seat", own}});
    note("sent", {{"type", "start"}, {"clientSeed", seats_[own].client_seed}});
  }

  Json play() {
    if (terms_.tamper) terms_.tamper(seats_);
    const game::Rules& rules = *terms_.rules;
    const std::string master_seed = master_seed_of(kServerSeed, seats_);
    GameProof promise{.game_id = "match-1",
                      .offer_hash = proof_.offer.hash(),
                      .seats = seats_,
                      .started_at = now_,
                      .roster_hash = roster_hash_};
    DealtLevel first = commit_to_levels(promise, rules, master_seed);
    const Statement& game_proof = proof_.game_proof.emplace(sign(body_of(promise), key_));
    note("received", {{"type", "game_start"}, {"gameProof", Json::parse(game_proof.json())}});

    CommittedRun run(terms_.rules, master_seed, promise, std::move(first));
    const game::MatchRules match = rules.match.value_or(game::MatchRules{.tick_ms = kLagMs});
    for (const SeatEntry& seat : seats_) {
      game::bot::Explorer& bot = bots_.emplace_back(rules.monster.speed_milli);
      bot.aim_for(rules.mode().bot_aim);
      bot.lean(game::Dice(seat.client_seed, "leaning").pick(game::kSteps));
    }
    for (now_ += match.countdown_ms; !run.engine().is_over(); now_ += match.tick_ms) {
      const std::vector<game::Move> moves = choose_moves(run.engine());
      if (const auto depth = run.engine().depth_needed_for(moves)) {
        run.admit(deal_level(rules, master_seed, *depth));
      }
      run.play(moves);
    }
    Result result{.game_proof_hash = game_proof.hash(), .ended_at = now_};
    settle(result, run.engine(), promise.started_at);
    return finish(std::move(result));
  }

  Json cancel(const std::vector<std::int64_t>& missing) {
    now_ += terms_.rules->reveal_ms;
    return finish({.seats = std::vector(seats_.size(), cancelled_seat()),
                   .reason = "missing_reveal",
                   .roster_hash = roster_hash_,
                   .missing = missing});
  }

 private:
  std::vector<game::Move> choose_moves(const game::Engine& engine) {
    const bool is_treasure_gone = std::ranges::any_of(engine.seats(), &game::Seat::has_treasure);
    std::vector moves(seats_.size(), game::Move::wait);
    for (int seat = 0; seat < std::ssize(seats_); ++seat) {
      if (engine.seats()[seat].outcome) continue;
      if (is_treasure_gone) bots_[seat].forget_the_treasure();
      const game::SeatView view = view_of(engine, seat);
      moves[seat] = bots_[seat].choose(view);
      if (forfeits_.chance(terms_.forfeit_milli)) moves[seat] = game::Move::forfeit;
      if (seat != terms_.recorder) continue;
      Json update = Json::parse(game::view_json(view));
      update["type"] = "game_update";
      note("received", update);
      note("sent", moves[seat] == game::Move::forfeit
                       ? Json{{"type", "forfeit"}}
                       : Json{{"type", "player_move"}, {"turn", 0}, {"direction", name_of(moves[seat])}});
      if (terms_.ignores_recorder) moves[seat] = game::Move::wait;
    }
    if (terms_.recorder && terms_.rules->match) note_standings(engine);
    return moves;
  }

  void note_standings(const game::Engine& engine) {
    Json seats = Json::array();
    for (const game::Standing& standing : standings_of(engine)) {
      const std::string& player_id = seats_[seats.size()].player_id;
      base::JsonWriter seat;
      write_standing(seat.open_object().member("playerId", player_id), standing);
      seats.push_back(Json::parse(seat.close_object().text()));
    }
    note("received", {{"type", "match_standings"}, {"turn", engine.turn()}, {"seats", seats}});
  }

  Json finish(Result result) {
    result.game_id = "match-1";
    result.server_seed = kServerSeed;
    result.ended_at = now_;
    if (!terms_.bets.empty()) pay_out(result, roster_);
    proof_.result = sign(body_of(result), key_);
    Json proof = Json::parse(proof_.json());
    if (!terms_.recorder) return proof;
    note("received", {{"type", "game_over"}, {"outcome", result.seats.at(*terms_.recorder).outcome}});
    proof["record"] = record_;
    return proof;
  }

  void note(const char* side, Json message) {
    message["gameId"] = "match-1";
    record_.push_back({{"at", now_}, {side, std::move(message)}});
  }

  const MatchTerms& terms_;
  base::SigningKey key_ = key_numbered(0);
  game::Dice forfeits_{terms_.seed, "forfeits"};
  base::Millis now_ = kOfferedAt;
  std::vector<SeatEntry> seats_;
  std::vector<game::bot::Explorer> bots_;
  Roster roster_;
  std::string roster_hash_;
  Proof proof_;
  Json record_ = Json::array();
};

}  // namespace

game::SharedRules match_for_a_pot(const game::Rules& solo, const game::Mode& mode) {
  game::OptionValues values;
  values.set(game::options::kRake, game::options::kRake.default_value());
  return game::rules_for_match(solo, mode, values);
}

game::SharedRules small_match(const game::Mode& mode, Json changes) {
  changes.emplace("blockSource", "none");
  return match_for_a_pot(*small_rules(changes), mode);
}

Json played_match(const MatchTerms& terms) {
  return MatchTable(terms).play();
}

Json cancelled_match(const MatchTerms& terms, const std::vector<std::int64_t>& missing) {
  return MatchTable(terms).cancel(missing);
}

}  // namespace fairdelve::fairness
