#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/time.hpp"

/// What a server may say. Parameters that end in `_json` are JSON text, and go in as they are.
namespace fairdelve::net::protocol {

inline constexpr int kVersion = 1;
inline constexpr std::string_view kPath = "/ws";
/// Another connection has taken the seat. The client must not come back by itself.
inline constexpr std::uint16_t kCloseTakenOver = 4001;

struct ServerInfo {
  std::string server_key;
  std::vector<std::string> generators;
  std::vector<std::string> former_keys;
};

/// The body of `/api/info`.
std::string info_json(const ServerInfo& info);

std::string welcome(const ServerInfo& info, std::string_view player_id, std::string_view token,
                    const std::optional<std::string>& last_game_id);
std::string fairness_offer(std::string_view offer_json);
std::string game_start(std::string_view game_proof_json);
std::string game_resumed(std::string_view offer_json, std::string_view game_proof_json,
                         std::string_view explored_json);
std::string game_update(std::string_view game_id, std::string_view view_json);
std::string game_event(std::string_view event, int depth, int max_depth);
std::string game_race(std::string_view game_id, std::int64_t height);
std::string game_over(std::string_view game_id, std::string_view outcome, std::string_view proof_json);

enum class ErrorCode : std::uint8_t {
  bad_message,
  unknown_type,
  hello_first,
  bad_token,
  bad_ticket,
  in_game,
  no_offer,
  no_game,
  too_fast,
  wrong_turn,
  blocked,
  rate_limited,
  unavailable,
};

std::string_view name_of(ErrorCode code);

std::string error(ErrorCode code, std::string_view message);
std::string wrong_turn(int right_turn);
std::string rate_limited(base::Millis retry_after_ms);
std::string unavailable(std::string_view message, base::Millis retry_after_ms);

}  // namespace fairdelve::net::protocol
