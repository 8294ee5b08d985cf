#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tests/rig/rig.hpp"
#include "tests/simulation/simulation.hpp"

namespace fairdelve::simulation {

/// From the server. It is parsed once, for the referee and the player.
struct Message {
  std::string text;
  base::JsonDocument json;
};

/// Sees every commit and every message as it happens, and holds the server to its promises: a turn is stored
/// before it is told, a game has one result, every proof verifies, and no seed leaves before its result is
/// stored.
class Referee {
 public:
  Referee(server::Rig& rig, Run& run) : rig_(rig), run_(run) {}

  void note_commit(const server::Batch& batch);
  void note_sent(const Message& sent);
  /// A player's own copy of a proof, with the entries of a record, if they kept one.
  void check_proof(std::string proof_json, std::string_view record);
  /// Once no game should be live any more. It reads the tables, and so doesn't rest on what it was shown.
  void conclude();

  void object(std::string violation);

 private:
  struct Game {
    std::string server_seed;
    std::string master_seed;         ///< Once it has started.
    std::vector<std::string> moves;  ///< As stored, by seat.
    int turns = 0;
    std::string proof_json;
    bool is_verified = false;
  };

  void note(const server::StartedGame& started);
  void note(const server::PlayedTurn& turn);
  void note(const server::FinishedGame& finished);
  void look_for_seeds_in(const std::string& text);
  /// Null, and a violation, if it was never stored.
  Game* stored(const std::string& game_id);
  void check_tables(const std::string& game_id, const Game& game);

  server::Rig& rig_;
  Run& run_;
  std::map<std::string, Game> games_;
};

}  // namespace fairdelve::simulation
