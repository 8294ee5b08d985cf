#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/play/game_state.hpp"

/// What each seat, and each spectator, may be told of a game. No other file decides that.
namespace fairdelve::server {

struct News {
  std::optional<int> seat;  ///< Nothing if it is for all, spectators too.
  std::string message;
};

/// Whom a game is shown to, as it stands.
struct Viewer {
  std::optional<int> seat;  ///< Nothing for a spectator.
  bool is_returning = true;
  std::optional<base::Millis> next_tick_in_ms;
};

/// `game_start`, and what follows it. Here and below, `players` are as they may be shown.
std::vector<std::string> greeting_of(const GameState& state, const Viewer& viewer,
                                     std::span<const Player> players);
/// `game_update`, and a `game_event` for each thing that happened, for each seat that played the turn.
std::vector<News> news_of(const GameState& state, const TurnReport& report);
std::string standings_message(const GameState& state, std::span<const Player> players);
std::string race_message(const GameState& state);
/// For a player of the game, or with none for a spectator.
std::string game_over_for(const FinishedGame& game, std::string_view player_id = {});

}  // namespace fairdelve::server
