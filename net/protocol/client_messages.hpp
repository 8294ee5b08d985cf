#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "net/protocol/message.hpp"

/// What a client may say. docs/protocol.md describes each message.
namespace fairdelve::net::protocol {

struct Hello {
  std::optional<std::string> name;
  std::optional<std::string> token;
  std::optional<std::string> ticket;
};

struct Ping {};

struct Rename {
  std::string name;
};

struct PlaceBet {
  std::optional<std::string> ticket;  ///< Without one, the next game is free.
};

struct OfferRequest {
  std::optional<std::string> generator;
};

struct Seal {
  std::string game_id;
  std::string seed_hash;
};

struct Start {
  std::string game_id;
  std::string client_seed;
};

struct PlayerMove {
  std::int64_t turn = 0;
  std::string direction;
  bool if_clear = false;  ///< It was sent ahead, and counts only while no threat is in sight.
};

struct Forfeit {};

struct ReceiptRequest {};

struct MatchJoin {
  std::string mode;
  std::optional<std::string> generator;
  std::optional<std::string> room;
  std::optional<std::int64_t> seats;
  bool hold = false;                 ///< The room waits for its host.
  std::optional<std::string> after;  ///< The room's last match, which the player knows of.
};

struct MatchStart {};

struct MatchRematch {
  std::string game_id;
};

struct MatchLeave {};

struct Spectate {
  std::string game_id;
};

struct SpectateLeave {};

struct UnknownMessage {
  std::string type;
};

using ClientMessage = std::variant<Hello, Ping, Rename, PlaceBet, OfferRequest, Seal, Start, PlayerMove,
                                   Forfeit, ReceiptRequest, MatchJoin, MatchStart, MatchRematch, MatchLeave,
                                   Spectate, SpectateLeave, UnknownMessage>;

struct Request {
  ClientMessage message;
  RequestId id;
};

/// Checks shapes alone, and ignores fields that it doesn't know. Throws InputError, naming the field.
Request read_request(std::string_view text);
/// For refusing a message unread, or one that can't be read.
RequestId id_in(std::string_view text);
std::string write_client_message(const ClientMessage& message);

}  // namespace fairdelve::net::protocol
