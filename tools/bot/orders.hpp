#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "game/bot/policy.hpp"
#include "net/url/url.hpp"
#include "tools/bot/record.hpp"

namespace fairdelve::bot {

struct PlayedGame {
  std::string game_id;
  std::string server_key;
  std::string player_id;
  /// Nothing if the ending was lost with a connection. The server still has it.
  std::optional<std::string> proof_json;
  base::Millis known_over_at = 0;
  Record record;
};

/// How each player plays.
struct Orders {
  net::Url url;
  game::bot::Skill skill = game::bot::Skill::casual;
  std::optional<int> games;    ///< Without it, until told to stop.
  std::optional<int> pace_ms;  ///< Without it, the server's cooldown.
  int linger_ms = 0;           ///< Alone, it stands before the last exit until this long after the start.
  std::optional<std::string> client_seed;  ///< Without it, a random one for each game.
  std::optional<std::string> generator;
  std::optional<std::string> ticket;
  std::optional<std::string> mode;  ///< Without it, solo games.
  std::optional<std::string> room;
  std::optional<int> seats;
  bool fills_seats = false;  ///< The one player has reserves, who take the seats that others leave empty.
  bool keeps_records = false;
  /// Called on the player's loop.
  std::function<void(PlayedGame)> on_game;
  /// The same, with the server's words, when it can't serve just now.
  std::function<void(std::string_view)> on_unavailable;
};

}  // namespace fairdelve::bot
