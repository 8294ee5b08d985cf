#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tests/rig/sandbox.hpp"
#include "tests/simulation/simulation.hpp"

namespace fairdelve::simulation {

/// A longer one must be given back.
inline constexpr base::Millis kLongestExcusableStallMs = 2000;

/// From the server. It is parsed once, for the referee and the player.
struct Message {
  std::string text;
  base::JsonDocument json;
};

/// Sees every commit and every message as it happens, and holds the server to its promises: a turn is stored
/// before it is told, a game has one result, every proof verifies, and no seed leaves before its result is
/// stored. Nor does anyone lose to a stall or an outage, or gain by one. A bet buys one game, or is
/// cancelled.
class Referee {
 public:
  Referee(server::Sandbox& sandbox, Run& run) : sandbox_(sandbox), run_(run) {}

  void note_commit(const server::Batch& batch);
  void note_refusal(const server::Batch& batch, std::int64_t epoch,
                    const std::vector<std::string>& its_games);
  void note_store_works_for(std::int64_t epoch) { heartbeats_refused_since_.erase(epoch); }
  void note_sent(const Message& sent);
  /// From a player, as it is sent.
  void note_forfeit(const std::string& player_id) { have_given_up_.insert(player_id); }
  /// The server took no message for that long, up to now.
  void note_outage(base::Millis span_ms);
  /// No server took this game's messages, from then up to now.
  void note_outage_of(std::string_view game_id, base::Millis since);
  /// The referee can't time the games that are live any more. Their players' records still do.
  void note_clock_jump();
  /// A player's own copy of a proof, with the entries of a record, if they kept one.
  void check_proof(std::string proof_json, std::string_view record);
  std::vector<std::string> live_games() const;
  /// Once no game should be live any more. It reads the tables, and so doesn't rest on what it was shown.
  void conclude();

  void object(std::string violation);

 private:
  struct Span {
    base::Millis from = 0;
    base::Millis until = 0;
  };

  struct Game {
    std::string server_seed;
    std::string master_seed;         ///< Once it has started.
    std::vector<std::string> moves;  ///< As stored, by seat.
    int turns = 0;
    std::string proof_json;
    bool is_verified = false;
    bool can_be_timed = true;
    std::size_t first_outage = 0;  ///< Those before it were over when it began.
    std::vector<Span> own_outages;
  };

  void note(const server::StartedGame& started);
  void note(const server::PlayedTurn& turn);
  void note(const server::FinishedGame& finished);
  void note(const server::SpentBet& spent);
  /// `game_id` is empty for a cancelled bet.
  void note_use(const std::string& bet_id, const std::string& game_id);
  void check_bets();
  void check_blame(const Game& game);
  void check_safe_time(std::vector<Span> outages, Span at_risk, base::Millis safe_ms);
  void look_for_seeds_in(const std::string& text);
  /// Null, and a violation, if it was never stored.
  Game* stored(std::string_view game_id);
  void check_tables(const std::string& game_id, const Game& game);

  server::Sandbox& sandbox_;
  Run& run_;
  std::map<std::string, Game, std::less<>> games_;
  std::map<std::string, std::string> game_by_bet_;
  std::vector<Span> outages_;
  std::map<std::int64_t, base::Millis> heartbeats_refused_since_;  ///< By epoch.
  bool is_jump_unstored_ = false;
  std::set<std::string> have_given_up_;  ///< Ever, since a forfeit may arrive only in the next game.
};

}  // namespace fairdelve::simulation
